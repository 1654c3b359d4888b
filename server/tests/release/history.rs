//! A short history of a hall, which leaves every kind of row and event behind.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::common::*;

pub const HALL_PASSWORD: &str = "open sesame";
pub const CLUB_PASSWORD: &str = "knock twice";
pub const FLAGS: &[&str] = &["--no-rate-limits"];
const DAY_MS: u64 = 86_400_000;

/// What a hall's tokens, ids and secrets are, by the names that the tests use.
#[derive(Default, Serialize, Deserialize)]
pub struct Cast {
    pub tokens: BTreeMap<String, String>,
    pub lobbies: BTreeMap<String, String>,
    pub matches: BTreeMap<String, String>,
    /// Invites, and the codes of waiting matches.
    pub secrets: BTreeMap<String, String>,
}

pub struct History<'a> {
    server: &'a Server,
    pub cast: Cast,
    /// Every socket that was used, with all that it was sent.
    pub sockets: Vec<Client>,
    random: Rng,
}

impl<'a> History<'a> {
    /// Uses only what the release has.
    pub fn unfold(server: &'a Server) -> Self {
        let mut history = Self {
            server,
            cast: Cast::default(),
            sockets: Vec::new(),
            random: Rng::with_seed(1),
        };
        history.people();
        history.lobbies();
        history.finished_matches();
        history.running_matches();
        history.waiting_matches();
        history.sanctions();
        history
    }

    fn socket(&self, name: &str) -> Client {
        self.server.hello(json!({"token": self.cast.tokens[name]}))
    }

    fn ask(&mut self, name: &str, request: Value) -> Value {
        let mut socket = self.socket(name);
        let answer = socket.ok(request);
        self.sockets.push(socket);
        answer
    }

    fn arrive(&mut self, name: &str, door: Value) {
        let socket = self.server.hello(merged(json!({"name": name}), door));
        self.cast.tokens.insert(name.into(), socket.token().into());
        self.sockets.push(socket);
    }

    fn invite(&mut self, label: &str, moderator: &str, fields: Value) -> String {
        let fields = merged(json!({"label": label}), fields);
        let (id, secret) = invite(&mut self.socket(moderator), fields);
        self.cast.secrets.insert(label.into(), secret);
        id
    }

    fn people(&mut self) {
        self.arrive("Host", json!({"invite": self.server.host_secret()}));
        self.ask(
            "Host",
            json!({"type": "set_access", "password": HALL_PASSWORD}),
        );
        self.invite("once", "Host", json!({"uses": 1}));
        self.invite("twice", "Host", json!({"uses": 2}));
        let revoked = self.invite("revoked", "Host", json!({}));
        self.ask("Host", json!({"type": "revoke_invite", "invite": revoked}));
        self.arrive("Wei", json!({"invite": self.cast.secrets["once"]}));
        self.arrive("Żaneta", json!({"invite": self.cast.secrets["twice"]}));
        for name in [
            "Ola", "Stranger", "Muted", "Banned", "Kicked", "Leaver", "Absent",
        ] {
            self.arrive(name, json!({"password": HALL_PASSWORD}));
        }
        self.arrive("Tiny", json!({"password": HALL_PASSWORD, "bot": true}));
        for name in ["Host", "Ola", "Wei", "Leaver"] {
            self.ask(name, json!({"type": "register", "password": PASSWORD}));
        }
        for bot in ["Deep", "Retired"] {
            let made = self.ask("Ola", json!({"type": "create_bot_token", "name": bot}));
            self.cast.tokens.insert(bot.into(), text(&made["token"]));
        }
        self.ask(
            "Ola",
            json!({"type": "revoke_bot_token", "player": "Retired"}),
        );
        self.ask("Ola", json!({"type": "block", "player": "Stranger"}));
        let signed_out = self.cast.tokens["Absent"].clone();
        let mut absent = self.server.hello(json!({"token": signed_out}));
        absent.send(json!({"type": "sign_out"}));
        absent.wait_closed();
    }

