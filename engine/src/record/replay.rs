//! Finds out which readings of a written game are legal throughout, and makes a record of one.

use std::fmt;

use super::dialects::{self, Candidates, Names, Reading};
use super::line::{self, Branch, Choice, Effort, Player};
use super::raw::RawGame;
use super::score::{self, ABORTED, RECORDED};
use super::{BadGame, Ending, OtherReading, Record, variations};
use crate::typed_text::excerpt;
use crate::{Game, Refusal, Viewer};

const MOST_OTHER_READINGS: usize = 8;
/// A rare reading of a faulty game is believed only if it gets so many moves further.
const LEAD_OF_USUAL: usize = 4;

/// What to choose where a game leaves a choice. As text it is a list such as
/// `english,international,black-to-move,12:10x17x26`.
#[derive(Clone, Debug, Default)]
pub(super) struct Wishes {
    /// If any of these is legal, the others do not count.
    readings: Vec<&'static str>,
    choices: Vec<Choice>,
}

impl Wishes {
    pub fn for_readings(readings: Vec<&'static str>) -> Self {
        let choices = Vec::new();
        Self { readings, choices }
    }

    pub fn read(text: &str) -> Result<Self, Refusal> {
        const MOST: usize = 64;
        let mut wishes = Self::default();
        let words = text.split(',').map(str::trim).take(MOST);
        for word in words.filter(|word| !word.is_empty()) {
            let word = word.to_ascii_lowercase();
            let of_move = word.split_once(':').and_then(|(ply, text)| {
                let index = ply.parse::<usize>().ok()?.checked_sub(1)?;
                Some(Choice::Move(index, text.to_owned()))
            });
            let turn = dialects::TURNS.into_iter().find(|turn| *turn == word);
            let name = dialects::NAMES.into_iter().find(|name| *name == word);
            match (name, of_move.or(turn.map(Choice::Turn))) {
                (Some(name), _) => wishes.readings.push(name),
                (_, Some(choice)) => wishes.choices.push(choice),
                _ => {
                    let known = [&dialects::NAMES[..], &dialects::TURNS].concat().join(", ");
                    let word = excerpt(&word);
                    let message =
                        format!("there is no reading \"{word}\"; choose from {known}, or PLY:MOVE");
                    return Err(Refusal::new("unknown_reading", message));
                }
            }
        }
        Ok(wishes)
    }

    fn rank(&self, reading: Reading) -> Option<usize> {
        (self.readings.iter()).position(|name| *name == reading.name())
    }
}

impl fmt::Display for Wishes {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let choices = self.choices.iter().map(|choice| match choice {
            Choice::Turn(turn) => (*turn).to_owned(),
            Choice::Move(index, text) => format!("{}:{text}", index + 1),
        });
        let readings = self.readings.iter().map(|name| (*name).to_owned());
        formatter.write_str(&Vec::from_iter(readings.chain(choices)).join(","))
    }
}

pub(super) fn legal_readings(raw: &RawGame, candidates: &Candidates, effort: &mut Effort) -> Names {
    let readings = candidates.readings.iter().copied();
    let legal = readings.filter(|&reading| play(raw, reading, &[], effort).is_ok());
    Names::of(legal.map(Reading::name))
}

pub(super) fn replay(
    raw: &RawGame,
    candidates: &Candidates,
    wishes: &Wishes,
) -> Result<Record, Box<BadGame>> {
    let mut readings = candidates.readings.clone();
    readings.sort_by_key(|&reading| wishes.rank(reading).unwrap_or(usize::MAX));
    let guessing = (readings.iter()).any(|one| one.variant != readings[0].variant);
    let mut effort = Effort::default();
    let (mut legal, mut faults) = (Vec::<(Reading, Vec<Branch>)>::new(), Vec::new());
    for reading in readings {
        let is_outranked = legal.first().is_some_and(|&(best, _)| {
            wishes.rank(best).is_some() && wishes.rank(reading).is_none()
                || best.is_usual && !reading.is_usual
        });
        if is_outranked || legal.iter().any(|(one, _)| one.name() == reading.name()) {
            continue;
        }
        match play(raw, reading, &wishes.choices, &mut effort) {
            Ok(branches) => legal.push((reading, branches)),
            Err(fault) if effort.is_spent() => return Err(fault),
            Err(mut fault) => {
                fault.guessed = guessing.then_some(reading.variant);
                // A problem book's misprint must not pass for a position on the larger board.
                let is_agreed =
                    wishes.rank(reading) == Some(0) && candidates.hint.has(reading.name());
                if is_agreed
                    && fault
                        .cause
                        .params
                        .contains(&("cause", "uncrowned_man".into()))
                {
                    return Err(fault);
                }
                faults.push((reading, fault));
            }
        }
    }
    if legal.is_empty() {
        return Err(likeliest(faults));
    }

    let other_readings = other_readings(&legal);
    let (reading, mut branches) = legal.swap_remove(0);
    let Branch {
        start, game, moves, ..
    } = branches.swap_remove(0);
    let mut record = Record {
        variant_guessed: guessing && reading.variant.game().variants.len() > 1,
        players: dialects::players(raw, reading).map(|name| name.map(str::to_owned)),
        start,
        moves,
        ending: ending(raw, &game),
        tags: raw.tags.iter().cloned().collect(),
        other_readings,
        ..Record::new(reading.variant)
    };
    let player = Player {
        reading,
        wished: &[],
        effort: &mut effort,
    };
    variations::annotate(&mut record, raw, player).map_err(|cause| raw.bad(raw.at, cause))?;
    Ok(record)
}

