//! What a tournament's entrants and organiser can do, and what happens to those who do not come.

use crate::common::*;
use crate::support::field::games;

struct Event {
    server: Server,
    id: String,
    organiser: Client,
    players: Vec<Client>,
}

fn creation(fields: Value) -> Value {
    let usual = json!({"type": "create_tournament", "name": "Cup", "format": "swiss", "game": "morris",
                       "clock": {"initial_ms": 600_000}, "pause_ms": 0});
    merged(usual, fields)
}

impl Event {
    fn open(flags: &[&str], entrants: usize, fields: Value) -> Self {
        let server = Server::start(&[flags, &["--no-rate-limits"]].concat());
        let mut organiser = server.guest("Organiser");
        let id = text(&organiser.ok(creation(fields))["tournament"]);
        let mut event = Self {
            server,
            id,
            organiser,
            players: Vec::new(),
        };
        (0..entrants).for_each(|_| event.enter());
        event
    }

    fn started(flags: &[&str], entrants: usize, fields: Value) -> Self {
        let mut event = Self::open(flags, entrants, fields);
        event.direct("start");
        event
    }

    fn request(&self, verb: &str) -> Value {
        json!({"type": format!("{verb}_tournament"), "tournament": self.id})
    }

    fn enter(&mut self) {
        self.players.push(self.server.guest("Entrant"));
        self.ask(self.players.len() - 1, "join");
    }

    /// Each request is harmless the second time.
    #[track_caller]
    fn ask(&mut self, player: usize, verb: &str) {
        let request = self.request(verb);
        self.players[player].ok(request.clone());
        self.players[player].ok(request);
    }

    #[track_caller]
    fn direct(&mut self, verb: &str) {
        self.organiser.ok(self.request(verb));
        self.organiser.ok(self.request(verb));
    }

    fn view(&self) -> Value {
        self.server
            .get(
                &format!("/api/tournaments/{}", self.id),
                Some(self.organiser.token()),
            )
            .ok()
    }

    #[track_caller]
    fn until(&self, fits: impl Fn(&Value) -> bool) -> Value {
        eventually("the tournament to go on", || {
            Some(self.view()).filter(&fits)
        })
    }

    fn player(&mut self, id: &Value) -> &mut Client {
        self.players
            .iter_mut()
            .find(|player| id == player.id())
            .unwrap()
    }

    fn row(&self, player: usize) -> Value {
        let view = self.view();
        let mut rows = view["standings"].as_array().unwrap().iter();
        rows.find(|row| row["player"]["id"] == self.players[player].id())
            .cloned()
            .unwrap_or_default()
    }

    /// The second player resigns each running game. Gives once those are scored.
    fn settle_games(&mut self) {
        let view = self.view();
        let running = Vec::from_iter(
            games(&view)
                .into_iter()
                .filter(|game| game["points"].is_null() && game["match"].is_string()),
        );
        for game in &running {
            self.player(&game["second"])
                .ok(on("resign", &text(&game["match"])));
        }
        let index = |game: &Value| game["number"].as_u64().unwrap() as usize - 1;
        self.until(|view| {
            running
                .iter()
                .all(|game| games(view)[index(game)]["points"] == json!([2, 0]))
        });
    }

    /// By their places in `players`, in order.
    fn paired_in(&self, round: usize) -> Vec<usize> {
        let view = self.until(|view| view["rounds"][round].is_array());
        let is_paired = |&player: &usize| {
            view["rounds"][round]
                .to_string()
                .contains(self.players[player].id())
        };
        (0..self.players.len()).filter(is_paired).collect()
    }
}

#[test]
fn a_bad_plan_is_refused_by_name_and_a_key_makes_one_tournament() {
    let server = Server::start(&[]);
    let mut organiser = server.guest("Organiser");
    for (fields, named) in [
        (json!({"format": "ladder"}), "`format`"),
        (json!({"name": " "}), "`name`"),
        (json!({"rounds": 0}), "`rounds`"),
        (json!({"minutes": 5}), "`minutes`"),
        (json!({"games": 11}), "`games`"),
        (json!({"open_to": "friends"}), "`open_to`"),
        (json!({"starts_at": 1_800_000_000}), "`starts_at`"),
        (json!({"pause_ms": u64::MAX}), "`pause_ms`"),
        (json!({"clock": null}), "`clock`"),
        (
            json!({"format": "arena", "clock": {"per_move_ms": 86_400_000}}),
            "arena",
        ),
    ] {
        let refusal = organiser.refused(creation(fields), "bad_message");
        assert!(text(&refusal["message"]).contains(named), "{refusal}");
    }
    let ids =
        [(); 2].map(|()| organiser.ok(creation(json!({"key": "once"})))["tournament"].clone());
    assert_eq!(ids[0], ids[1]);
    (1..20).for_each(|_| drop(organiser.ok(creation(json!({})))));
    organiser.refused(creation(json!({})), "rate_limited/too_many");
    organiser.refused(
        json!({"type": "start_tournament", "tournament": ids[0]}),
        "wrong_status/too_few_entrants",
    );
    organiser.refused(
        json!({"type": "join_tournament", "tournament": "x"}),
        "not_found/unknown_tournament",
    );
}