    fn lobbies(&mut self) {
        for (name, owner, password) in [
            ("Garden", "Żaneta", None),
            ("Club", "Ola", Some(CLUB_PASSWORD)),
            ("Circle", "Wei", None),
        ] {
            let request = json!({"type": "create_lobby", "name": name, "password": password});
            let lobby = text(&self.ask(owner, request)["lobby"]);
            self.cast.lobbies.insert(name.into(), lobby);
        }
        self.cast.lobbies.insert("Main".into(), "main".into());
        let [club, circle] = ["Club", "Circle"].map(|name| self.cast.lobbies[name].clone());
        for name in ["Wei", "Żaneta", "Muted"] {
            self.ask(
                name,
                json!({"type": "enter", "lobby": club, "password": CLUB_PASSWORD}),
            );
        }
        self.ask(
            "Wei",
            json!({"type": "set_access", "lobby": circle, "private": true}),
        );
        self.invite("owner's", "Wei", json!({"lobby": circle}));
        self.invite("admin's", "Host", json!({"lobby": circle}));
        self.ask(
            "Ola",
            json!({"type": "redeem", "invite": self.cast.secrets["owner's"]}),
        );
        for (name, lobby, line) in [
            ("Ola", "main", "Dzień dobry, 大家好 <b>'); --"),
            ("Leaver", "main", "erased with its writer"),
            ("Muted", "main", "removed by the host"),
            ("Wei", &club, "for members only"),
        ] {
            let mut socket = self.socket(name);
            enter(&mut socket, lobby);
            socket.ok(json!({"type": "chat", "lobby": lobby, "text": line}));
            let line = socket.wait_for("chat")["line"].clone();
            if name == "Muted" {
                self.ask(
                    "Host",
                    json!({"type": "remove_chat", "lobby": lobby, "line": line}),
                );
            }
            self.sockets.push(socket);
        }
    }

    /// Seats two players, plays so many random moves, and leaves the rest to `then`.
    fn duel(
        &mut self,
        label: &str,
        players: [&str; 2],
        (options, plies): (Value, usize),
        then: impl FnOnce(&mut Duel),
    ) {
        let mut duel = Duel::seated(players.map(|name| self.socket(name)), morris(options));
        if duel.state(0)["status"] == "setup" && plies > 0 {
            duel.set_up([LAYOUT, "random"]);
        }
        duel.play_random(&mut self.random, plies);
        then(&mut duel);
        self.cast.matches.insert(label.into(), duel.id);
        self.sockets.extend(duel.seats);
    }

    fn finished_matches(&mut self) {
        let (pair, club) = (["Ola", "Wei"], self.cast.lobbies["Club"].clone());
        let resign = |duel: &mut Duel| drop(duel.act(1, json!({"type": "resign"})));
        for game in GAMES {
            let options = json!({"game": game, "rated": true, "lobby": "main"});
            self.duel(&format!("rated {game}"), pair, (options, 6), resign);
        }
        let last_men = json!({"game": "draughts", "variant": "russian", "position": "W:Wc3:Bd4"});
        self.duel("won by the rules", pair, (last_men, 1), |_| {});
        self.duel(
            "drawn in the club",
            pair,
            (json!({"lobby": club}), 2),
            |duel| {
                duel.act(0, about("offer", "draw"));
                duel.act(1, about("accept", "draw"));
                duel.act(0, about("offer", "rematch"));
            },
        );
        self.duel(
            "lost on time",
            pair,
            (json!({"clock": {"per_move_ms": 500}}), 2),
            |duel| {
                duel.seats[0].wait_state(&duel.id, is_finished);
            },
        );
        self.duel(
            "aborted junqi",
            pair,
            (json!({"game": "junqi"}), 1),
            |duel| {
                duel.act(1, json!({"type": "abort"}));
            },
        );
        self.duel("hidden", pair, (json!({"spectators": false}), 2), resign);
        let mut rematch = String::new();
        self.duel(
            "rematched",
            ["Deep", "Tiny"],
            (json!({"variant": "lasker"}), 2),
            |duel| {
                resign(duel);
                duel.act(0, about("offer", "rematch"));
                rematch = text(&duel.act(1, about("accept", "rematch"))["match"]);
            },
        );
        self.cast.matches.insert("the rematch".into(), rematch);
        let rated = json!({"rated": true, "lobby": "main"});
        self.duel("of a deleted player", ["Leaver", "Wei"], (rated, 2), |_| {});
    }

