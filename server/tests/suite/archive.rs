//! Lists of matches: their filters, and all of them as one download.

use crate::common::*;

#[derive(Clone, Copy, PartialEq)]
pub enum Ending {
    FirstWins,
    Draw,
    Abort,
    None,
}

/// Of morris unless the options say otherwise, after four moves. Gives its id.
pub fn finished(server: &Server, players: [&Client; 2], options: Value, ending: Ending) -> String {
    let mut duel = Duel::between(players.map(|player| server.resume(player)), morris(options));
    duel.play_random(
        &mut Rng::with_seed(1),
        if ending == Ending::Abort { 1 } else { 4 },
    );
    match ending {
        Ending::FirstWins | Ending::Abort => drop(duel.act(1, json!({"type": "resign"}))),
        Ending::Draw => drop([0, 1].map(|seat| duel.act(seat, about("offer", "draw")))),
        Ending::None => {}
    }
    duel.id
}

#[track_caller]
fn records(server: &Server, path: &str, reader: Option<&Client>) -> Value {
    let reply = server.get(path, reader.map(Client::token));
    assert_eq!(reply.status, 200, "{}", reply.text);
    json_lines(&reply.text).into()
}

#[test]
fn a_players_list_is_filtered_on_every_page() {
    let server = Server::start(&[]);
    let [ola, wei, kim] = ["Ola", "Wei", "Kim Ż"].map(|name| server.guest(name));
    let ids = [
        ([&ola, &wei], json!({"rated": true}), Ending::FirstWins),
        ([&kim, &ola], json!({"game": "draughts"}), Ending::FirstWins),
        (
            [&ola, &kim],
            json!({"game": "draughts", "variant": "russian"}),
            Ending::Draw,
        ),
        ([&ola, &wei], json!({}), Ending::Abort),
        ([&ola, &wei], json!({}), Ending::None),
    ]
    .map(|(players, options, ending)| finished(&server, players, options, ending));
    for (filter, expected) in [
        ("game=Draughts", &[2, 1][..]),
        ("game=draughts&variant=classic", &[1]),
        ("opponent=kim%20%C5%BC", &[2, 1]),
        ("result=win", &[0]),
        ("result=loss", &[1]),
        ("result=draw&opponent=Wei", &[]),
        ("rated=true", &[0]),
        ("finished=true", &[2, 1, 0]),
    ] {
        let (mut found, mut next) = (Vec::new(), Some(format!("?limit=1&{filter}")));
        while let Some(query) = next {
            let page = server.get(
                &format!("/api/players/Ola/matches{query}"),
                Some(ola.token()),
            );
            found.extend(column(&json_lines(&page.text).into(), "/match"));
            next = page
                .header("link")
                .split(['<', '>'])
                .nth(1)
                .map(str::to_owned);
        }
        assert_eq!(
            found,
            Vec::from_iter(expected.iter().map(|&index: &usize| ids[index].clone())),
            "{filter}"
        );
    }
    for bad in [
        "game=chess",
        "variant=russian",
        "result=won",
        "rated=maybe",
        "format=xml",
        "format=pdn&game=junqi",
    ] {
        assert_eq!(
            server
                .get(&format!("/api/players/Ola/matches?{bad}"), None)
                .status,
            400,
            "{bad}"
        );
    }
}

#[test]
fn a_brief_record_and_a_download_hide_what_a_record_hides() {
    let server = Server::start(&[]);
    let [ola, wei] = ["Ola", "Wei"].map(|name| server.guest(name));
    for ending in [Ending::None, Ending::FirstWins] {
        let id = finished(
            &server,
            [&ola, &wei],
            json!({"game": "junqi", "lobby": "main"}),
            ending,
        );
        for reader in [None, Some(&ola), Some(&wei)] {
            let whole = record(&server, &id, reader.map(Client::token)).ok();
            let newest = |query| {
                records(
                    &server,
                    &format!("/api/players/Ola/matches?{query}"),
                    reader,
                )[0]
                .take()
            };
            let changes =
                json!({"history": [], "ply": 4, "position": whole["history"][3]["position"]});
            assert_eq!(newest("brief=true"), merged(whole.clone(), changes));
            let mut downloaded = newest("format=jsonl");
            downloaded.as_object_mut().unwrap().remove("times").unwrap();
            assert_eq!(downloaded, whole);
        }
    }
}