#[test]
fn entry_depends_on_the_plan_and_the_organiser() {
    let mut cup = Event::open(&[], 3, json!({"format": "knockout", "open_to": "people"}));
    let (join, mut late) = (cup.request("join"), cup.server.guest("Late"));
    cup.server
        .hello(json!({"bot": true}))
        .refused(join.clone(), "forbidden/people_only");
    cup.organiser.ok(json!({"type": "block", "player": "Late"}));
    late.refused(join.clone(), "forbidden/blocked");
    cup.organiser
        .ok(json!({"type": "unblock", "player": "Late"}));
    cup.organiser
        .ok(json!({"type": "remove_entrant", "tournament": cup.id, "player": cup.players[2].id()}));
    cup.players[2].refused(join.clone(), "forbidden/entrant_removed");
    late.refused(cup.request("start"), "forbidden/not_organiser");
    cup.direct("start");
    late.refused(join, "wrong_status/entry_closed");
    assert_eq!((cup.paired_in(0), cup.row(2)), (vec![0, 1], Value::Null));
}

#[test]
fn a_swiss_takes_late_entries_rests_and_withdrawals() {
    let mut swiss = Event::started(&[], 6, json!({"rounds": 3}));
    swiss.enter();
    swiss.ask(0, "leave");
    let rest = merged(swiss.request("leave"), json!({"one_round": true}));
    swiss.players[1].ok(rest);
    swiss.settle_games();
    assert_eq!(swiss.paired_in(1), [2, 3, 4, 5, 6]);
    swiss.direct("pause");
    swiss.settle_games();
    assert_eq!(
        (&swiss.view()["round"], &swiss.view()["paused"]),
        (&json!(2), &json!(true))
    );
    swiss.direct("resume");
    assert_eq!(swiss.paired_in(2), [1, 2, 3, 4, 5, 6]);
    swiss.settle_games();
    assert_eq!(
        (&swiss.view()["status"], &swiss.row(0)["state"]),
        (&json!("finished"), &json!("withdrawn"))
    );

    let (game, before) = (swiss.view()["rounds"][0][0].clone(), swiss.view());
    let correction = |points| json!({"type": "correct_result", "tournament": swiss.id, "pairing": 1, "points": points});
    swiss
        .organiser
        .refused(correction([2, 2]), "bad_message/bad_field");
    swiss.organiser.ok(correction([1, 1]));
    assert_eq!(
        swiss.view()["rounds"][0][0],
        merged(game, json!({"points": [1, 1], "corrected": true}))
    );
    assert_ne!(swiss.view()["standings"], before["standings"]);
}

#[test]
fn its_match_has_no_abort_takeback_rematch_or_gift() {
    let mut swiss = Event::started(&[], 2, json!({"rounds": 1}));
    let game = swiss.view()["rounds"][0][0].clone();
    let (id, tournament) = (text(&game["match"]), json!(swiss.id));
    let first = swiss.player(&game["first"]);
    let state = first.wait_state(&id, |_| true);
    assert_eq!(
        [&state["tournament"], &state["round"], &state["abortable"]],
        [&tournament, &json!(1), &Value::Null]
    );
    let offer = |what| merged(about("offer", what), json!({"match": id}));
    for request in [
        on("abort", &id),
        on("give_time", &id),
        offer("takeback"),
        offer("rematch"),
    ] {
        first.refused(request, "forbidden/not_in_tournament");
    }
    first.ok(offer("draw"));
    swiss.player(&game["second"]).ok(offer("draw"));
    let verified = run(
        &["verify", "-"],
        record(&swiss.server, &id, None).text.as_bytes(),
    );
    assert!(verified.status.success(), "{verified:?}");
    assert_eq!(
        swiss.until(|view| view["status"] == "finished")["rounds"][0][0]["points"],
        json!([1, 1])
    );
}

