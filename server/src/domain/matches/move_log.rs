//! Every move ever played, so that a resend is known even after a takeback. Checkpoints keep any
//! recent position a short replay away, however long the match is.

use boardhall_engine::{Game, Seat};
use compact_str::CompactString;

pub const PLIES_PER_CHECKPOINT: u32 = 64;
/// Only a line that was taken back far can need more.
const LONGEST_REPLAY: usize = 2 * PLIES_PER_CHECKPOINT as usize;

/// A move's place in the log. `None` stands for the first position.
pub type Entry = Option<u32>;

pub struct Logged {
    pub text: CompactString,
    pub seat: Seat,
    /// The step that it answered.
    step: u32,
    /// The move after which it was played.
    pub after: Entry,
}

struct Checkpoint {
    entry: u32,
    plies: u32,
    game: Game,
}

#[derive(Default)]
pub struct MoveLog {
    moves: Vec<Logged>,
    /// The latest move that stands.
    latest: Entry,
    plies: u32,
    /// Of standing moves, the oldest first.
    checkpoints: Vec<Checkpoint>,
}

impl MoveLog {
    /// How many moves stand.
    pub fn plies(&self) -> u32 {
        self.plies
    }

    pub fn latest(&self) -> Option<&Logged> {
        self.back_from(self.latest).next().map(|(_, logged)| logged)
    }

    /// The standing moves with their places in the log, the latest first.
    pub fn standing(&self) -> impl Iterator<Item = (u32, &Logged)> {
        self.back_from(self.latest)
    }

    fn back_from(&self, entry: Entry) -> impl Iterator<Item = (u32, &Logged)> {
        let at = |entry: Entry| entry.map(|index| (index, &self.moves[index as usize]));
        std::iter::successors(at(entry), move |(_, logged)| at(logged.after))
    }

    pub fn played_at(&self, step: u64) -> Option<&Logged> {
        let found = self
            .moves
            .binary_search_by_key(&step, |logged| logged.step.into());
        found.ok().map(|index| &self.moves[index])
    }

    /// `game` is as the move left it, unless the rules refuse the move.
    pub fn push(&mut self, text: CompactString, seat: Seat, step: u64, game: Option<&Game>) {
        let (entry, step) = (self.moves.len() as u32, step as u32);
        let after = self.latest.replace(entry);
        self.moves.push(Logged {
            text,
            seat,
            step,
            after,
        });
        self.plies += 1;
        if let Some(game) = game.filter(|_| self.plies.is_multiple_of(PLIES_PER_CHECKPOINT)) {
            self.keep(entry, self.plies, game);
        }
    }

    /// Gives who made the earliest of the moves that it takes back.
    pub fn take_back(&mut self, plies: usize) -> Option<Seat> {
        let (count, (_, earliest)) = (1..).zip(self.standing().take(plies)).last()?;
        let (seat, latest) = (earliest.seat, earliest.after);
        (self.latest, self.plies) = (latest, self.plies - count);
        self.checkpoints.retain(|kept| kept.plies <= self.plies);
        Some(seat)
    }

    /// The game before the latest move. It is kept, since the next takeback may well end here too.
    pub fn game_before_latest(&mut self, opening: impl FnOnce() -> Option<Game>) -> Option<Game> {
        let before = self.latest().and_then(|latest| latest.after);
        let game = self.game_after(before, opening)?;
        self.checkpoints
            .retain(|kept| kept.plies.is_multiple_of(PLIES_PER_CHECKPOINT));
        if let Some(entry) =
            before.filter(|_| !(self.plies - 1).is_multiple_of(PLIES_PER_CHECKPOINT))
        {
            self.keep(entry, self.plies - 1, &game);
        }
        Some(game)
    }

    fn keep(&mut self, entry: u32, plies: u32, game: &Game) {
        let place = self.checkpoints.partition_point(|kept| kept.entry < entry);
        let game = game.clone();
        self.checkpoints
            .insert(place, Checkpoint { entry, plies, game });
    }

    /// None if the rules refuse a move on the way, or the way is too long.
    pub fn game_after(&self, entry: Entry, opening: impl FnOnce() -> Option<Game>) -> Option<Game> {
        let (mut kept, mut replay) = (None, Vec::new());
        for (index, logged) in self.back_from(entry) {
            let found = self
                .checkpoints
                .binary_search_by_key(&index, |kept| kept.entry);
            if let Ok(place) = found {
                kept = Some(self.checkpoints[place].game.clone());
                break;
            }
            if replay.len() == LONGEST_REPLAY {
                return None;
            }
            replay.push(&logged.text);
        }
        let mut game = kept.or_else(opening)?;
        for text in replay.into_iter().rev() {
            game.play_on(text).ok()?;
        }
        Some(game)
    }
}
