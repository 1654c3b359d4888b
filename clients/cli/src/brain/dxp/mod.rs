//! Draughts engines that speak DamExchange, version 1. The client asks for each game.

mod link;

use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail, ensure};
use boardhall_engine::draughts::Board;
use boardhall_protocol::State;
use boardhall_sdk::{Decision, Turn};

use super::Spec;
use super::draughts::{Numbered, Replay, board_text};
use super::process::excerpt;
use link::Link;
pub use link::{CLIENT_PORT, ENGINE_PORT, wait_for_running_engines};

/// A minute for 999 moves is the fastest game that can be asked for.
pub const SHORTEST_THINKING: Duration = Duration::from_millis(60);
pub const LONGEST_CHAT_BYTES: usize = 126;
/// An engine ends the game when its moves are used up, so it gets at least this many.
const FEWEST_MOVES: f64 = 150.0;

/// What the sender of a GAMEEND says of itself.
#[derive(Clone, Copy, PartialEq)]
enum Ending {
    Unknown = 0,
    Lost = 1,
    Drawn = 2,
    Won = 3,
}

pub struct Engine {
    link: Link,
    /// While the engine has a game, the match's moves as far as it has followed them.
    known: Option<Vec<Numbered>>,
    ending: Ending,
}

impl Engine {
    pub fn start(spec: &Spec, shows_errors: bool) -> Result<Self> {
        let link = Link::open(spec, shows_errors)?;
        spec.chat
            .iter()
            .for_each(|text| link.send(&format!("C{text}")));
        Ok(Self {
            link,
            known: None,
            ending: Ending::Unknown,
        })
    }

    pub fn choose(&mut self, spec: &Spec, turn: &Turn) -> Result<Decision> {
        let mut replay = Replay::of(turn)?;
        let mut is_new_game = match (replay.moves.split_last(), &self.known) {
            (Some((last, earlier)), Some(known)) if earlier == known => {
                self.link.send(&write_move(last));
                false
            }
            _ => true,
        };
        let mut claims_draw = false;
        loop {
            if is_new_game {
                self.begin_game(replay.board(), thinking(spec, turn))?;
            }
            let message = self.link.receive("move", ['M', 'E'], || turn.is_over())?;
            let answered = || format!("{} answered `{}`", spec.name, excerpt(&message));
            if message.starts_with('M') {
                let said = read_move(&message).ok_or(anyhow!("it is no move"));
                let (played, text) = said
                    .and_then(|said| replay.find(&said))
                    .with_context(answered)?;
                replay.moves.push(played);
                self.known = Some(replay.moves);
                return Ok(Decision::play(text).accepting_draw(claims_draw));
            }
            let wants_no_more = message.get(2..3) == Some("1");
            self.end_game(wants_no_more);
            if message.starts_with("E1") {
                return Ok(Decision::resign());
            }
            // Only the server ends a match, so the engine is asked to play on in a new game.
            if is_new_game || wants_no_more {
                bail!(
                    "{}: it ends a game that is not over, and will not play on",
                    answered()
                );
            }
            (is_new_game, claims_draw) = (true, message.starts_with("E2"));
        }
    }

    /// The engine is the side to move.
    fn begin_game(&mut self, board: Board, thinking: Duration) -> Result<()> {
        self.end_game(false);
        let (position, (minutes, moves)) = (board_text(board, 'z'), time_control(thinking));
        let (name, colour) = ("Boardhall", &position[..1]);
        self.link.send(&format!(
            "R01{name:32}{colour}{minutes:03}{moves:03}B{position}"
        ));
        // To give up here would leave its answer for the next game.
        let answer = self
            .link
            .receive("answer to the game request", ['A'], || false)?;
        ensure!(
            answer.ends_with('0'),
            self.link
                .fault(&format!("refused the game with `{}`", excerpt(&answer)))
        );
        self.known = Some(Vec::new());
        Ok(())
    }

    fn end_game(&mut self, is_last: bool) {
        if self.known.take().is_some() || is_last {
            self.link
                .send(&format!("E{}{}", self.ending as u8, u8::from(is_last)));
        }
    }

    /// Notes the result, which the engine is told when it is dropped.
    pub fn hear_result(&mut self, state: &State) {
        self.ending = match &state.result {
            Some(result) if result.winner.is_some() && result.winner == state.you => Ending::Lost,
            Some(result) if result.winner.is_some() => Ending::Won,
            Some(result) if result.reason != "aborted" => Ending::Drawn,
            _ => Ending::Unknown,
        };
    }
}

impl Drop for Engine {
    fn drop(&mut self) {
        self.end_game(self.link.has_own_program());
    }
}

/// The engine shares out its time once and for all, and may spend several shares on one move.
fn thinking(spec: &Spec, turn: &Turn) -> Duration {
    let allowed = turn.time_budget().map(|budget| budget / 4);
    allowed
        .into_iter()
        .fold(spec.think.unwrap_or(Spec::USUAL_THINKING), Duration::min)
}

/// Whole minutes, and the number of moves that leaves this long for each.
fn time_control(thinking: Duration) -> (u16, u16) {
    let each = thinking.as_secs_f64() / 60.0;
    let minutes = (each * FEWEST_MOVES).ceil().clamp(1.0, 999.0);
    (
        minutes as u16,
        (minutes / each).round().clamp(FEWEST_MOVES, 999.0) as u16,
    )
}

/// Four digits of seconds spent, and then two each for the ends, the count of victims, and these.
fn write_move(Numbered { from, to, captured }: &Numbered) -> String {
    let victims: String = captured
        .iter()
        .map(|square| format!("{square:02}"))
        .collect();
    format!("M0000{from:02}{to:02}{:02}{victims}", captured.len())
}

fn read_move(message: &str) -> Option<Numbered> {
    let field = |index: usize| {
        message
            .get(5 + 2 * index..7 + 2 * index)?
            .parse::<u8>()
            .ok()
    };
    let captured: Option<Vec<u8>> = (3..3 + usize::from(field(2)?)).map(field).collect();
    Some(Numbered::new(field(0)?, field(1)?, captured?))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_time_for_each_move_becomes_minutes_and_moves_of_three_digits() {
        for (millis, control) in [
            (0, (1, 999)),
            (60, (1, 999)),
            (200, (1, 300)),
            (1000, (3, 180)),
            (10_000, (25, 150)),
            (86_400_000, (999, 150)),
        ] {
            assert_eq!(time_control(Duration::from_millis(millis)), control);
        }
    }

    #[test]
    fn a_move_is_read_only_if_it_is_whole() {
        let capture = Numbered::new(5, 25, [23, 12, 22]);
        assert_eq!(write_move(&capture), "M0000052503122223");
        assert_eq!(read_move("M0013052503231222"), Some(capture));
        for message in [
            "M",
            "M00003228",
            "M0000052503122",
            "M0000ab2800",
            "M000ééééé",
        ] {
            assert_eq!(read_move(message), None, "{message}");
        }
    }
}
