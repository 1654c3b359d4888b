//! The built-in bots as opponents.

use crate::common::*;

/// Waits until the bot has answered.
fn own_turn(player: &mut Client, id: &str) -> Value {
    player.wait_state(id, |state| {
        state["turn"] == state["you"] || is_finished(state)
    })
}

fn play_once(player: &mut Client, id: &str, random: &mut Rng) {
    let state = own_turn(player, id);
    if let Some(chosen) = random.choice(state["legal"].as_array().unwrap()) {
        player.ok(json!({"type": "move", "match": id, "move": chosen, "step": state["step"]}));
    }
}

#[test]
fn a_house_bot_plays_every_variant_from_either_seat() {
    let server = Server::start(&[]);
    let (mut ola, mut random) = (server.guest("Ola"), Rng::with_seed(1));
    for (index, (game, variant)) in variants(&server).into_iter().enumerate() {
        let seat = SEATS[index % 2];
        let options =
            json!({"game": game, "variant": variant, "seat": seat, "opponent": {"house": 1}});
        let (id, _) = create(&mut ola, options);
        if game == "junqi" {
            ola.ok(json!({"type": "setup", "match": id, "layout": "random"}));
        }
        (0..4).for_each(|_| play_once(&mut ola, &id, &mut random));
        own_turn(&mut ola, &id);
        let state = ola.sync(&id);
        let (bot, movers) = (SEATS[1 - index % 2], column(&state["history"], "/seat"));
        assert!(
            movers.iter().filter(|&mover| mover == bot).count() >= 2,
            "{state}"
        );
        assert_ne!(state["result"]["reason"], "resigned");
        assert_eq!(state["players"][bot]["bot"], true);
        assert_eq!(state["players"][bot]["online"], true);
    }
}

#[test]
fn every_level_moves_in_every_game() {
    let server = Server::start(&[]);
    let mut ola = server.guest("Ola");
    for (game, level) in GAMES
        .iter()
        .flat_map(|game| (1..=6).map(move |level| (game, level)))
    {
        let clock = json!({"initial_ms": 2000});
        let options =
            json!({"game": game, "seat": "second", "clock": clock, "opponent": {"house": level}});
        let (id, _) = create(&mut ola, options);
        if *game == "junqi" {
            ola.ok(json!({"type": "setup", "match": id, "layout": "random"}));
        }
        assert_eq!(own_turn(&mut ola, &id)["ply"], 1, "{game} {level}");
    }
}

#[test]
fn a_house_bot_answers_offers_and_goes_on_after_a_restart() {
    let mut server = Server::start(&[]);
    let (mut ola, mut random) = (server.guest("Ola"), Rng::with_seed(1));
    let (id, code) = create(&mut ola, json!({"seat": "first", "opponent": {"house": 1}}));
    server
        .guest("Wei")
        .refused(json!({"type": "join", "code": code}), "match_full");
    let offer = |what| merged(about("offer", what), json!({"match": id}));
    play_once(&mut ola, &id, &mut random);
    own_turn(&mut ola, &id);
    ola.ok(offer("takeback"));
    ola.wait_state(&id, |state| state["ply"] == 0);
    play_once(&mut ola, &id, &mut random);
    server.restart();
    let mut ola = server.resume(&ola);
    assert_eq!(own_turn(&mut ola, &id)["ply"], 2);
    ola.ok(offer("draw"));
    ola.wait_state(&id, |state| state["offers"] == json!({}));
    ola.request(on("resign", &id));
    ola.ok(offer("rematch"));
    let next = text(&ola.wait_state(&id, |state| state["rematch"].is_string())["rematch"]);
    assert_eq!(own_turn(&mut ola, &next)["you"], "second");
}