#[test]
fn who_never_sets_up_forfeits_unrated_and_is_not_paired_until_they_return() {
    let fields = json!({"game": "junqi", "rated": true, "rounds": 3});
    let mut swiss = Event::started(&["--setup-timeout", "4s"], 6, fields);
    swiss.direct("pause");
    let view = swiss.view();
    for game in games(&view) {
        for player in [&game["first"], &game["second"]] {
            if player != swiss.players[0].id() {
                swiss
                    .player(player)
                    .ok(json!({"type": "setup", "match": game["match"], "layout": "random"}));
            }
        }
    }
    let view = swiss.until(|view| games(view).iter().any(|game| game["forfeit"] == true));
    let game = games(&view)
        .into_iter()
        .find(|game| game["forfeit"] == true)
        .unwrap();
    let record = swiss
        .server
        .get(
            &format!("/api/matches/{}", text(&game["match"])),
            Some(swiss.organiser.token()),
        )
        .ok();
    let winner = text(&record["result"]["winner"]);
    assert_eq!(
        (&record["result"]["reason"], &swiss.row(0)["state"]),
        (&json!("forfeit"), &json!("absent"))
    );
    assert_ne!(game[&winner], swiss.players[0].id());
    assert!(
        record["players"][&winner]["rating_change"].is_null() && record["layouts"].is_null(),
        "{record}"
    );
    assert!(
        text(&record["start"])
            .split(' ')
            .next()
            .unwrap()
            .chars()
            .all(|symbol| !symbol.is_alphabetic() || "Xx".contains(symbol)),
        "{record}"
    );

    swiss.settle_games();
    swiss.direct("resume");
    swiss.direct("pause");
    assert_eq!(swiss.paired_in(1), [1, 2, 3, 4, 5]);
    swiss.ask(0, "join");
    assert_eq!(swiss.row(0)["state"], "active");
}

#[test]
fn when_neither_comes_nobody_scores_and_connecting_again_is_a_return() {
    let mut swiss = Event::open(
        &["--first-move-timeout", "1s"],
        2,
        json!({"pause_ms": 600_000}),
    );
    let tokens = Vec::from_iter(
        swiss
            .players
            .drain(..)
            .map(|player| player.token().to_owned()),
    );
    eventually("them to be gone", || {
        (swiss.server.metric("boardhall_sockets", None) == 1.0).then_some(())
    });
    swiss.direct("start");
    let view = swiss.until(|view| view["rounds"][0][0]["points"] == json!([0, 0]));
    assert!(view["in_ms"].as_u64() > Some(500_000), "{view}");
    swiss
        .players
        .push(swiss.server.hello(json!({"token": tokens[0]})));
    eventually("their return", || {
        (swiss.row(0)["state"] == "active").then_some(())
    });
    assert_eq!(
        swiss.view()["standings"]
            .to_string()
            .matches("absent")
            .count(),
        1
    );
}

#[test]
fn a_league_runs_all_at_once_and_a_deleted_or_banned_entrant_is_withdrawn() {
    let mut league = Event::started(
        &[],
        4,
        json!({"format": "round_robin", "clock": {"per_move_ms": 86_400_000}}),
    );
    let view = league.view();
    assert_eq!(
        games(&view)
            .iter()
            .filter(|game| game["match"].is_string())
            .count(),
        6
    );
    assert_eq!(view["most_entrants"], 100);
    league.players[0].try_request(json!({"type": "delete_account"}));
    league
        .server
        .admin()
        .ok(json!({"type": "moderate", "action": "ban", "player": league.players[1].id()}));
    league.until(|view| {
        games(view)
            .iter()
            .filter(|game| game["points"].is_array())
            .count()
            == 3
    });
    assert_eq!(
        [0, 1, 2].map(|player| text(&league.row(player)["state"])),
        ["withdrawn", "withdrawn", "active"]
    );
    assert_eq!(league.row(0)["player"]["name"], "Deleted player");
}

