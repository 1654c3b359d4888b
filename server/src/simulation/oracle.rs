//! What each viewer should see, worked out from the stored lines with the engine alone.

use std::collections::HashMap;

use boardhall_engine::{Action, Game, Seat, Variant, Viewer};
use boardhall_protocol::{State, Status};

use super::Tally;
use super::disk::Disk;
use crate::domain::wire::{self, engine_seat};
use crate::store::sql;

#[derive(Default)]
pub struct Oracle(HashMap<String, Story>);

struct Story {
    key: i64,
    variant: Variant,
    increments: [u64; 2],
    /// For a clock by the move.
    refills: [Option<u64>; 2],
    move_limit: u64,
    /// By revision.
    moments: Vec<Moment>,
}

#[derive(Clone)]
struct Moment {
    /// Each seat's layout and salt.
    secrets: [Option<[String; 2]>; 2],
    game: Option<Game>,
    moves: Vec<String>,
    has_moved: [bool; 2],
    left: [u64; 2],
    left_for_move: [u64; 2],
    left_at_lapse: u64,
    turn_began: u64,
    /// From when and until when the clock is held.
    hold: Option<[u64; 2]>,
    holds: u64,
    gifts: u64,
    took_back: u64,
    ending: Option<String>,
}

impl Oracle {
    /// Reads whatever the store has gained.
    fn story(&mut self, disk: &Disk, id: &str) -> &Story {
        let story = self
            .0
            .entry(id.to_owned())
            .or_insert_with(|| Story::begin(disk, id));
        let newer = "SELECT at, event FROM events WHERE match_key = ?1 AND rev >= ?2 ORDER BY rev";
        for mut row in disk.peek(&sql!(newer, story.key, story.moments.len())) {
            let next = story.after(row.take().unwrap(), &row.take::<String>().unwrap());
            story.moments.push(next);
        }
        story
    }

    pub fn has_ended(&mut self, disk: &Disk, id: &str) -> bool {
        self.story(disk, id).now().ending.is_some()
    }

    pub fn rev(&mut self, disk: &Disk, id: &str) -> u64 {
        self.story(disk, id).moments.len() as u64 - 1
    }

    pub fn check(&mut self, disk: &Disk, state: &State, frame: &str, you: Option<Seat>) {
        let story = self.story(disk, &state.match_id);
        let moment = story
            .moments
            .get(state.rev as usize)
            .expect("shown before it was stored");
        assert_eq!(state.you.map(engine_seat), you);
        assert_eq!(
            state.result.as_ref().map(|result| &result.reason),
            moment.ending.as_ref()
        );
        let history = state.history.iter().flatten();
        assert!(state.history.is_none() || history.clone().map(|ply| &ply.text).eq(&moment.moves));
        assert_eq!(
            state.last.as_ref().map(|last| &last.text),
            moment.moves.last()
        );

        let is_revealed = moment
            .ending
            .as_ref()
            .is_some_and(|reason| reason != "aborted");
        if story.variant.game().hidden_pieces && !is_revealed {
            let boards = history
                .filter_map(|ply| ply.position.as_ref())
                .chain(&state.start)
                .chain([&state.position]);
            let boards = Vec::from_iter(boards.filter_map(|position| position.split(' ').next()));
            for enemy in Seat::BOTH.into_iter().filter(|&seat| Some(seat) != you) {
                let is_theirs = |piece: char| {
                    piece.is_alphabetic() && piece.is_uppercase() == (enemy == Seat::First)
                };
                let open = if story.variant.name() == "chinese" {
                    "XxFf"
                } else {
                    "Xx"
                };
                let mut pieces = boards
                    .iter()
                    .flat_map(|board| board.chars())
                    .filter(|&piece| is_theirs(piece));
                assert!(
                    pieces.all(|piece| open.contains(piece)),
                    "a hidden piece leaked: {frame}"
                );
                let mut secrets = moment.secrets[enemy.index()].iter().flatten();
                assert!(
                    !secrets.any(|secret| frame.contains(secret)),
                    "a hidden piece leaked: {frame}"
                );
            }
        }

        let Some(game) = &moment.game else {
            return;
        };
        let viewer = if is_revealed {
            Viewer::Referee
        } else {
            you.map_or(Viewer::Spectator, Viewer::Player)
        };
        assert_eq!(state.position, game.position(viewer));
        let is_to_move = state.status == Status::Playing && you == Some(game.turn());
        assert_eq!(
            state.legal,
            if is_to_move { game.legal() } else { Vec::new() }
        );
        let clock = state.clock.as_ref().expect("a clock");
        for (seat, shown) in Seat::BOTH.into_iter().zip([clock.first, clock.second]) {
            let left = moment.until_flag(seat);
            let runs = moment.running() == Some(seat);
            assert_eq!(
                clock.running.map(engine_seat) == Some(seat),
                runs && moment.hold.is_none()
            );
            assert!(
                shown == left || (runs && shown < left),
                "the clock should show {left}: {frame}"
            );
            let whole = state
                .game_clock
                .map_or(shown, |clock| *clock.get(wire::seat(seat)));
            let beyond_the_limit = moment.left[seat.index()] - left;
            assert!(
                whole == shown + beyond_the_limit || (shown == 0 && whole < beyond_the_limit),
                "the game's clock is wrong: {frame}"
            );
        }
    }

