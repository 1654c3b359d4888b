//! Two matches that differ only in what a receiver may not know give that receiver the same bytes.
//!
//! A whole random game is played on two servers, with one seat's army rearranged on the second.
//! What is public is worked out here from the rules, and not from the engine's own views.

use std::collections::BTreeMap;

use boardhall_engine::{Game, Variant, Viewer};

use crate::common::*;

const PROBE_EVERY: usize = 45;
/// The one reader who may know the rearranged army.
const OWNER: &str = "owner";

#[derive(Clone)]
struct Script {
    variant: Variant,
    layouts: [String; 2],
    /// A whole game. Its last move shows everything, so the twins stop before it.
    moves: Vec<String>,
}

/// The outcome of a move, and the point of each flag that it leaves shown.
type Fact = (Option<&'static str>, Vec<String>);

impl Script {
    fn random(variant: &str, random: &mut Rng) -> Self {
        let variant = Variant::find("junqi", variant).unwrap();
        let setup = variant.game().setup.unwrap();
        let layouts = [(); 2].map(|()| setup.random(&mut || random.u64(..)));
        let mut script = Self {
            variant,
            layouts,
            moves: Vec::new(),
        };
        let mut game = script.opening().unwrap();
        while let Some(chosen) = random
            .choice(game.legal())
            .filter(|_| game.outcome().is_none())
        {
            game.play(&chosen).unwrap();
            script.moves.push(chosen);
        }
        script
    }

    fn opening(&self) -> Option<Game> {
        let layouts = self.layouts.each_ref().map(|layout| Some(layout.as_str()));
        let position = self
            .variant
            .game()
            .setup?
            .position(layouts, Viewer::Referee);
        Game::new(self.variant, Some(&position.ok()?)).ok()
    }

    fn hidden_moves(&self) -> &[String] {
        &self.moves[..self.moves.len() - 1]
    }

    /// Ends early if a move is illegal or ends the game.
    fn public_facts(&self) -> impl Iterator<Item = Fact> {
        let mut game = self.opening();
        self.hidden_moves().iter().map_while(move |chosen| {
            let game = game.as_mut()?;
            let outcome = game.play(chosen).ok()?.effects.fight;
            let mut flags = Vec::new();
            if self.variant.name() == "chinese" && outcome != Some("moved") {
                let position = game.position(Viewer::Referee);
                for (marshal, flag) in [('M', 'F'), ('m', 'f')] {
                    if !position.contains(marshal) {
                        flags.push(
                            junqi_points(&position)
                                .into_iter()
                                .find(|point| point.1 == flag)?
                                .0,
                        );
                    }
                }
            }
            game.outcome().is_none().then_some((outcome, flags))
        })
    }

    /// Swaps pieces of one seat for as long as the public facts stay the same.
    fn twin(&self, seat: usize, random: &mut Rng) -> Self {
        let (facts, mut twin) = (self.public_facts().collect::<Vec<_>>(), self.clone());
        assert_eq!(facts.len(), self.hidden_moves().len());
        for _ in 0..1500 {
            let mut pieces = twin.layouts[seat].clone().into_bytes();
            let (one, other) = (random.usize(..pieces.len()), random.usize(..pieces.len()));
            pieces.swap(one, other);
            let swapped = String::from_utf8(pieces).unwrap();
            let Ok(swapped) = self.variant.game().setup.unwrap().check(&swapped) else {
                continue;
            };
            let kept = std::mem::replace(&mut twin.layouts[seat], swapped);
            if !twin.public_facts().eq(facts.iter().cloned()) {
                twin.layouts[seat] = kept;
            }
        }
        let pairs = self.layouts[seat].chars().zip(twin.layouts[seat].chars());
        assert!(pairs.filter(|(one, other)| one != other).count() >= 6);
        twin
    }
}

/// All that each reader has been given, by reader and channel.
type Transcripts = BTreeMap<String, Vec<String>>;

struct World {
    server: Server,
    duel: Duel,
    /// A guest and the admin.
    watchers: [Client; 2],
    /// The seat whose army differs.
    owner: usize,
    fetched: Transcripts,
}

impl World {
    fn new(variant: &str, owner: usize) -> Self {
        let mut server = Server::unstarted(&["--no-rate-limits"]);
        server
            .variables
            .push(("RUST_LOG".into(), "trace,mio=off".into()));
        server.restart();
        let clock = json!({"initial_ms": 3_600_000});
        let options = json!({"game": "junqi", "variant": variant, "lobby": "main", "clock": clock});
        let duel = Duel::seated([server.guest("Ola"), server.guest("Wei")], options);
        let mut watchers = [server.guest("Kibitzer"), server.admin()];
        for watcher in &mut watchers {
            watcher.ok(on("watch", &duel.id));
        }
        Self {
            server,
            duel,
            watchers,
            owner,
            fetched: Transcripts::new(),
        }
    }

    /// The owner, the opponent and the watchers.
    fn readers(&self) -> [(&'static str, &Client); 4] {
        let (seats, [guest, admin]) = (&self.duel.seats, &self.watchers);
        let (owner, opponent) = (&seats[self.owner], &seats[1 - self.owner]);
        [
            (OWNER, owner),
            ("opponent", opponent),
            ("spectator", guest),
            ("admin", admin),
        ]
    }

    /// Everyone asks all that they can think of.
    fn probe(&mut self) {
        let id = self.duel.id.clone();
        for seat in 0..2 {
            self.try_illegal_moves(seat);
            let bad_layout = json!({"type": "setup", "match": id, "layout": "F"});
            self.duel.seats[seat].request(bad_layout);
            self.duel.seats[seat].sync(&id);
        }
        for watcher in &mut self.watchers {
            watcher.sync(&id);
            watcher.request(json!({"type": "move", "match": id, "move": "a6-a7"}));
            watcher.settle();
        }
        let mut fetched = Vec::new();
        let tokens = self
            .readers()
            .map(|(name, reader)| (name, Some(reader.token())));
        for (reader, token) in tokens.into_iter().chain([("stranger", None)]) {
            for path in [
                format!("/api/matches/{id}"),
                format!("/api/matches/{id}?format=pdn"),
                format!(
                    "/api/players/{}/matches",
                    self.duel.seats[self.owner].name()
                ),
                "/api/account/export".into(),
            ] {
                let mut reply = self.server.get(&path, token);
                reply.headers.remove("date");
                let Reply {
                    status,
                    headers,
                    text,
                } = reply;
                fetched.push((
                    format!("{reader} by HTTP"),
                    format!("{status} {headers:?} {text}"),
                ));
            }
        }
        // These two count what is in flight, which is a matter of time.
        let metrics = self.server.get("/metrics", None).text;
        let settled = metrics
            .lines()
            .filter(|line| !line.contains("_tasks") && !line.contains("_queued_bytes"));
        fetched.push(("metrics".into(), settled.collect()));
        for (channel, text) in fetched {
            self.fetched.entry(channel).or_default().push(text);
        }
    }

    /// Tries each piece of either side towards a point that the seat cannot send it to.
    fn try_illegal_moves(&mut self, seat: usize) {
        let state = self.duel.state(seat).clone();
        let points = junqi_points(&text(&state["position"]));
        let mut random = Rng::with_seed(number(&state["step"]) as u64);
        for (index, (from, _)) in points
            .iter()
            .enumerate()
            .filter(|(_, point)| point.1 != '.')
        {
            let near = (index + [1, 5, 55, 59, random.usize(..60)][random.usize(..5)]) % 60;
            let tried = json!(format!("{from}-{}", points[near].0));
            if !state["legal"].as_array().unwrap().contains(&tried) {
                let step =
                    [json!(null), json!(null), json!(2), json!(3)][random.usize(..4)].clone();
                self.duel.seats[seat].request(
                    json!({"type": "move", "match": self.duel.id, "move": tried, "step": step}),
                );
            }
        }
    }

    fn transcripts(&mut self) -> Transcripts {
        self.probe();
        let overview =
            self.watchers[1].ok(json!({"type": "overview"}))["overview"]["tables"].to_string();
        // Its list of people is in no fixed order.
        self.watchers[1].frames.pop();
        let lobby = enter(&mut self.server.resume(&self.watchers[0]), "main").to_string();
        let logs = self.server.logs();
        let untimed = logs
            .lines()
            .map(|line| line.split_once(' ').unwrap().1.to_owned());
        let mut all = self.fetched.clone();
        all.extend([
            ("logs".into(), untimed.collect()),
            ("listings".into(), vec![overview, lobby]),
        ]);
        let mut random_texts = vec![
            self.duel.id.clone(),
            self.duel.code.clone(),
            self.server.address.to_string(),
            text(&self.duel.seats[0].welcome["push_key"]),
        ];
        random_texts.extend(SEATS.map(|seat| text(&self.duel.state(0)["commitments"][seat])));
        for (name, reader) in self.readers() {
            all.insert(format!("{name} by socket"), reader.frames.clone());
            random_texts.extend([reader.id(), reader.token()].map(String::from));
        }
        for text in all.values_mut().flatten() {
            *text = without_times(
                random_texts
                    .iter()
                    .fold(text.clone(), |text, random| text.replace(random, "*")),
            );
        }
        all
    }
}

/// Only a clock has numbers under `first` and `second`.
fn without_times(mut text: String) -> String {
    for field in ["first", "second", "in_ms", "created_at", "finished_at"] {
        let mark = format!("\"{field}\":");
        let parts = text
            .split(&mark)
            .enumerate()
            .map(|(index, part)| match index {
                0 => part,
                _ => part.trim_start_matches(|symbol: char| symbol.is_ascii_digit()),
            });
        text = parts.collect::<Vec<_>>().join(&mark);
    }
    text
}

/// Plays the script but for its last move, and then ends the match by `ending`.
fn play_out(script: &Script, owner: usize, ending: &str) -> Transcripts {
    let mut world = World::new(script.variant.name(), owner);
    let setup = |seat: usize| json!({"type": "setup", "layout": script.layouts[seat]});
    world.duel.act(owner, setup(owner));
    world.probe();
    world.duel.act(1 - owner, setup(1 - owner));
    for moves in script.hidden_moves().chunks(PROBE_EVERY) {
        world.probe();
        moves.iter().for_each(|chosen| world.duel.play(&[chosen]));
    }
    world.probe();
    let id = world.duel.id.clone();
    let mut host_page = world.server.resume(&world.watchers[1]);
    match ending {
        "abort_match" => host_page.ok(on(ending, &id)),
        _ => world.duel.seats[owner].ok(on(ending, &id)),
    };
    for seat in &mut world.duel.seats {
        seat.wait_state(&id, is_finished);
    }
    world.transcripts()
}

/// The channels that tell the twins apart, each with the first pair of texts that does.
fn differences(
    script: &Script,
    twin: &Script,
    owner: usize,
    ending: &str,
) -> BTreeMap<String, String> {
    let [one, other] = [script, twin].map(|script| play_out(script, owner, ending));
    assert_eq!(one.len(), 12);
    let differ = |(channel, texts): (&String, &Vec<String>)| {
        assert!(!texts.is_empty(), "{channel}");
        let both = |index| (texts.get(index), other[channel].get(index));
        let longer = texts.len().max(other[channel].len());
        let (one, other) = (0..longer).map(both).find(|(one, other)| one != other)?;
        Some((channel.clone(), format!("{one:.1500?}\n{other:.1500?}")))
    };
    one.iter().filter_map(differ).collect()
}

fn twins_look_alike(variant: &str, owner: usize, seed: u64) {
    let mut random = Rng::with_seed(seed);
    let script = Script::random(variant, &mut random);
    let fights = script.public_facts().filter(|fact| fact.0 != Some("moved"));
    assert!(fights.count() >= 15, "seed {seed} makes a dull game");
    let is_flag_shown = script.public_facts().any(|fact| !fact.1.is_empty());
    assert_eq!(is_flag_shown, variant == "chinese");
    let found = differences(
        &script,
        &script.twin(owner, &mut random),
        owner,
        "abort_match",
    );
    let (own, leaks): (Vec<_>, Vec<_>) = found
        .iter()
        .partition(|(channel, _)| channel.starts_with(OWNER));
    assert_eq!(own.len(), 2, "the owner must see their own army");
    assert!(leaks.is_empty(), "the twins differ: {leaks:#?}");
}

#[test]
fn classic_hides_the_first_army() {
    twins_look_alike("classic", 0, 1);
}

#[test]
fn classic_hides_the_second_army() {
    twins_look_alike("classic", 1, 2);
}

#[test]
fn chinese_hides_the_first_army() {
    twins_look_alike("chinese", 0, 3);
}

#[test]
fn chinese_hides_the_second_army() {
    twins_look_alike("chinese", 1, 4);
}

#[test]
fn the_comparison_notices_when_the_pieces_are_shown() {
    let mut random = Rng::with_seed(5);
    let mut script = Script::random("classic", &mut random);
    script.moves.truncate(10);
    let found = differences(&script, &script.twin(1, &mut random), 1, "resign");
    for reader in ["opponent", "spectator", "admin"] {
        for channel in ["socket", "HTTP"] {
            assert!(found.contains_key(&format!("{reader} by {channel}")));
        }
    }
    assert!(found.contains_key("stranger by HTTP"));
}