#[test]
fn a_download_has_every_game_that_its_reader_may_list() {
    let server = Server::start(&["--no-rate-limits"]);
    let [ola, wei] = ["Ola", "Wei"].map(|name| server.guest(name));
    let mut duel = Duel::between(
        [&ola, &wei].map(|player| server.resume(player)),
        morris(json!({"lobby": "main"})),
    );
    let mut ids = Vec::new();
    for _more_than_a_page in 0..55 {
        duel.play(&["a1", "b2"]);
        duel.act(0, json!({"type": "resign"}));
        duel.act(0, about("offer", "rematch"));
        let next = text(&duel.act(1, about("accept", "rematch"))["match"]);
        ids.insert(0, std::mem::replace(&mut duel.id, next));
        duel.seats.reverse();
        for seat in &mut duel.seats {
            seat.wait_state(&duel.id, |_| true);
            seat.unread.clear();
        }
    }
    duel.act(0, json!({"type": "abort"}));
    create(&mut duel.seats[0], json!({"lobby": "main"}));
    let unlisted = finished(
        &server,
        [&ola, &wei],
        json!({"lobby": "main", "listed": false}),
        Ending::Draw,
    );
    for list in ["players/Ola", "lobbies/main"] {
        let downloaded = |reader| {
            column(
                &records(
                    &server,
                    &format!("/api/{list}/matches?format=jsonl"),
                    reader,
                ),
                "/match",
            )
        };
        assert_eq!(downloaded(None), ids);
        assert_eq!(
            downloaded(Some(&wei)),
            [std::slice::from_ref(&unlisted), &ids].concat()
        );
    }
    assert_eq!(
        column(
            &records(&server, "/api/lobbies/main/matches?limit=2", None),
            "/match"
        ),
        ids[..2]
    );
}

#[test]
fn a_lobbys_file_has_its_event_ratings_clock_and_times_and_reads_back() {
    let server = Server::start(&[]);
    let [mut ola, wei] = ["Ola", "Wei"].map(|name| server.guest(name));
    let name = r#"Klub "Pionek" ]\"#;
    let lobby = text(&ola.ok(json!({"type": "create_lobby", "name": name}))["lobby"]);
    let clock = json!({"initial_ms": 300_000, "increment_ms": 2000});
    let ids = ["draughts", "xiangqi", "junqi", "draughts"].map(|game| {
        let options = json!({"game": game, "lobby": lobby, "rated": true, "clock": clock});
        finished(&server, [&ola, &wei], options, Ending::FirstWins)
    });
    let path = |format| format!("/api/lobbies/{lobby}/matches?format={format}");
    let lines = records(&server, &path("jsonl"), None);
    assert_eq!(column(&lines, "/tags/Event"), [name; 4]);
    let third_move = &lines[0]["times"][2];
    assert_eq!(
        number(&third_move["clock_ms"]),
        302_000 - number(&third_move["spent_ms"])
    );
    for (format, games) in [("pdn", &[3, 0][..]), ("PGN", &[1])] {
        let file = server.get(&path(format), None);
        let disposition = format!(
            "attachment; filename=\"boardhall-games.{}\"",
            format.to_lowercase()
        );
        assert_eq!(file.header("content-disposition"), disposition);
        let read = server
            .http("POST", "/api/import", None, file.text.as_bytes())
            .ok();
        assert_eq!(
            column(&read["records"], "/tags/Event"),
            vec![name; games.len()],
            "{}",
            file.text
        );
        assert_eq!(
            column(&read["records"], "/tags/TimeControl"),
            vec!["300+2"; games.len()]
        );
        assert!(file.text.contains("\"1500\"]"), "{}", file.text);
        assert_eq!(file.text.matches("[%clk").count(), 4 * games.len());
        for (read, &index) in read["records"].as_array().unwrap().iter().zip(games) {
            let played: &String = &ids[index];
            assert_eq!(
                read["history"],
                record(&server, played, None).ok()["history"]
            );
        }
    }
}