    pub fn count(&self, tally: &mut Tally) {
        for end in self.0.values().map(Story::now) {
            tally.matches += 1;
            tally.moves += end.moves.len() as u64;
            tally.holds += end.holds;
            tally.gifts += end.gifts;
            tally.takebacks += end.took_back;
            tally.timeouts += u64::from(end.ending.as_deref() == Some("timeout"));
        }
    }
}

impl Story {
    fn begin(disk: &Disk, id: &str) -> Self {
        let query = "SELECT key, game, variant, move_limit_ms, creator_initial_ms, creator_increment_ms, creator_per_move_ms,
                     initial_ms, increment_ms, per_move_ms
                     FROM matches WHERE id = ?1";
        let mut row = disk
            .peek(&sql!(query, id))
            .pop()
            .expect("shown before it was stored");
        let key = row.take().unwrap();
        let variant = Variant::find(
            &row.take::<String>().unwrap(),
            &row.take::<String>().unwrap(),
        )
        .unwrap();
        let mut next = || row.take::<Option<u64>>().unwrap();
        let move_limit = next().unwrap_or(u64::MAX / 2);
        let [own, usual] = [(); 2].map(|()| (next(), next(), next()));
        // The creator always sits first.
        let clocks = [
            if own == (None, None, None) {
                usual
            } else {
                own
            },
            usual,
        ];
        let start = Moment {
            secrets: [None, None],
            game: Game::new(variant, None).ok(),
            moves: Vec::new(),
            has_moved: [false; 2],
            left: clocks.map(|(initial, _, per_move)| initial.or(per_move).unwrap()),
            left_for_move: [move_limit; 2],
            left_at_lapse: 0,
            turn_began: 0,
            hold: None,
            holds: 0,
            gifts: 0,
            took_back: 0,
            ending: None,
        };
        Self {
            key,
            variant,
            increments: clocks.map(|clock| clock.1.unwrap_or(0)),
            refills: clocks.map(|clock| clock.2),
            move_limit,
            moments: vec![start],
        }
    }

    fn now(&self) -> &Moment {
        self.moments.last().unwrap()
    }

