//! Many games of one variant, stepped together.

use fastrand::Rng;

use super::army::{Army, deal, setup_of};
use super::encoding::{Encoding, Legal, Step};
use super::table::{Encoded, InPlay, Table};
use crate::{Game, Refusal, Seat, Variant};

/// Games that each take one action at a time, and start anew when they end.
pub struct Batch {
    encoding: &'static Encoding,
    games: Box<dyn Games>,
    /// For each game.
    legal: Vec<Legal>,
    /// Apart from the opener's, so that asking for random actions changes no layout.
    dice: Rng,
}

/// A row for each game, one after another.
pub struct Rows {
    /// The planes of the seat to move.
    pub observations: Vec<u8>,
    /// Its legal actions.
    pub masks: Vec<bool>,
    /// Its [`Seat::index`].
    pub turns: Vec<i8>,
    /// For the seat that took the last action: 1 if the game ended in its win, -1 in its loss.
    pub rewards: Vec<f32>,
    /// Whether the last action ended a game, so that the row now shows a new one.
    pub done: Vec<bool>,
}

impl Batch {
    /// The most games in one batch.
    pub const LARGEST: usize = 1 << 18;

    /// Gives the batch and its first rows. With `setup`, the players arrange their pieces by
    /// actions. Otherwise `seed` draws any layouts.
    pub fn new(
        variant: Variant,
        size: usize,
        seed: u64,
        setup: bool,
    ) -> Result<(Self, Rows), Refusal> {
        if !(1..=Self::LARGEST).contains(&size) {
            let message = format!("a batch's size is from 1 to {}", Self::LARGEST);
            return Err(Refusal::new("batch_size", message));
        }
        let start = match (setup, variant.game().setup) {
            (true, _) => setup_of(variant).map(|_| Start::Arranged)?,
            (false, Some(_)) => Start::Dealt,
            (false, None) => Start::Fixed(Game::new(variant, None)?),
        };
        let (encoding, mut dice) = (Encoding::of(variant)?, Rng::with_seed(seed));
        let opener = Opener {
            variant,
            start,
            random: dice.fork(),
        };
        let mut batch = Self {
            encoding,
            games: (encoding.open_batch)(opener, size),
            legal: vec![Legal::none(encoding); size],
            dice,
        };
        let rows = batch.advance(&[]);
        Ok((batch, rows))
    }

    /// How its actions and planes are laid out.
    pub fn encoding(&self) -> &'static Encoding {
        self.encoding
    }

    /// The number of games.
    pub fn size(&self) -> usize {
        self.legal.len()
    }

    /// For each game, one of its legal actions, each as likely as any other.
    pub fn random_actions(&mut self) -> Vec<i64> {
        let choose = |Legal { actions, .. }: &Legal| actions[self.dice.usize(..actions.len())];
        self.legal.iter().map(choose).map(i64::from).collect()
    }

    /// Takes an action in each game. If any is refused, no game changes.
    pub fn step(&mut self, actions: &[i64]) -> Result<Rows, Refusal> {
        if actions.len() != self.size() {
            let (games, given) = (self.size(), actions.len());
            let message = format!("{games} games need as many actions, not {given}");
            return Err(Refusal::new("action_count", message));
        }
        let mut steps = Vec::with_capacity(actions.len());
        for (index, (legal, &action)) in self.legal.iter().zip(actions).enumerate() {
            let in_game = |why: Refusal| Refusal::new(why.reason, format!("game {index}: {why}"));
            steps.push(legal.check(action).map_err(in_game)?);
        }
        Ok(self.advance(&steps))
    }

    fn advance(&mut self, steps: &[Step]) -> Rows {
        let (size, encoding) = (self.size(), self.encoding);
        let mut rows = Rows {
            observations: Vec::with_capacity(size * encoding.shape().iter().product::<usize>()),
            masks: Vec::with_capacity(size * encoding.action_count()),
            turns: Vec::with_capacity(size),
            rewards: Vec::with_capacity(size),
            done: Vec::with_capacity(size),
        };
        self.games.advance(steps, &mut self.legal, &mut rows);
        rows
    }
}

