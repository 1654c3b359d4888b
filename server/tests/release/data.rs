//! The released hall opens whole, and life in it goes on.

use crate::common::*;
use crate::history::{CLUB_PASSWORD, Cast, HALL_PASSWORD};
use crate::recording;
use crate::services::Service;
use crate::survey::{assert_same, survey};

#[test]
fn the_hall_opens_in_sqlite() {
    opens_whole(recording::in_sqlite().0);
}

#[test]
fn the_hall_opens_in_the_postgres_that_the_release_left() {
    if let Some((server, _postgres)) = recording::in_postgres() {
        opens_whole(server);
    }
}

#[test]
fn the_hall_opens_after_a_move_to_postgres() {
    if let Some(postgres) = Service::postgres(None) {
        let (mut server, _) = recording::in_sqlite();
        recording::move_to_postgres(&mut server, &postgres);
        opens_whole(server);
    }
}

fn opens_whole(mut server: Server) {
    let cast = recording::cast();
    server.restart();
    let hall = Hall(&server, &cast);
    hall.keeps_the_clock();
    let mut answers = recording::answers();
    // The release left a bot's owner out of these two lists, though a bot shares their standing.
    answers.retain(|question, _| {
        !["Deep has the lobbies", "Deep lists Ola's matches"].contains(&&**question)
    });
    assert_same(&answers, &survey(&server, &cast));
    hall.counts_its_results();
    hall.keeps_its_doors();
    hall.keeps_its_sanctions();
    hall.keeps_offers_and_tables();
    hall.plays_every_match_on();

    let records = |server: &Server| -> Vec<_> {
        let read = |id: &String| record(server, id, Some(&cast.tokens["Ola"])).ok();
        cast.matches.values().map(read).collect()
    };
    let before = records(&server);
    server.restart();
    assert_eq!(records(&server), before);
}

struct Hall<'a>(&'a Server, &'a Cast);

