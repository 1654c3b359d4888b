//! `referee`, `perft` and the command line itself.

use crate::common::*;

fn referee(queries: impl IntoIterator<Item = Value>) -> Vec<Value> {
    let input: String = queries
        .into_iter()
        .map(|query| format!("{query}\n"))
        .collect();
    let output = run(&["referee"], input.as_bytes());
    assert!(output.status.success(), "{output:?}");
    let answers = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(answers.len(), input.lines().count());
    answers
}

fn vectors(name: &str) -> Vec<Value> {
    let path = format!(
        "{}/../engine/tests/vectors/{name}.jsonl",
        env!("CARGO_MANIFEST_DIR")
    );
    let vectors = json_lines(&std::fs::read_to_string(path).unwrap());
    assert!(vectors.len() > 20);
    vectors
}

fn query(game: &str, vector: &Value) -> Value {
    json!({"game": game, "variant": vector["variant"], "position": vector["position"], "moves": vector["moves"]})
}

#[test]
fn the_referee_gives_the_moves_and_counts_of_every_position_vector() {
    for game in GAMES {
        let vectors = vectors(game);
        let depth = |vector: &Value| json!({"perft": vector["perft"].as_array().unwrap().len()});
        let answers = referee(
            vectors
                .iter()
                .map(|vector| merged(query(game, vector), depth(vector))),
        );
        for (vector, answer) in vectors.iter().zip(answers) {
            for field in ["legal", "perft"] {
                assert_eq!(answer[field], vector[field], "{vector} gave {answer}");
            }
        }
    }
}

#[test]
fn the_referee_rules_every_scripted_game() {
    for game in GAMES {
        let vectors = vectors(&format!("{game}-games"));
        let queries = vectors.iter().map(|vector| {
            let mut query = query(game, vector);
            query["moves"]
                .as_array_mut()
                .unwrap()
                .extend(vector["then"].get("refused").cloned());
            query
        });
        for (vector, answer) in vectors.iter().zip(referee(queries)) {
            let (name, then) = (&vector["name"], &vector["then"]);
            match then.as_object().unwrap().keys().next().unwrap().as_str() {
                "refused" => assert_eq!(
                    answer["index"],
                    vector["moves"].as_array().unwrap().len(),
                    "{name}"
                ),
                "winner" | "reason" => assert_eq!(
                    (&answer["result"], &answer["legal"]),
                    (then, &json!([])),
                    "{name}"
                ),
                field => assert_eq!(answer[field], then[field], "{name}"),
            }
        }
    }
}

#[test]
fn the_referee_goes_on_after_a_refused_line() {
    let lines = [
        "\u{feff}{\"game\":\"morris\",\"moves\":[\"a1\"]}\r",
        "not json",
        "",
        r#"{"game":"junqi"}"#,
        r#"{"game":"morris","moves":["a1","b2","a1"]}"#,
        r#"{"game":"morris","perft":99}"#,
        &"x".repeat(2 << 20),
        r#"{"game":"morris","perft":2}"#,
    ];
    let output = run(&["referee"], lines.join("\n").as_bytes());
    let answers = json_lines(&String::from_utf8(output.stdout).unwrap());
    assert_eq!(answers[0]["turn"], "second");
    let codes = column(&answers[1..6].into(), "/code");
    assert_eq!(
        codes,
        [
            "bad_message",
            "bad_message",
            "illegal_move",
            "bad_message",
            "bad_message"
        ]
    );
    assert_eq!(answers[3]["index"], 2);
    assert_eq!(answers[6]["perft"], json!([24, 552]));
}

#[test]
fn a_bare_position_is_never_a_draw_by_count_or_material() {
    let bare = json!({"game": "xiangqi", "position": "3k5/9/9/9/9/9/9/9/9/4K4 w - - 200 300"});
    let answers = referee([bare.clone(), merged(bare, json!({"moves": ["e0e1"]}))]);
    assert_eq!(
        (&answers[0]["result"], &answers[0]["legal"]),
        (&Value::Null, &json!(["e0e1", "e0f0"]))
    );
    assert!(answers[1]["result"].is_object() && answers[1]["result"]["winner"].is_null());
}

#[test]
fn the_route_answers_as_the_command_does() {
    let server = Server::start(&[]);
    let queries = [["h2e2", "h9g7"], ["h2e2", "h2e2"]]
        .map(|moves| json!({"game": "xiangqi", "moves": moves}));
    for (query, answer) in queries.iter().zip(referee(queries.clone())) {
        assert_eq!(server.post("/api/referee", None, query).json(), answer);
    }
}

#[test]
fn perft_prints_the_count_last() {
    for (arguments, count) in [
        ("xiangqi --depth 3", "79666"),
        ("draughts --depth 6", "239967"),
        ("draughts --depth 5 --variant international", "27117"),
        ("draughts --depth 3 --position B:Wc3,Ke5,Kg3:Ba7,b6", "76"),
        ("morris --depth 4", "255024"),
    ] {
        let output = run(
            &Vec::from_iter(["perft"].into_iter().chain(arguments.split(' '))),
            b"",
        );
        assert_eq!(
            String::from_utf8(output.stdout).unwrap().lines().last(),
            Some(count)
        );
    }
}

#[test]
fn a_failed_command_exits_non_zero_with_its_cause_on_standard_error() {
    for (arguments, named) in [
        ("perft chess --depth 1", "chess"),
        ("perft morris", "--depth"),
        ("perft junqi --depth 1", "position"),
        ("perft morris --depth 1 --variant huge", "huge"),
        ("import no-such-file.pdn", "no-such-file.pdn"),
        ("verify no-such-file.json", "no-such-file.json"),
        ("dance", "dance"),
        ("--port 9000", "--listen"),
        ("--data hall backup copy.db", "put the command first"),
        ("--data Cargo.toml", "is a file"),
    ] {
        let output = run(&Vec::from_iter(arguments.split(' ')), b"");
        assert!(
            !output.status.success() && output.stdout.is_empty(),
            "{output:?}"
        );
        assert!(
            String::from_utf8_lossy(&output.stderr).contains(named),
            "{output:?}"
        );
    }
}

#[test]
fn every_server_flag_is_also_a_variable() {
    let help = String::from_utf8(run(&["serve", "--help"], b"").stdout).unwrap();
    let flags = help
        .lines()
        .filter_map(|line| line.trim_start().strip_prefix("--")?.split(' ').next());
    let variables: Vec<_> = flags
        .map(|flag| flag.to_uppercase().replace('-', "_"))
        .collect();
    assert!(variables.len() > 15, "{help}");
    for variable in variables {
        assert!(
            help.contains(&format!("env: BOARDHALL_{variable}")),
            "{variable}"
        );
    }
    let mut server = Server::unstarted(&[]);
    server
        .variables
        .push(("BOARDHALL_PRIVATE".into(), "true".into()));
    server.restart();
    assert_eq!(knock(&server, json!({})), "unauthorized/hall_closed");
    assert!(
        server
            .stdout()
            .starts_with(&format!("Boardhall is open at {}\n", server.url("/")))
    );
}
