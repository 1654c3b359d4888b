//! Exports, `import` and `verify`.

use std::io::Write;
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
        .filter(|(game, _)| game != "junqi");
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
        let format = if game == "draughts" { "pdn" } else { "pgn" };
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

fn import(server: &Server, query: &str, file: impl AsRef<[u8]>) -> Value {
    server
        .http("POST", &format!("/api/import?{query}"), None, file.as_ref())
        .ok()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

#[test]
fn notes_stand_beside_the_history_and_survive_conversion() {
    let moves = "1. 32-28!? {[%clk 1:55:21] Sharp} 19-23 (1... 18-23 2. 38-32 (2. 33-29)) *";
    let annotated = lines(&run(&["import", "-"], moves.as_bytes())).remove(0);
    let plain = lines(&run(&["import", "-"], b"1. 32-28 19-23 *")).remove(0);
    assert_eq!(annotated["history"], plain["history"]);
    assert_eq!(
        annotated["notes"],
        json!([{"ply": 1, "comment": "Sharp", "marks": ["!?"], "clock_ms": 6_921_000}])
    );
    let inner = &annotated["variations"][1];
    assert_eq!((&inner["parent"], &inner["index"]), (&json!(0), &json!(1)));
    let played = lines(&run(&["import", "-"], b"1. 32-28 18-23 2. 33-29 *")).remove(0);
    assert_eq!(inner["history"], json!([played["history"][2]]));
    assert!(
        run(&["verify", "-"], annotated.to_string().as_bytes())
            .status
            .success()
    );

    let convert = |flags: &[&str], file: &[u8]| {
        let output = run(&[&["import", "--format", "pdn", "-"], flags].concat(), file);
        (
            output.status.code(),
            String::from_utf8(output.stdout).unwrap(),
        )
    };
    let (status, text) = convert(&[], &gzip(format!("{moves}\n1. 32-28 1-50 *").as_bytes()));
    assert!(
        status == Some(1) && text.ends_with(&format!("\n\n{moves}\n\n")),
        "{text}"
    );
    assert_eq!(
        convert(&[], format!("{annotated}\n").as_bytes()),
        (Some(0), text)
    );
    let (_, bare) = convert(&["--no-notes"], moves.as_bytes());
    assert!(bare.ends_with("\n1. 32-28 19-23 *\n\n"), "{bare}");
}

#[test]
fn a_guess_is_in_the_record_and_the_other_reading_can_be_had() {
    let server = Server::start(&[]);
    let file = "[Black \"Bo\"]\n[White \"Ann\"]\n[FEN \"W:W29,22,18:B14,10,6.\"]\n0-1";
    let guess = &import(&server, "", file)["records"][0];
    let other = &guess["other_readings"][0];
    assert_eq!(
        [&guess["variant"], &other["variant"]],
        ["english", "international"]
    );
    let reading = text(&other["reading"]);
    let chosen = &import(&server, &format!("reading={reading}"), file)["records"][0];
    assert_eq!(
        [&chosen["variant"], &chosen["players"]["first"]["name"]],
        ["international", "Ann"]
    );
    assert_eq!(
        lines(&run(
            &["import", "--reading", &reading, "-"],
            file.as_bytes()
        ))[0],
        *chosen
    );
    let refused = server.http("POST", "/api/import?reading=chess", None, file.as_bytes());
    assert_eq!(cause(&refused.json()), "bad_message/unknown_reading");
}

#[test]
fn a_large_file_is_listed_and_each_game_opens_from_its_text() {
    let server = Server::start(&[]);
    let game = |number: usize| {
        let (name, padding) = (
            format!("[White \"Ann {number}\"][Black \"Bo\"]"),
            " ".repeat(500),
        );
        format!(
            "{name}[Event \"Cup\"][Date \"????.??.??\"]\n[FEN \"W:W29:B6\"] 29-24 1-0{padding}\n"
        )
    };
    let file = String::from_iter((1..=2100).map(game)) + "[FEN \"W:W46:B1\"] *\n1. 32-28 1-50";
    assert!(file.len() > 1_200_000);
    let listed = import(&server, "list=true", &file);
    assert_eq!(
        (&listed["records"], &listed["errors"]),
        (&json!([]), &json!([]))
    );
    let last = &listed["games"][2099];
    let heading = ["number", "players", "event", "date", "result"].map(|name| &last[name]);
    assert_eq!(
        json!(heading),
        json!([2100, ["Ann 2100", "Bo"], "Cup", null, "1-0"])
    );
    let open = |game: &Value| {
        let reading = game["reading"].as_str().unwrap_or_default();
        import(&server, &format!("reading={reading}"), text(&game["text"]))
    };
    let whole = import(&server, "", gzip(file.as_bytes()));
    assert_eq!(open(last)["records"][0], whole["records"][2099]);
    assert_eq!(
        open(&listed["games"][2101])["errors"][0]["code"],
        "illegal_move"
    );
}

#[test]
fn a_file_has_limits_packed_and_unpacked() {
    let server = Server::start(&[]);
    let send = |file: &[u8]| server.http("POST", "/api/import", None, file);
    let mut file = b"1. 32-28 *\n% ".to_vec();
    file.resize(20 << 20, b' ');
    assert_eq!(
        column(&send(&file).ok()["records"], "/variant"),
        ["international"]
    );
    file.push(b' ');
    assert_eq!(send(&file).status, 413);
    let bomb = send(&gzip(&vec![b' '; 1 << 20]).repeat(65));
    assert_eq!(
        (bomb.status, &bomb.json()["params"]),
        (400, &json!({"max": 64}))
    );

    let errors = send("[GameType \"40\"] *\n".repeat(10_000).as_bytes()).ok()["errors"].take();
    let (last, named) = errors.as_array().unwrap().split_last().unwrap();
    assert_eq!(last["reason"], "more_errors");
    assert_eq!(last["params"]["count"], 10_000 - named.len());
}

#[test]
fn the_route_leaves_a_vast_tree_to_the_command() {
    let tree = format!(
        "1. 32-28 {} *\n\n1. 32-28 *\n",
        "(1. 31-27 19-23) ".repeat(15_000)
    );
    let answer = import(&Server::start(&[]), "", &tree);
    let refusal = json!({"field": "moves", "max": 30_000, "number": 1});
    assert_eq!(values(&answer["errors"], "/params"), [refusal]);
    assert_eq!(answer["records"].as_array().unwrap().len(), 1);
    assert!(
        run(&["import", "--format", "pdn", "-"], tree.as_bytes())
            .status
            .success()
    );
}

#[test]
fn a_match_under_a_clock_is_exported_with_its_times() {
    let server = Server::start(&[]);
    let clock = json!({"initial_ms": 300_000, "increment_ms": 2500});
    let duel = under_way(&server, json!({"clock": clock}));
    let export =
        |query: &str| record(&server, &format!("{}?format=pgn{query}", duel.id), None).text;
    let imported = &import(&server, "", export(""))["records"][0];
    assert_eq!(imported["tags"]["TimeControl"], "300+2.5");
    let notes = imported["notes"].as_array().unwrap();
    assert_eq!(notes.len(), imported["history"].as_array().unwrap().len());
    assert!(
        notes
            .iter()
            .all(|note| note["clock_ms"].as_u64() > Some(200_000) && note["spent_ms"].is_u64())
    );
    assert!(!export("&times=false").contains('{'));
}