impl Hall<'_> {
    fn socket(&self, name: &str) -> Client {
        self.0.hello(json!({"token": self.1.tokens[name]}))
    }

    fn keeps_the_clock(&self) {
        let (clock, recorded) = (
            &self.socket("Ola").sync(&self.1.matches["live"])["clock"],
            recording::clock(),
        );
        assert_eq!(recorded["running"], "second");
        assert_eq!(clock["first"], recorded["first"]);
        // However long ago the hall was stopped, the mover is charged only while it runs.
        let charged = number(&recorded["second"]) - number(&clock["second"]);
        assert!((-2000..300_000).contains(&charged), "{charged} ms");
    }

    fn counts_its_results(&self) {
        let get = |path| self.0.get(path, Some(&self.1.tokens["Ola"]));
        let mut expected = [0; 3];
        for record in json_lines(&get("/api/players/Ola/matches").text) {
            let result = &record["result"];
            match result["winner"].as_str() {
                Some(seat) if record["players"][seat]["name"] == "Ola" => expected[0] += 1,
                Some(_) => expected[2] += 1,
                None => {
                    expected[1] += i64::from(is_finished(&record) && result["reason"] != "aborted")
                }
            }
        }
        let results = get("/api/players/Ola").ok()["results"].take();
        let total = |fate| {
            results
                .as_array()
                .unwrap()
                .iter()
                .map(|row| number(&row[fate]))
                .sum::<i64>()
        };
        assert_eq!(["wins", "draws", "losses"].map(total), expected);
        assert!(expected[0] + expected[2] > 0 && expected[1] > 0);
    }

    fn keeps_its_doors(&self) {
        let (server, secrets) = (self.0, &self.1.secrets);
        let login = |name, password| json!({"login": {"name": name, "password": password}});
        let invited = |label: &str| json!({"invite": secrets[label]});
        for (fields, is_let_in) in [
            (login("ola", PASSWORD), true),
            (login("Ola", "wrong horse"), false),
            (login("Leaver", PASSWORD), false),
            (json!({}), false),
            (json!({"password": HALL_PASSWORD}), true),
            (invited("once"), false),
            (invited("revoked"), false),
            (invited("twice"), true),
            (invited("twice"), false),
            (invited("owner's"), false),
            (invited("admin's"), true),
            (invited("invitation"), false),
        ] {
            let answer = knock(server, fields.clone());
            assert_eq!(answer == "welcome", is_let_in, "{fields} gave {answer}");
        }
        let mut namesake = server.hello(json!({"name": "żANETA", "password": HALL_PASSWORD}));
        assert_ne!(namesake.name(), "żANETA");
        let club = json!({"type": "enter", "lobby": self.1.lobbies["Club"]});
        namesake.ok(merged(club, json!({"password": CLUB_PASSWORD})));
        namesake.ok(json!({"type": "redeem", "invite": secrets["owner's"]}));
        enter(&mut namesake, &self.1.lobbies["Circle"]);
    }

    fn keeps_its_sanctions(&self) {
        let say = |name: &str, lobby: &str| {
            let (mut socket, lobby) = (self.socket(name), &self.1.lobbies[lobby]);
            enter(&mut socket, lobby);
            cause(&socket.request(json!({"type": "chat", "lobby": lobby, "text": "still here"})))
        };
        assert_eq!(say("Muted", "Main"), "forbidden/muted");
        assert_eq!(say("Żaneta", "Club"), "forbidden/muted");
        assert_eq!(say("Żaneta", "Main"), "ok");
        let challenge = morris(json!({"type": "create", "opponent": {"player": "Ola"}}));
        self.socket("Stranger").refused(challenge, "forbidden");
    }

    fn keeps_offers_and_tables(&self) {
        let (matches, secrets) = (&self.1.matches, &self.1.secrets);
        let accept = |name, label: &str, what| {
            let (mut socket, id) = (self.socket(name), &matches[label]);
            socket.ok(merged(about("accept", what), json!({"match": id})));
            socket.ok(on("watch", id));
            socket.sync(id)
        };
        let drawn = accept("Ola", "draw on offer", "draw");
        assert_eq!(drawn["result"], no_winner("agreement"));
        assert_eq!(accept("Wei", "taken back", "takeback")["ply"], 2);
        assert!(accept("Wei", "drawn in the club", "rematch")["rematch"].is_string());

        let again = create(&mut self.socket("Żaneta"), json!({"key": "asked twice"}));
        assert_eq!(
            again,
            (matches["invitation"].clone(), secrets["invitation"].clone())
        );
        self.socket("Visitor")
            .ok(json!({"type": "join", "code": secrets["invitation"]}));
        self.socket("Wei").ok(on("join", &matches["open table"]));
        self.socket("Ola").ok(on("join", &matches["challenge"]));
        let setup = on("setup", &matches["junqi in set-up"]);
        self.socket("Wei")
            .ok(merged(setup, json!({"layout": "random"})));

        let (mut socket, id) = (self.socket("Żaneta"), &matches["against the house"]);
        let chosen = socket.sync(id)["legal"][0].take();
        socket.ok(json!({"type": "move", "match": id, "move": chosen}));
        socket.wait_state(id, |state| state["ply"] == 4);
        socket.ok(on("resign", id));
    }

    fn plays_every_match_on(&self) {
        let token = Some(self.1.tokens["Ola"].as_str());
        let (mut random, mut played_on) = (Rng::with_seed(2), 0);
        for (label, id) in &self.1.matches {
            let before = record(self.0, id, token).ok();
            if is_finished(&before) {
                continue;
            }
            let seats = SEATS.map(|seat| self.socket(&text(&before["players"][seat]["name"])));
            let (id, code) = (id.clone(), String::new());
            let mut duel = Duel { id, code, seats };
            assert_eq!(duel.play_random(&mut random, 4).len(), 4, "{label}");
            duel.act(0, json!({"type": "resign"}));
            let after = record(self.0, &duel.id, token);
            let verdict = run(&["verify", "-"], after.text.as_bytes());
            assert!(verdict.status.success(), "{label}: {verdict:?}");
            played_on += 1;
        }
        assert_eq!(played_on, 9);
        let ratings = self.0.get("/api/players/Ola", token).ok()["ratings"].take();
        let is_xiangqi = |rating: &&Value| rating["game"] == "xiangqi";
        let xiangqi = ratings.as_array().unwrap().iter().find(is_xiangqi);
        assert_eq!(xiangqi.unwrap()["matches"], 2);
    }
}