    fn running_matches(&mut self) {
        let (pair, circle) = (["Ola", "Wei"], self.cast.lobbies["Circle"].clone());
        let live = json!({"initial_ms": 7_200_000, "increment_ms": 2000});
        let options = json!({"game": "xiangqi", "clock": live, "rated": true, "lobby": "main"});
        let mut watcher = self.socket("Żaneta");
        self.duel("live", pair, (options, 5), |duel| {
            duel.act(0, json!({"type": "chat", "text": "good luck"}));
            watcher.ok(on("watch", &duel.id));
            watcher.ok(json!({"type": "chat", "match": duel.id, "text": "not for the players"}));
            duel.act(1, about("offer", "draw"));
            duel.act(0, about("decline", "draw"));
        });
        self.sockets.push(watcher);
        let slow = json!({"per_move_ms": 3 * DAY_MS});
        let options = json!({"game": "draughts", "variant": "international", "clock": slow});
        self.duel("draw on offer", pair, (options, 4), |duel| {
            duel.act(1, about("offer", "draw"));
        });
        self.duel("taken back", pair, (json!({"lobby": circle}), 4), |duel| {
            duel.act(1, about("offer", "takeback"));
            duel.act(0, about("accept", "takeback"));
            duel.act(0, about("offer", "takeback"));
        });
        self.duel(
            "huff pending",
            pair,
            (json!({"game": "draughts"}), 0),
            |duel| {
                duel.play(&["c3-d4", "f6-e5", "a3-b4"]);
            },
        );
        let junqi = json!({"game": "junqi", "lobby": "main"});
        self.duel("junqi in set-up", pair, (junqi.clone(), 0), |duel| {
            duel.act(0, json!({"type": "setup", "layout": LAYOUT}));
        });
        let chinese = merged(junqi, json!({"variant": "chinese"}));
        self.duel("junqi in play", pair, (chinese, 12), |_| {});
        let against_house = json!({"seat": "first", "opponent": {"house": 1}});
        let mut socket = self.socket("Żaneta");
        let (id, _) = create(&mut socket, against_house);
        socket.wait_state(&id, |state| state["status"] == "playing");
        socket.ok(json!({"type": "move", "match": id, "move": "a1"}));
        socket.wait_state(&id, |state| state["ply"] == 2);
        self.cast.matches.insert("against the house".into(), id);
        self.sockets.push(socket);
    }

    fn waiting_matches(&mut self) {
        let slow = json!({"per_move_ms": DAY_MS});
        for (label, options) in [
            ("invitation", json!({"key": "asked twice"})),
            ("open table", json!({"lobby": "main", "clock": slow})),
            ("challenge", json!({"opponent": {"player": "Ola"}})),
            ("declined", json!({"opponent": {"player": "Wei"}})),
        ] {
            let (id, code) = create(&mut self.socket("Żaneta"), options);
            self.cast.matches.insert(label.into(), id);
            self.cast.secrets.insert(label.into(), code);
        }
        let declined = on("decline", &self.cast.matches["declined"]);
        self.ask("Wei", merged(declined, json!({"what": "challenge"})));
        self.arrive(
            "Visitor",
            json!({"invite": self.cast.secrets["invitation"]}),
        );
    }

    fn sanctions(&mut self) {
        let [club, garden] = ["Club", "Garden"].map(|name| self.cast.lobbies[name].clone());
        for (moderator, action, player, lobby) in [
            ("Host", "mute", "Muted", None),
            ("Host", "ban", "Banned", None),
            ("Host", "kick", "Kicked", None),
            ("Ola", "mute", "Żaneta", Some(&club)),
            ("Ola", "kick", "Muted", Some(&club)),
            ("Żaneta", "ban", "Stranger", Some(&garden)),
        ] {
            let request = json!({"type": "moderate", "action": action, "player": player});
            self.ask(moderator, merged(request, json!({"lobby": lobby})));
        }
        let mut leaver = self.socket("Leaver");
        leaver.send(json!({"type": "delete_account", "password": PASSWORD}));
        leaver.wait_closed();
        let resigned = &self.cast.matches["of a deleted player"];
        let mut opponent = self.socket("Wei");
        opponent.ok(on("watch", resigned));
        opponent.wait_state(resigned, is_finished);
    }
}
