//! A lobby's small boards and playing bots, and the scores on a profile.

use std::time::Instant;

use crate::archive::{Ending, finished};
use crate::common::*;

fn viewer(server: &Server) -> Client {
    let mut viewer = server.guest("Fan");
    viewer.ok(json!({"type": "enter", "lobby": "main", "boards": true}));
    viewer
}

#[track_caller]
fn boards(viewer: &mut Client, fit: impl Fn(&[Value]) -> bool) -> Value {
    let fits = |message: &Value| {
        message["type"] == "lobby_boards" && fit(message["boards"].as_array().unwrap())
    };
    let found = viewer.wait(fits)["boards"].take();
    viewer.unread.clear();
    found
}

#[test]
fn boards_show_listed_matches_as_spectators_see_them_until_they_end() {
    let server = Server::start(&[]);
    let _unseen = [
        json!({}),
        json!({"lobby": "main", "listed": false}),
        json!({"lobby": "main", "spectators": false}),
    ]
    .map(|options| under_way(&server, options));
    let mut duel = Duel::start(
        &server,
        json!({"game": "junqi", "lobby": "main", "clock": {"initial_ms": 600_000}}),
    );
    duel.seats[0].ok(json!({"type": "enter", "lobby": "main", "boards": true}));
    enter(&mut duel.seats[1], "main");
    duel.play_random(&mut Rng::with_seed(1), 3);
    let shown = boards(&mut duel.seats[0], |boards| {
        boards.len() == 1 && boards[0]["ply"] == 3
    });
    let seen = spectator(&server, &duel.id).state(&duel.id).clone();
    for field in [
        "match", "you", "position", "legal", "last", "players", "turn",
    ] {
        assert_eq!(shown[0][field], seen[field], "{field}");
    }
    assert_eq!(shown[0]["clock"]["running"], "second");
    assert_eq!(
        column(&boards(&mut viewer(&server), |_| true), "/match"),
        [duel.id.clone()]
    );
    duel.act(0, json!({"type": "resign"}));
    boards(&mut duel.seats[0], <[_]>::is_empty);
    duel.seats[1].settle();
    assert!(duel.seats[1].received("lobby_boards").is_empty());
}

#[test]
fn a_busy_lobby_sends_six_boards_at_most_once_a_second() {
    let server = Server::start(&[]);
    let start = |clock| {
        Duel::start(
            &server,
            json!({"game": "xiangqi", "lobby": "main", "clock": clock}),
        )
    };
    let mut live = start(json!({"initial_ms": 600_000}));
    let mut untimed = [(); 8].map(|()| start(Value::Null));
    let (began, mut fan, mut random) = (Instant::now(), viewer(&server), Rng::with_seed(1));
    for _ in 0..20 {
        for duel in untimed.iter_mut().chain([&mut live]) {
            duel.play_random(&mut random, 1);
        }
    }
    let is_up_to_date =
        |boards: &[Value]| boards.len() == 6 && boards.iter().all(|board| board["ply"] == 20);
    assert!(column(&boards(&mut fan, is_up_to_date), "/match").contains(&live.id));
    assert!(fan.received("lobby_boards").len() as u64 <= began.elapsed().as_secs() + 1);
}

#[test]
fn a_bot_is_present_while_it_plays_there_and_is_connected() {
    let server = Server::start(&[]);
    let bots = ["Deep", "Blue"].map(|name| server.hello(json!({"name": name, "bot": true})));
    let Duel {
        id,
        seats: [mut deep, blue],
        ..
    } = Duel::between(bots, morris(json!({"lobby": "main"})));
    let mut fan = server.guest("Fan");
    let lobby = enter(&mut fan, "main");
    assert_eq!(column(&lobby["people"], "/name"), ["Deep", "Blue", "Fan"]);
    assert_eq!(lobby["people_count"], 3);
    let blues_id = blue.id().to_owned();
    drop(blue);
    assert_eq!(
        fan.wait(|change| change["people_gone"][0] == blues_id)["people_count"],
        2
    );
    deep.ok(on("abort", &id));
    assert_eq!(
        fan.wait(|change| change["people_gone"][0] == deep.id())["people_count"],
        1
    );
}

#[test]
fn a_profile_counts_results_by_variant_and_against_the_caller() {
    let server = Server::start(&[]);
    let [ola, wei, kim] = ["Ola", "Wei", "Kim"].map(|name| server.guest(name));
    for (players, options, ending) in [
        ([&ola, &wei], json!({}), Ending::FirstWins),
        ([&wei, &ola], json!({}), Ending::FirstWins),
        ([&wei, &ola], json!({}), Ending::Draw),
        ([&wei, &ola], json!({}), Ending::Abort),
        (
            [&ola, &wei],
            json!({"spectators": false}),
            Ending::FirstWins,
        ),
        (
            [&ola, &kim],
            json!({"game": "draughts", "variant": "russian"}),
            Ending::FirstWins,
        ),
    ] {
        finished(&server, players, options, ending);
    }
    let score =
        |[wins, draws, losses]: [u8; 3]| json!({"wins": wins, "draws": draws, "losses": losses});
    let row =
        |game, variant, counts| merged(json!({"game": game, "variant": variant}), score(counts));
    for (reader, morris_wins, against) in [
        (None, 1, Value::Null),
        (Some(&kim), 1, score([1, 0, 0])),
        (Some(&wei), 2, score([2, 1, 1])),
        (Some(&ola), 2, Value::Null),
    ] {
        let profile = server
            .get("/api/players/Ola", reader.map(Client::token))
            .ok();
        let expected = [
            row("draughts", "russian", [1, 0, 0]),
            row("morris", "classic", [morris_wins, 1, 1]),
        ];
        assert_eq!(
            [&profile["results"], &profile["against_you"]],
            [&json!(expected), &against]
        );
    }
}