/// [`Slots`] with the game's type erased.
pub(super) trait Games: Send + Sync {
    /// Takes each game's step, if there are any, and then lists its actions and adds its row.
    fn advance(&mut self, steps: &[Step], legal: &mut [Legal], rows: &mut Rows);
}

pub(super) struct Slots<R: Encoded> {
    opener: Opener,
    stages: Vec<Stage<R>>,
}

enum Stage<R: Encoded> {
    /// With the first seat's layout, once it is the second's turn.
    Arming(Army, Option<String>),
    Playing(InPlay<R>),
}

pub(super) struct Opener {
    variant: Variant,
    start: Start,
    random: Rng,
}

enum Start {
    Fixed(Game),
    Dealt,
    Arranged,
}

impl<R: Encoded> Slots<R> {
    pub fn new(mut opener: Opener, size: usize) -> Self {
        let stages = (0..size).map(|_| opener.open()).collect();
        Self { opener, stages }
    }
}

impl<R: Encoded> Games for Slots<R> {
    fn advance(&mut self, steps: &[Step], legal: &mut [Legal], rows: &mut Rows) {
        for (index, (stage, legal)) in self.stages.iter_mut().zip(legal).enumerate() {
            let (actor, mut ending) = (stage.turn(), None);
            legal.actions.clear();
            match (&mut *stage, steps.get(index)) {
                (Stage::Playing(table), Some(&step)) => ending = table.play(step, legal),
                (_, Some(&step)) => stage.arm(step, &mut self.opener),
                (_, None) => {}
            }
            if ending.is_some() {
                *stage = self.opener.open();
                legal.actions.clear();
            }
            if legal.actions.is_empty() {
                stage.list(legal);
            }
            rows.done.push(ending.is_some());
            rows.rewards.push(match ending.and_then(|end| end.winner) {
                Some(winner) if winner == actor => 1.0,
                Some(_) => -1.0,
                None => 0.0,
            });

            let planes = &mut legal.encoding.append_planes(&mut rows.observations);
            match &*stage {
                Stage::Arming(army, _) => army.draw(planes),
                Stage::Playing(table) => table.draw(table.turn(), planes),
            }
            legal.append_mask(&mut rows.masks);
            rows.turns.push(stage.turn().index() as i8);
        }
    }
}

impl Opener {
    fn open<R: Encoded>(&mut self) -> Stage<R> {
        match &self.start {
            Start::Fixed(game) => Stage::Playing(InPlay::new(game)),
            Start::Dealt => self.deal([None, None]),
            Start::Arranged => Stage::Arming(Army::default(), None),
        }
    }

    /// The front row holds only soldiers, so the game has a first move.
    fn deal<R: Encoded>(&mut self, layouts: [Option<&str>; 2]) -> Stage<R> {
        let start = deal(self.variant, layouts, self.random.u64(..));
        let game = start.and_then(|start| Game::new(self.variant, Some(&start)));
        Stage::Playing(InPlay::new(
            &game.expect("drawn and deployed layouts are sound"),
        ))
    }
}

impl<R: Encoded> Stage<R> {
    #[inline]
    fn turn(&self) -> Seat {
        match self {
            Self::Arming(_, None) => Seat::First,
            Self::Arming(_, Some(_)) => Seat::Second,
            Self::Playing(table) => table.turn(),
        }
    }

    fn list(&self, legal: &mut Legal) {
        match self {
            Self::Arming(army, _) => army.list(legal),
            Self::Playing(table) => table.list(legal),
        }
    }

    /// Places a piece of the set-up.
    fn arm(&mut self, step: Step, opener: &mut Opener) {
        if let Self::Arming(army, first) = self
            && let Some(layout) = army.extend(step)
        {
            *self = match first {
                None => Self::Arming(Army::default(), Some(layout)),
                Some(first) => opener.deal([Some(first), Some(&layout)]),
            };
        }
    }
}