/// The ways in which one reading gets through the main line. There is at least one.
fn play(
    raw: &RawGame,
    reading: Reading,
    wished: &[Choice],
    effort: &mut Effort,
) -> Result<Vec<Branch>, Box<BadGame>> {
    let mut branches = starts(raw, reading, effort).map_err(|cause| raw.bad(raw.at, cause))?;
    branches.sort_by_key(|branch| !branch.choices.iter().any(|one| wished.contains(one)));
    let mut player = Player {
        reading,
        wished,
        effort,
    };
    let steps = line::steps(raw.main_line(), reading);
    let Err((index, cause)) = player.follow(&mut branches, &steps) else {
        return Ok(branches);
    };
    let mut fault = raw.bad(raw.main_line()[steps[index].written.start].at, cause);
    fault.bad_move = Some((index, excerpt(&steps[index].text)));
    Err(fault)
}

fn starts(raw: &RawGame, reading: Reading, effort: &mut Effort) -> Result<Vec<Branch>, Refusal> {
    let normal = Game::new(reading.variant, None)?;
    effort.spend(&normal)?;
    let Some(written) = raw.tag("fen") else {
        return Ok(vec![Branch::new(normal)]);
    };
    let normal = normal.position(Viewer::Referee);
    let start = |(position, turn): (String, Option<&'static str>)| {
        let mut branch = Branch::new(Game::new(reading.variant, Some(&position))?);
        branch.start = Some(branch.game.position(Viewer::Referee)).filter(|at| *at != normal);
        branch.choices.extend(turn.map(Choice::Turn));
        Ok(branch)
    };
    let positions = dialects::positions(reading, written)?;
    positions.into_iter().map(start).collect()
}

/// The first of the readings that got furthest.
fn likeliest(faults: Vec<(Reading, Box<BadGame>)>) -> Box<BadGame> {
    let progress = |(reading, fault): &(Reading, Box<BadGame>)| {
        let foreign = ["unreadable_move", "not_a_square", "no_such_point"];
        let lead = usize::from(reading.is_usual) * LEAD_OF_USUAL;
        let played = fault.bad_move.as_ref().map_or(0, |(index, _)| index + 1);
        (played + lead, !foreign.contains(&fault.cause.reason))
    };
    let likeliest = faults.into_iter().rev().max_by_key(progress);
    likeliest.expect("every game has a reading").1
}

/// All but the first branch of the first reading, each by the first thing in which it differs.
fn other_readings(legal: &[(Reading, Vec<Branch>)]) -> Vec<OtherReading> {
    let (chosen, branches) = &legal[0];
    let names = || legal.iter().map(|(reading, _)| reading.name());
    let mut others = Vec::new();
    for (reading, _) in &legal[1..] {
        let rest = names().filter(|name| *name != reading.name());
        let wishes = Wishes::for_readings([reading.name()].into_iter().chain(rest).collect());
        others.push(OtherReading {
            reading: wishes.to_string(),
            about: match reading.variant == chosen.variant {
                true => "ranks",
                false => "variant",
            },
            variant: reading.variant,
            other_move: None,
        });
    }
    let mut forks: Vec<&Choice> = Vec::new();
    for branch in &branches[1..] {
        let mut pairs = branch.choices.iter().zip(&branches[0].choices);
        let fork = pairs.find(|(own, taken)| own != taken).map(|(own, _)| own);
        let Some(fork) = fork.filter(|fork| !forks.contains(fork)) else {
            continue;
        };
        forks.push(fork);
        let (about, other_move) = match fork {
            Choice::Turn(_) => ("turn", None),
            Choice::Move(index, text) => ("move", Some((*index, text.clone()))),
        };
        let mut wishes = Wishes::for_readings(names().collect());
        wishes.choices.clone_from(&branch.choices);
        others.push(OtherReading {
            reading: wishes.to_string(),
            about,
            variant: chosen.variant,
            other_move,
        });
    }
    others.truncate(MOST_OTHER_READINGS);
    others
}

/// A side with no move has lost, whatever the file says. Other endings differ between
/// federations, so there the file's score stands.
fn ending(raw: &RawGame, game: &Game) -> Option<Ending> {
    let is_reason = |text: &&str| {
        text.len() <= 32 && text.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'_'))
    };
    let reason = raw.tag("ending").filter(is_reason);
    let written = raw
        .tag("result")
        .and_then(score::of_tag)
        .or_else(|| score::read(raw.closing.as_deref()?));
    let ruled = game
        .outcome()
        .map(|outcome| Ending::new(outcome.winner, outcome.reason));
    match (written, ruled) {
        (Some(written), Some(ruled)) if written.winner == ruled.winner || game.perft(1) == 0 => {
            Some(ruled)
        }
        (Some(written), _) if written.reason == RECORDED => {
            Some(Ending::new(written.winner, reason.unwrap_or(RECORDED)))
        }
        (None, None) if reason == Some(ABORTED) => Some(Ending::new(None, ABORTED)),
        (written, ruled) => written.or(ruled),
    }
}
