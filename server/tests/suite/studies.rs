//! A study board's tree, as a file and under a link.

use crate::common::*;

const COMMENT: &str = "Better: <b>the \"other\" side</b> 好 [%cal Gc3d4]";

fn tree() -> Value {
    json!({"game": "draughts", "variant": "russian", "moves": ["c3-d4", "f6-e5", "d4xf6"],
           "players": {"first": "Ola", "second": "Wei"}, "tags": {"Orientation": "black"},
           "result": {"winner": "first", "reason": "resigned"},
           "notes": [{"ply": 2, "marks": ["?!"]}],
           "variations": [{"index": 1, "moves": ["b6-a5", "d4-c5"], "notes": [{"ply": 1, "comment": COMMENT}]},
                          {"parent": 0, "index": 1, "moves": ["b2-c3"]}]})
}

#[track_caller]
fn assert_is_the_tree(record: &Value) {
    let tree = tree();
    assert_eq!(json!(values(&record["history"], "/move")), tree["moves"]);
    for place in [0, 1] {
        let (line, given) = (&record["variations"][place], &tree["variations"][place]);
        assert_eq!(json!(values(&line["history"], "/move")), given["moves"]);
        for field in ["parent", "index", "notes"] {
            assert_eq!(line[field], given[field]);
        }
    }
    for pointer in ["/notes", "/result", "/tags/Orientation", "/variant"] {
        assert_eq!(record.pointer(pointer), tree.pointer(pointer));
    }
    assert_eq!(record["players"]["second"]["name"], "Wei");
}

fn save(server: &Server, author: &Client, title: &str) -> Reply {
    let study = json!({"title": title, "tree": tree()});
    server.post("/api/studies", Some(author.token()), &study)
}

#[test]
fn an_exported_tree_opens_as_the_same_tree() {
    let server = Server::start(&[]);
    let file = server.post("/api/export", None, &tree());
    assert!(file.header("content-disposition").ends_with(".pdn\""));
    let opened = server.http("POST", "/api/import", None, file.text.as_bytes());
    assert_is_the_tree(&opened.ok()["records"][0]);
}

#[test]
fn a_study_is_saved_once_shared_by_its_link_and_deleted_by_its_author() {
    let mut server = Server::start(&[]);
    let (ola, wei, host) = (server.guest("Ola"), server.guest("Wei"), server.admin());
    let saved = save(&server, &ola, " A\u{0}  trap ").ok();
    assert_eq!(saved["title"], "A trap");
    assert_eq!(save(&server, &ola, "A trap").ok(), saved);
    server.restart();
    let path = |study: &Value| format!("/api/studies/{}", text(&study["study"]));
    let shared = server.get(&path(&saved), None).ok();
    assert_eq!(shared["author"]["name"], "Ola");
    assert_is_the_tree(&shared["record"]);
    let list =
        |reader: &Client| server.get("/api/studies", Some(reader.token())).ok()["studies"].clone();
    assert_eq!((list(&ola), list(&wei)), (json!([saved]), json!([])));

    let other = save(&server, &ola, "Another").ok();
    let export = server.get("/api/account/export", Some(ola.token())).ok();
    assert_eq!(values(&export["studies"], "/tree"), [tree(), tree()]);
    let delete = |study, by: &Client| {
        server
            .http("DELETE", &path(study), Some(by.token()), b"")
            .status
    };
    assert_eq!(
        [&wei, &ola, &ola].map(|by| delete(&saved, by)),
        [403, 204, 404]
    );
    assert_eq!(delete(&other, &host), 204);
    assert_eq!(list(&ola), json!([]));
}

#[test]
fn a_tree_beyond_the_limits_or_the_rules_is_refused_with_its_cause() {
    let server = Server::start(&["--no-rate-limits"]);
    let ola = server.guest("Ola");
    let line = |parent: Option<usize>| json!({"parent": parent, "index": 0, "moves": ["c3-b4"]});
    let nested = |depth| Vec::from_iter((0..depth).map(|place: usize| line(place.checked_sub(1))));
    let maze = "W:WKf8:BKi7,Kg9,Ki5,Kc5,Ki9,Ke3,Kg3,Kc9,Ke9,Kj2,Ki3,Kb2,Kc7,Kf6,Kb10,Kc3,Ki1";
    let in_maze = json!({"game": "draughts", "variant": "international", "position": maze});
    let capture = &server.post("/api/referee", None, &in_maze).ok()["legal"][0];
    let costly = json!({"variant": "international", "start": maze, "moves": [capture], "notes": [],
                        "variations": vec![json!({"index": 0, "moves": [capture]}); 1000]});
    for (change, reason) in [
        (
            json!({"game": "junqi", "variant": "classic"}),
            "no_analysis",
        ),
        (json!({"moves": vec!["c3-d4"; 5001]}), "too_long"),
        (json!({"variations": nested(201)}), "too_long"),
        (json!({"variations": [line(Some(0))]}), "bad_field"),
        (
            json!({"variations": [{"index": 3, "moves": ["c3-b4"]}]}),
            "bad_field",
        ),
        (
            json!({"notes": [{"ply": 4, "comment": "lost"}]}),
            "bad_field",
        ),
        (json!({"start": "nonsense"}), "bad_position"),
        (costly, "too_costly"),
    ] {
        let tree = merged(tree(), change);
        let saved = server.post("/api/studies", Some(ola.token()), &json!({"tree": tree}));
        for reply in [server.post("/api/export", None, &tree), saved] {
            assert_eq!(
                (reply.status, &reply.json()["reason"]),
                (400, &json!(reason))
            );
        }
    }
    let deepest = merged(tree(), json!({"variations": nested(200)}));
    assert_eq!(server.post("/api/export", None, &deepest).status, 200);
    let illegal = merged(
        tree(),
        json!({"variations": [{"index": 1, "moves": ["b6-a5", "a1-b2"]}]}),
    );
    let error = server.post("/api/export", None, &illegal).json();
    assert_eq!(
        (&error["index"], &error["params"]["variation"]),
        (&json!(1), &json!(0))
    );

    assert_eq!(
        save(&server, &ola, &"x".repeat(101)).json()["reason"],
        "too_long"
    );
    for number in 0..100 {
        save(&server, &ola, &number.to_string()).ok();
    }
    assert_eq!(
        save(&server, &ola, "more").json()["params"]["limit"],
        "studies_per_player"
    );
    save(&server, &ola, "7").ok();
}
