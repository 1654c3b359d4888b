//! A tree that is written reads back as itself, whatever people typed into it.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Cursor;

use boardhall_engine::record::{self, Ending, Note, Options, Record, Variation};
use boardhall_engine::{Game, Seat, Variant, Viewer};
use fastrand::Rng;

use crate::record::only;
use crate::record_notes::movetext;

/// What has a meaning in one format or another, and what is hard on an encoding.
#[rustfmt::skip]
const SCRAPS: &[&str] = &[
    "{", "}", "｛", "[", "]", "(", ")", "\"", "“", "\\", "\\\"]", "%", ";", "$3", "*", "?", " ", "\t",
    "\n", "\n\n", "\r\n", "\n%", "\n; ", "\0", "\u{1b}", "\u{85}", "\u{2028}", "\u{feff}", "\u{a0}",
    " 1-0 ", "\n1. 32-28 ", "\n=====\n", "\n[Event \"a\"]\n", "\n[DhtmlXQ]", "\nSTART{", "\n红方: ",
    "\nposition startpos", "Sanmill", "pychess", "good", "Żuk", "Иванов", "炮二平五", "１２", "😀", "👩‍👧",
    "[%cal Ga1b2,G32-28]", "[%csl Ga1]", "[%eval 0.3]",
];
const MARKS: [&str; 9] = ["!", "?", "!!", "??", "!?", "?!", "$7", "$14", "$255"];

fn any_text(random: &mut Rng) -> String {
    let scraps = 0..random.usize(..6);
    String::from_iter(scraps.map(|_| SCRAPS[random.usize(..SCRAPS.len())]))
}

/// A comment has no brace, no control character but line feed and tab, and no space at its ends.
fn as_comment(text: &str) -> String {
    let text = text.replace(|one: char| one.is_control() && !"\n\t".contains(one), "");
    let text = text.replace('{', "｛").replace('}', "｝");
    text.replace('\u{2028}', "\n").trim().to_owned()
}

/// A tag's value stays on its line.
fn as_tag(text: &str) -> String {
    text.replace(|one: char| one.is_control() || one == '\u{2028}', " ")
}

fn as_name(text: &str) -> Option<String> {
    Some(as_tag(text)).filter(|name| !["", "?"].contains(&name.trim()))
}

fn as_notes(notes: &mut BTreeMap<usize, Note>) {
    notes.retain(|_, note| {
        note.comment = as_comment(&note.comment);
        *note != Note::default()
    });
}

/// Without its past, a position is mostly not drawn.
fn legal_on(game: &Game) -> Vec<String> {
    let afresh = || Game::new(game.variant(), Some(&game.position(Viewer::Referee))).unwrap();
    match game.outcome() {
        Some(_) => afresh().legal(),
        None => game.legal(),
    }
}

/// Grows random trees, and remembers which hard cases they had.
struct Gardener {
    random: Rng,
    seen: BTreeSet<&'static str>,
}

impl Gardener {
    fn saw(&mut self, case: &'static str, is_so: bool) {
        self.seen.extend(is_so.then_some(case));
    }

    /// A position from anywhere in a random game, mostly late in it, where pieces can go to and fro.
    fn start(&mut self, variant: Variant) -> String {
        let (mut game, mut positions) = (Game::new(variant, None).unwrap(), Vec::new());
        while let Some(text) = self.random.choice(game.legal()) {
            game.play(&text).unwrap();
            positions.push(game.position(Viewer::Referee));
        }
        let earliest = positions.len() * self.random.usize(..4) / 4;
        positions.swap_remove(self.random.usize(earliest..positions.len()))
    }

    /// Mostly takes back the mover's last move, so that positions repeat.
    fn next_move(&mut self, game: &Game, line: &[String]) -> Option<String> {
        let own_last = line.iter().rev().nth(1).filter(|_| self.random.u8(..8) > 0);
        let back = own_last.and_then(|last| {
            let (from, to) = last.split_once('-').or(last.split_at_checked(2))?;
            game.canonical(&format!("{to}-{from}")).ok()
        });
        back.or_else(|| self.random.choice(legal_on(game)))
    }

    fn note(&mut self) -> Note {
        let (mut note, random) = (Note::default(), &mut self.random);
        note.comment = any_text(random);
        let marks = MARKS.into_iter().filter(|_| random.u8(..8) == 0);
        note.marks = marks.map(str::to_owned).collect();
        note.clock_ms = random.bool().then(|| random.u64(..400_000_000));
        note.spent_ms = random.bool().then(|| random.u64(..5000));
        note
    }