#[test]
fn a_start_that_falls_in_downtime_waits_for_people_to_return() {
    let soon = std::time::UNIX_EPOCH.elapsed().unwrap() + std::time::Duration::from_secs(4);
    let mut swiss = Event::open(
        &["--resume-timeout", "60s"],
        2,
        json!({"starts_at": soon.as_millis() as u64}),
    );
    swiss.server.kill();
    eventually("the date to pass", || {
        (std::time::UNIX_EPOCH.elapsed().unwrap() > soon).then_some(())
    });
    swiss.server.restart();
    let mut first = swiss.server.resume(&swiss.players[0]);
    first.ok(swiss.request("watch"));
    let shown = first.wait_for("tournament");
    assert!(
        shown["status"] == "open" && shown["in_ms"].as_u64() > Some(30_000),
        "{shown}"
    );
    let mut second = swiss.server.resume(&swiss.players[1]);
    assert_eq!(second.wait_for("state")["tournament"], swiss.id);
}

#[test]
fn watchers_hear_of_changes_and_chat_and_a_crowd_gets_only_the_top() {
    let mut swiss = Event::open(&[], 2, json!({}));
    let (watch, chat) = (
        swiss.request("watch"),
        json!({"type": "chat", "tournament": swiss.id, "text": "<b>hi"}),
    );
    let mut fan = swiss.server.guest("Fan");
    fan.ok(json!({"type": "enter", "lobby": "main"}));
    fan.refused(chat.clone(), "forbidden/not_watching");
    assert_eq!(fan.ok(watch.clone())["about"]["entrants"], 2);
    fan.ok(chat);
    let line = swiss.organiser.ok(watch.clone())["chat"][0].clone();
    assert_eq!(
        (&line["text"], &line["tournament"]),
        (&json!("<b>hi"), &json!(swiss.id))
    );
    swiss
        .organiser
        .ok(json!({"type": "remove_chat", "tournament": swiss.id, "line": line["line"]}));
    assert_eq!(fan.wait_for("chat_removed")["tournament"], swiss.id);
    swiss.players[0].ok(merged(watch, json!({"own_only": true})));
    swiss.players[1].ok(json!({"type": "rename", "name": "Renamed"}));
    fan.wait(|message| message["standings"][1]["player"]["name"] == "Renamed");

    (2..70).for_each(|_| swiss.enter());
    swiss.direct("start");
    assert_eq!(fan.wait_for("tournament_listed")["status"], "running");
    let shown = fan.wait(|message| message["round"] == 1);
    let sizes = |view: &Value| {
        [&view["standings"], &view["rounds"][0], &view["players"]]
            .map(|list| list.as_array().map_or(0, Vec::len))
    };
    assert_eq!(
        (sizes(&shown), &shown["partial"], sizes(&swiss.view())),
        ([32, 32, 32], &json!(true), [70, 35, 0])
    );
    let entry = swiss.players[0]
        .wait(|message| message["type"] == "tournament_entry" && message["round"] == 1);
    assert_eq!(
        (&entry["entrants"], &entry["standing"]["seed"]),
        (&json!(70), &json!(1))
    );
    assert!(
        swiss.players[0].received("tournament").is_empty()
            && fan.received("tournament_entry").is_empty()
    );
    let listed = swiss
        .server
        .get("/api/tournaments", Some(swiss.players[0].token()))
        .ok();
    assert_eq!(
        (
            &listed["tournaments"][0]["entrants"],
            &listed["tournaments"][0]["entered"]
        ),
        (&json!(70), &json!(true))
    );
}

#[test]
fn its_lobby_decides_who_sees_it_and_ends_it_when_deleted() {
    let server = Server::start(&[]);
    let (mut owner, mut member) = (server.guest("Owner"), server.guest("Member"));
    let (lobby, _) = club(&mut owner);
    let id = text(&owner.ok(creation(json!({"lobby": lobby})))["tournament"]);
    let (request, path) = (
        |kind| json!({"type": kind, "tournament": id}),
        format!("/api/tournaments/{id}"),
    );
    member.refused(request("join_tournament"), "forbidden/members_only");
    assert_eq!(server.get(&path, Some(member.token())).status, 403);
    member.ok(json!({"type": "redeem", "invite": invite(&mut owner, json!({"lobby": lobby})).1}));
    member.ok(request("join_tournament"));
    member.ok(request("watch_tournament"));
    owner.ok(json!({"type": "set_access", "lobby": lobby, "expel": true}));
    assert_eq!(member.wait_for("error")["params"]["tournament"], id);
    assert_eq!(server.get(&path, Some(owner.token())).ok()["entrants"], 0);
    owner.ok(json!({"type": "delete_lobby", "lobby": lobby}));
    assert_eq!(
        server.get(&path, Some(server.admin().token())).ok()["cancelled"],
        true
    );
}