    fn after(&self, at: u64, line: &str) -> Moment {
        let mut next = self.now().clone();
        let words = Vec::from_iter(line.split(' '));
        let number = |index: usize| words[index].parse::<u64>().unwrap();
        match words[0] {
            "held" | "excused" => next.end_hold(number(1)),
            "moved" | "took_back" | "ended" | "resumed" => next.end_hold(at),
            _ => {}
        }
        let (running, thought) = (next.running(), at.saturating_sub(next.turn_began));
        if let (Some(seat), "moved" | "took_back" | "ended") = (running, words[0]) {
            let left = next.until_flag(seat);
            assert!(
                words[0] != "moved" || thought <= left,
                "a move came after the flag fell"
            );
            assert!(
                !line.contains("timeout") || thought >= left,
                "flagged with time left"
            );
            for times in [&mut next.left, &mut next.left_for_move] {
                times[seat.index()] = times[seat.index()].saturating_sub(thought);
            }
        }
        match words[..] {
            ["set_up", seat, _, salt, layout] => {
                next.secrets[usize::from(seat == "second")] = Some([layout.into(), salt.into()]);
                if let [Some([first, _]), Some([second, _])] = &next.secrets {
                    let setup = self.variant.game().setup.unwrap();
                    let position = setup
                        .position([Some(first), Some(second)], Viewer::Referee)
                        .unwrap();
                    next.game = Some(Game::new(self.variant, Some(&position)).unwrap());
                }
            }
            ["moved", _, text] => {
                assert!(next.ending.is_none());
                let played = next
                    .game
                    .as_mut()
                    .unwrap()
                    .play(text)
                    .expect("an illegal move was stored");
                if running.is_some() {
                    self.credit(&mut next, played.seat, played.effects.action);
                } else {
                    next.left_at_lapse = next.left[played.seat.index()];
                }
                next.has_moved[played.seat.index()] |= played.effects.action == Action::Move;
                next.moves.push(played.text);
                next.turn_began = at;
            }
            ["took_back", plies] => {
                next.moves
                    .truncate(next.moves.len() - plies.parse::<usize>().unwrap());
                let mut game = Game::new(self.variant, None).unwrap();
                next.moves
                    .iter()
                    .for_each(|text| drop(game.play(text).unwrap()));
                let granter = game.turn().other().index();
                next.left[granter] = self.refills[granter].unwrap_or(next.left[granter]);
                next.left_for_move[granter] = self.move_limit;
                (next.game, next.turn_began) = (Some(game), at);
                next.took_back += 1;
            }
            ["gave_time", to, _] => {
                let to = usize::from(to == "second");
                next.left[to] += number(2);
                next.left_for_move[to] += number(2);
                if next.game.as_ref().unwrap().turn().index() != to {
                    next.left_at_lapse += number(2);
                }
                next.gifts += 1;
            }
            ["held", ..] => (next.hold, next.holds) = (Some([1, 2].map(number)), next.holds + 1),
            ["excused", _] => next.turn_began += at.saturating_sub(number(1).max(next.turn_began)),
            ["ended", _, reason, _] => assert!(next.ending.replace(reason.into()).is_none()),
            _ => {}
        }
        next
    }

    fn credit(&self, moment: &mut Moment, mover: Seat, action: Action) {
        let (own, refill) = (moment.left[mover.index()], self.refills[mover.index()]);
        if action != Action::Interlude {
            moment.left_for_move[mover.index()] = self.move_limit;
        }
        moment.left[mover.index()] = match action {
            Action::Interlude => own,
            Action::Recall => {
                moment.left[mover.other().index()] = moment.left_at_lapse;
                refill.unwrap_or(own)
            }
            _ => {
                moment.left_at_lapse = own;
                refill.unwrap_or(own + self.increments[mover.index()])
            }
        };
    }
}

impl Moment {
    fn until_flag(&self, seat: Seat) -> u64 {
        self.left[seat.index()].min(self.left_for_move[seat.index()])
    }

    fn end_hold(&mut self, at: u64) {
        if let Some([from, until]) = self.hold.take() {
            self.turn_began += at.min(until).saturating_sub(from.max(self.turn_began));
        }
    }

    fn running(&self) -> Option<Seat> {
        let runs = self.has_moved == [true; 2] && self.ending.is_none();
        self.game.as_ref().filter(|_| runs).map(Game::turn)
    }
}
