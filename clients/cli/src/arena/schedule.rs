//! Who plays whom, and from which opening.

use std::collections::HashSet;

use anyhow::Result;
use boardhall_engine::bot::{Level, Seen, choose};
use boardhall_engine::{Game, Variant, Viewer};
use clap::ValueEnum;
use fastrand::Rng;

use crate::brain::Script;

/// This level drops no piece in an opening, yet varies, and plays alike on every machine.
const OPENING_LEVEL: u8 = 3;
const TRIES_FOR_A_NEW_OPENING: usize = 8;

#[derive(Clone, Copy, ValueEnum)]
pub enum Pairing {
    /// Each bot plays every other
    All,
    /// Each bot plays the next in the list
    Ladder,
    /// The first bot plays every other
    Gauntlet,
}

impl Pairing {
    /// The bot whose score is reported comes first.
    pub fn pairs(self, bots: usize) -> Vec<[usize; 2]> {
        match self {
            Self::All => (0..bots)
                .flat_map(|later| (0..later).map(move |earlier| [later, earlier]))
                .collect(),
            Self::Ladder => (1..bots).map(|later| [later, later - 1]).collect(),
            Self::Gauntlet => (1..bots).map(|other| [0, other]).collect(),
        }
    }
}

pub struct Fixture {
    /// From 1.
    pub number: usize,
    /// The bot in each seat.
    pub bots: [usize; 2],
    pub scripts: [Script; 2],
}

/// Makes each opening when it is due. Every pair plays it twice, with the seats swapped.
pub struct Schedule {
    variant: Variant,
    position: Option<String>,
    plies: usize,
    random: Rng,
    pairs: Vec<[usize; 2]>,
    pub total: usize,
    handed_out: usize,
    scripts: [Script; 2],
    used: HashSet<Vec<String>>,
    /// The openings that were dealt again, for want of a new one.
    pub repeats: usize,
}

impl Schedule {
    pub fn new(
        variant: Variant,
        position: Option<String>,
        plies: usize,
        seed: u64,
        pairs: Vec<[usize; 2]>,
        games: usize,
    ) -> Self {
        let (random, total) = (Rng::with_seed(seed), pairs.len() * games);
        Self {
            variant,
            position,
            plies,
            random,
            pairs,
            total,
            handed_out: 0,
            scripts: Default::default(),
            used: HashSet::new(),
            repeats: 0,
        }
    }

    pub fn next(&mut self) -> Result<Option<Fixture>> {
        if self.handed_out == self.total {
            return Ok(None);
        }
        let (round, place) = (
            self.handed_out / self.pairs.len(),
            self.handed_out % self.pairs.len(),
        );
        if place == 0 && round.is_multiple_of(2) {
            let opening = self.fresh_opening()?;
            self.scripts = [(); 2].map(|()| self.script(opening.clone()));
        }
        let mut bots = self.pairs[place];
        bots.rotate_left(round % 2);
        let scripts = self.scripts.clone().map(|script| Script {
            seed: self.random.u64(..),
            ..script
        });
        self.handed_out += 1;
        Ok(Some(Fixture {
            number: self.handed_out,
            bots,
            scripts,
        }))
    }

    fn script(&mut self, opening: Vec<String>) -> Script {
        let setup = self.variant.game().setup;
        let layout = setup.map(|setup| setup.random(&mut || self.random.u64(..)));
        Script {
            seed: 0,
            opening,
            layout,
        }
    }

    fn fresh_opening(&mut self) -> Result<Vec<String>> {
        let mut opening = Vec::new();
        if self.plies == 0 {
            return Ok(opening);
        }
        for _ in 0..TRIES_FOR_A_NEW_OPENING {
            opening = self.opening()?;
            if self.used.insert(opening.clone()) {
                return Ok(opening);
            }
        }
        self.repeats += 1;
        Ok(opening)
    }

    fn opening(&mut self) -> Result<Vec<String>> {
        let (mut game, mut history) = (
            Game::new(self.variant, self.position.as_deref())?,
            Vec::new(),
        );
        let (start, level) = (game.position(Viewer::Referee), Level::new(OPENING_LEVEL)?);
        while history.len() < self.plies && game.outcome().is_none() {
            let choice = choose(
                game.variant(),
                &start,
                &history,
                level,
                self.random.u64(..),
                &mut || false,
            )?;
            game.play(&choice.text)?;
            history.push(Seen::new(choice.text, None, game.position(Viewer::Referee)));
        }
        Ok(history.into_iter().map(|seen| seen.text).collect())
    }
}