    /// Plays a line, and adds its variations in the order in which they are read.
    fn grow(&mut self, tree: &mut Record, line: Option<usize>, mut game: Game) -> Game {
        let (mut moves, mut notes) = (Vec::new(), BTreeMap::<usize, Note>::new());
        notes.entry(0).or_default().comment = any_text(&mut self.random);
        for index in 0..self.random.usize(line.map_or(0..40, |_| 1..6)) {
            let Some(text) = self.next_move(&game, &moves) else {
                break;
            };
            let can_fork = (index > 0 || line.is_none()) && !legal_on(&game).is_empty();
            while can_fork && self.random.u8(..6) == 0 {
                let mut side = Variation::default();
                (side.parent, side.index) = (line, index);
                tree.variations.push(side);
                self.saw("nested", line.is_some());
                self.grow(tree, Some(tree.variations.len() - 1), game.clone());
            }
            let is_drawn = game.outcome().is_some_and(|end| end.winner.is_none());
            self.saw("past a draw", is_drawn);
            self.saw("huff", text.starts_with("huff"));
            self.saw("demand", text == "demand");
            moves.push(game.play_on(&text).unwrap().text);
            notes.extend(self.random.bool().then(|| (index + 1, self.note())));
        }
        match line.map(|place| &mut tree.variations[place]) {
            Some(side) => (side.moves, side.notes) = (moves, notes),
            None => (tree.moves, tree.notes) = (moves, notes),
        }
        game
    }

    fn tree(&mut self, variant: Variant) -> Record {
        let mut tree = Record::new(variant);
        tree.start = (self.random.u8(..4) > 0).then(|| self.start(variant));
        let game = Game::new(variant, tree.start.as_deref()).unwrap();
        let turn = ["first starts", "second starts"][game.turn().index()];
        self.saw(turn, tree.start.is_some());
        let ruled = self.grow(&mut tree, None, game).outcome();
        let scores = ["1-0", "0-1", "1/2-1/2", "*"];
        tree.ending = match ruled {
            Some(end) => Some(Ending::new(end.winner, end.reason)),
            None => Ending::from_score(scores[self.random.usize(..4)]),
        };
        tree.players = Seat::BOTH.map(|_| Some(any_text(&mut self.random)));
        for name in ["Event", "Site", "Annotator"] {
            tree.tags.insert(name.into(), any_text(&mut self.random));
        }
        let side = ["first", "second"][self.random.usize(..2)];
        tree.tags.insert("Orientation".into(), side.into());
        tree
    }
}

/// As a list of games opens one of them.
fn opened_alone(file: &str) -> Record {
    let open = |text: &str, options: &Options| {
        let mut games = record::open(|| Cursor::new(text.to_owned()), options).unwrap();
        games.next().unwrap().unwrap()
    };
    let mut options = Options::default();
    let (text, reading) = open(file, &options).alone();
    options.reading = Some(reading);
    open(&text, &options).replay().unwrap()
}

#[test]
fn random_trees_read_back_in_every_variant() {
    for variant in Variant::all().filter(|variant| variant.game().file_format.is_some()) {
        let (random, seen) = (Rng::with_seed(7), BTreeSet::new());
        let mut gardener = Gardener { random, seen };
        for _ in 0..80 {
            let mut tree = gardener.tree(variant);
            let file = record::write(&tree).unwrap();
            let mut again = only(&file);
            assert_eq!(opened_alone(&file), again, "{file}");

            tree.players = tree.players.map(|name| as_name(&name?));
            (tree.tags.values_mut()).for_each(|value| *value = as_tag(value));
            as_notes(&mut tree.notes);
            (tree.variations.iter_mut()).for_each(|side| as_notes(&mut side.notes));
            again.tags.retain(|name, _| tree.tags.contains_key(name));
            assert_eq!(again, tree, "{file}");
        }
        let mut cases = BTreeSet::from(["first starts", "second starts", "nested", "past a draw"]);
        if format!("{variant:?}") == "draughts classic" {
            cases.extend(["huff", "demand"]);
        }
        assert_eq!(gardener.seen, cases, "{variant:?}");
    }
}

#[test]
fn drawings_stay_in_the_comment_and_times_leave_it() {
    let mut game = only("1. 32-28 *");
    let drawn = "[%cal Ga1b2,G32-28] so [%csl Ga1]";
    game.notes.entry(1).or_default().comment = format!("[%clk 0:01:00]{drawn}");
    let note = &only(record::write(&game).unwrap()).notes[&1];
    assert_eq!((&*note.comment, note.clock_ms), (drawn, Some(60_000)));
}

#[test]
fn a_variation_of_a_variations_first_move_reads_back_beside_it() {
    let mut game = only("1. 32-28 (1. 31-27) (1. 33-28) (1. 34-30) *");
    let flat = game.variations.clone();
    game.variations[1].parent = Some(0);
    assert_eq!(
        movetext(&game),
        "1. 32-28 (1. 31-27 (1. 33-28)) (1. 34-30) *"
    );
    assert_eq!(only(record::write(&game).unwrap()).variations, flat);
}

#[test]
fn what_could_not_be_read_again_is_not_written() {
    let game = only("1. 32-28 (1. 31-27) *");
    let (mut tagged, mut wordy, mut bushy) = (game.clone(), game.clone(), game);
    (tagged.tags).extend((0..192).map(|number| (format!("A{number}"), String::new())));
    assert_eq!(only(record::write(&tagged).unwrap()).tags.len(), 200);
    tagged.tags.insert("B".into(), String::new());
    // Each of these grows to three bytes.
    wordy.notes.entry(1).or_default().comment = "{".repeat(400_000);
    bushy.variations = vec![bushy.variations[0].clone(); 150_000];
    for (game, field) in [(tagged, "tags"), (wordy, "notes"), (bushy, "moves")] {
        let refusal = record::write(&game).unwrap_err();
        assert_eq!(refusal.params[0], ("field", field.into()));
    }
}
