//! Junqi's set-up: an action for each piece, or a layout from a seed.

use super::encoding::{Cell, Legal, Planes, Step};
use super::junqi::{OWN_RANKS, SETTING_UP, point};
use crate::junqi::Rank;
use crate::junqi::layout::may_start_on;
use crate::{Refusal, Seat, Setup, Variant, Viewer};

/// The ranks that fit only some points come first, so that no choice leads to a dead end.
const ORDER: &[u8] = b"FNNNBBMGDDRRCCJJPPPLLLEEE";
/// The first cell of the observer's half.
const HOME: Cell = 30;

/// The steps that put a rank on a point where it may start.
pub(super) fn deployments(rank: Rank) -> impl Iterator<Item = Step> {
    let cells = (HOME..2 * HOME).filter(move |&cell| may_start_on(rank, point(cell, Seat::First)));
    cells.map(move |cell| Step::Deploy(rank, cell))
}

/// A layout in the making. It is the same for either seat, and shows nothing of the enemy.
#[derive(Clone, Default)]
pub(super) struct Army {
    ranks: [Option<Rank>; HOME as usize],
    placed: usize,
}

impl Army {
    fn next_rank(&self) -> Option<Rank> {
        Rank::lettered(char::from(*ORDER.get(self.placed)?))
    }

    pub fn list(&self, legal: &mut Legal) {
        for step in self.next_rank().into_iter().flat_map(deployments) {
            if matches!(step, Step::Deploy(_, at) if self.ranks[usize::from(at - HOME)].is_none()) {
                legal.add(step);
            }
        }
    }

    /// Takes a step that was listed. Gives the layout once it is whole.
    pub fn extend(&mut self, step: Step) -> Option<String> {
        if let Step::Deploy(rank, cell) = step {
            self.ranks[usize::from(cell - HOME)] = Some(rank);
            self.placed += 1;
        }
        let symbol = |rank: &Option<Rank>| rank.map_or('1', Rank::letter);
        let rows = (self.ranks.chunks(5)).map(|row| row.iter().map(symbol).collect::<String>());
        (self.placed == ORDER.len()).then(|| rows.collect::<Vec<_>>().join("/"))
    }

    pub fn draw(&self, planes: &mut Planes) {
        for (rank, cell) in self.ranks.iter().zip(HOME..) {
            if let Some(rank) = rank {
                planes.mark(OWN_RANKS + rank.index(), cell);
            }
        }
        planes.fill(SETTING_UP, 1);
    }
}

pub(super) fn setup_of(variant: Variant) -> Result<&'static Setup, Refusal> {
    let game = variant.game();
    let message = || format!("{} has no set-up, and so no layouts", game.name);
    (game.setup).ok_or_else(|| Refusal::new("no_setup", message()))
}

/// The first position of a game with a set-up. A layout that is not given is drawn from `seed`.
pub fn deal(variant: Variant, layouts: [Option<&str>; 2], seed: u64) -> Result<String, Refusal> {
    let (setup, mut random) = (setup_of(variant)?, fastrand::Rng::with_seed(seed));
    let drawn = Seat::BOTH.map(|_| setup.random(&mut || random.u64(..)));
    let layouts = [0, 1].map(|seat| layouts[seat].or(Some(&drawn[seat])));
    setup.position(layouts, Viewer::Referee)
}
