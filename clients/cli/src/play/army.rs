//! A Junqi army while its owner arranges it.

use boardhall_engine::{Setup, Viewer};
use boardhall_protocol::{Seat, State};
use boardhall_sdk::Board;

/// Always a layout that keeps the rules.
pub struct Army(String);

fn setup() -> &'static Setup {
    boardhall_engine::games()
        .iter()
        .find_map(|game| game.setup)
        .expect("Junqi has a set-up")
}

impl Army {
    pub fn drawn() -> Self {
        Self(setup().random(&mut || getrandom::u64().unwrap_or_else(|_| fastrand::u64(..))))
    }

    pub fn written(layout: &str) -> Result<Self, String> {
        setup()
            .check(layout)
            .map(Self)
            .map_err(|refusal| refusal.message)
    }

    pub fn layout(&self) -> &str {
        &self.0
    }

    /// The match as it would look with this army.
    pub fn placed(&self, state: &State) -> State {
        let mut layouts = [None; 2];
        layouts[usize::from(state.you == Some(Seat::Second))] = Some(self.layout());
        let mut state = state.clone();
        state.position = setup()
            .position(layouts, Viewer::Referee)
            .unwrap_or_default();
        state
    }

    pub fn swapped(&self, state: &State, names: &[String]) -> Result<Self, String> {
        let [one, other] = names else {
            return Err("type swap with two points, shuffle, a whole layout, or ready".into());
        };
        // The owner's half in the order of a layout: front rank first, from their own left.
        let mut half = Board::of(&self.placed(state))
            .map(|board| board.points)
            .unwrap_or_default();
        if state.you == Some(Seat::Second) {
            half.reverse();
        }
        let mut half = half.split_off(half.len() / 2);
        let find = |name: &String| {
            let place = half
                .iter()
                .position(|point| point.name == *name && point.piece.is_some());
            place.ok_or_else(|| format!("you have no piece on {name}"))
        };
        let (one, other) = (find(one)?, find(other)?);
        half.swap(one, other);
        let row = |row: &[boardhall_sdk::Point]| {
            row.iter()
                .map(|point| point.piece.map_or('.', |piece| piece.kind))
                .collect()
        };
        Self::written(&half.chunks(5).map(row).collect::<Vec<String>>().join("/"))
    }
}
