//! Exports, `import` and `verify`.

use std::process::Output;

use crate::common::*;

fn lines(output: &Output) -> Vec<Value> {
    json_lines(std::str::from_utf8(&output.stdout).unwrap())
}

#[test]
fn an_export_imports_as_the_same_game_in_every_variant() {
    let server = Server::start(&[]);
    let with_files = variants(&server)
        .into_iter()
        .filter(|(game, _)| ["draughts", "xiangqi"].contains(&game.as_str()));
    for (index, (game, variant)) in with_files.enumerate() {
        let names = [
            format!("小明 \"{index}\"] [Result \"0-1"),
            format!("Zoë \\ {{{index}"),
        ];
        let mut duel = Duel::between(
            names.clone().map(|name| server.guest(&name)),
            json!({"game": game, "variant": variant}),
        );
        duel.play_random(&mut Rng::with_seed(1), 30);
        duel.seats[1].request(on("resign", &duel.id));
        let format = if game == "xiangqi" { "pgn" } else { "pdn" };
        let file = record(&server, &format!("{}?format={format}", duel.id), None);
        assert!(
            file.header("content-disposition")
                .ends_with(&format!(".{format}\""))
        );
        let path = server.file("game");
        std::fs::write(&path, &file.text).unwrap();
        let imported = lines(&run(&["import", path.to_str().unwrap()], b""));
        let played = record(&server, &duel.id, None).ok();
        for field in ["game", "variant", "start", "history", "result"] {
            assert_eq!(
                imported[0][field], played[field],
                "{field} of {}",
                file.text
            );
        }
        assert_eq!(
            SEATS.map(|seat| text(&imported[0]["players"][seat]["name"])),
            names
        );
        let by_route = server
            .http("POST", "/api/import", None, file.text.as_bytes())
            .ok();
        assert_eq!(by_route, json!({"records": imported, "errors": []}));
    }
}

#[test]
fn a_bad_game_gives_an_error_line_and_the_rest_are_read() {
    let file = b"1. 32-28 19-23 *\r\n\r\n1. 32-28 19-23 2. 31-27 *\r\n\r\n1. 33-29 *\r\n";
    let output = run(&["import", "--variant", "international", "-"], file);
    let games = lines(&output);
    assert!(!output.status.success());
    assert_eq!(
        (cause(&games[1]), &games[1]["index"]),
        ("illegal_move/must_capture".into(), &json!(2))
    );
    assert_eq!(column(&games[0]["history"], "/move"), ["32-28", "19-23"]);
    assert_eq!(column(&games[2]["history"], "/move"), ["33-29"]);
    let by_route = Server::start(&[])
        .http("POST", "/api/import?variant=international", None, file)
        .ok();
    assert_eq!(by_route["records"], json!([games[0], games[2]]));
    assert_eq!(by_route["errors"][0]["params"]["number"], 2);
}

#[test]
fn the_variant_is_taken_from_the_flag_where_the_file_does_not_say() {
    let variant_of = |file: &str| {
        let output = run(
            &[
                "import",
                "--game",
                "draughts",
                "--variant",
                "brazilian",
                "-",
            ],
            file.as_bytes(),
        );
        text(&lines(&output)[0]["variant"])
    };
    assert_eq!(variant_of("1. c3-d4 *"), "brazilian");
    assert_eq!(variant_of("[GameType \"25\"]\n1. c3-d4 *"), "russian");
}

#[test]
fn verify_refuses_a_record_that_was_tampered_with() {
    let server = Server::start(&[]);
    let mut duel = Duel::seated(
        [server.guest("Ola"), server.guest("Wei")],
        json!({"game": "junqi"}),
    );
    duel.set_up([LAYOUT; 2]);
    duel.play(&["a6-a7", "e7-e6", "c6-c7"]);
    let verify = |record: &Value| run(&["verify", "-"], record.to_string().as_bytes());
    assert!(
        !verify(&record(&server, &duel.id, None).ok())
            .status
            .success()
    );
    duel.act(0, json!({"type": "resign"}));
    let sound = record(&server, &duel.id, None).ok();
    assert!(verify(&sound).status.success());
    for (pointer, forged) in [
        ("/layouts/first", json!(LAYOUT.replace("GM", "MG"))),
        ("/salts/second", json!("0".repeat(32))),
        ("/commitments/first", sound["commitments"]["second"].clone()),
        ("/commitments", Value::Null),
        ("/start", json!(text(&sound["start"]).replace("GM", "MG"))),
        ("/history/0/outcome", json!("won")),
        ("/history/1/move", json!("e7-e5")),
        ("/history/2/position", sound["start"].clone()),
        ("/result/reason", json!("flag_taken")),
        ("/result/winner", Value::Null),
        ("/variant", json!("huge")),
    ] {
        let mut record = sound.clone();
        *record.pointer_mut(pointer).unwrap() = forged;
        assert_eq!(verify(&record).status.code(), Some(1), "{pointer}");
    }
    for junk in ["", "{}", "[1]", "junk"] {
        assert_eq!(
            run(&["verify", "-"], junk.as_bytes()).status.code(),
            Some(1),
            "{junk}"
        );
    }
}

#[test]
fn verify_takes_several_files_and_names_the_one_at_fault() {
    let server = Server::start(&[]);
    let sound = record(&server, &under_way(&server, json!({})).id, None).text;
    let paths = ["bad.json", "sound.json"].map(|name| server.file(name));
    std::fs::write(&paths[0], "{}").unwrap();
    std::fs::write(&paths[1], sound).unwrap();
    let [bad, sound] = paths.each_ref().map(|path| path.to_str().unwrap());
    let verified = run(&["verify", bad, sound], b"");
    let said = String::from_utf8_lossy(&verified.stdout);
    assert!(!verified.status.success());
    assert!(said.contains("bad.json: record 1 is not sound"), "{said}");
    assert!(said.contains("sound.json: record 1 is sound"), "{said}");
}

#[test]
fn verify_accepts_a_match_that_was_taken_back_to_its_start() {
    let server = Server::start(&[]);
    let mut duel = under_way(&server, json!({}));
    duel.act(0, about("offer", "takeback"));
    duel.act(1, about("accept", "takeback"));
    duel.act(0, json!({"type": "resign"}));
    let record = record(&server, &duel.id, None).text;
    let verified = run(&["verify", "-"], record.as_bytes());
    assert!(verified.status.success(), "{verified:?}");
}

#[test]
fn a_game_without_end_is_refused_alone() {
    let (server, moves) = (Server::start(&[]), "47-42 4-9 42-47 9-4 ".repeat(2501));
    let file =
        format!("[GameType \"20\"]\n[FEN \"W:WK47,50:BK4,1\"]\n1. {moves}*\n\n1. 32-28 19-23 *");
    let read = server
        .http("POST", "/api/import", None, file.as_bytes())
        .ok();
    assert_eq!(
        read["errors"][0]["params"],
        json!({"field": "game", "max": 10_000, "number": 1})
    );
    assert_eq!(column(&read["records"], "/variant"), ["international"]);
}
