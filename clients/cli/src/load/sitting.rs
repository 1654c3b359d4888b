//! One match: what was sent, what was shown, and whether a state agrees with both.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use boardhall_protocol::Status;
use tokio::time::Instant;

use super::link::Frame;
use super::run::{Fault, Outcome};
use super::script::{REFEREE, Script};

/// How far a match has come. It never goes back.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Progress {
    pub ply: usize,
    pub is_over: bool,
}

pub struct Sitting {
    pub id: String,
    pub code: String,
    /// The first player's.
    pub token: String,
    pub script: Rc<Script>,
    /// For each move sent so far, the time from which its latency counts.
    pub owed_since: RefCell<Vec<Instant>>,
    pub is_resigned: Cell<bool>,
    /// The furthest that any player or spectator was shown.
    pub shown: Cell<Progress>,
}

impl Sitting {
    pub fn new(
        (id, code): (String, String),
        token: Option<String>,
        script: Rc<Script>,
    ) -> Rc<Self> {
        Rc::new(Self {
            id,
            code,
            token: token.unwrap_or_default(),
            script,
            owed_since: RefCell::default(),
            is_resigned: Cell::new(false),
            shown: Cell::default(),
        })
    }

    pub fn wrong(&self, what: std::fmt::Arguments) -> Fault {
        Fault::Wrong(format!("match {}: {what}", self.id))
    }

    /// `known` is what this viewer has had, or what anyone had been shown when they connected.
    pub fn check(&self, state: &Frame, viewer: usize, known: Progress) -> Outcome<Progress> {
        let (ply, is_over) = (state.ply, state.status == Status::Finished);
        let progress = Progress { ply, is_over };
        if progress < known {
            let lost = if ply < known.ply { "move" } else { "result" };
            return Err(self.wrong(format_args!(
                "a shown {lost} was lost: ply {} was shown, and now ply {ply}",
                known.ply
            )));
        }
        if ply > self.owed_since.borrow().len() {
            return Err(self.wrong(format_args!("ply {ply} was shown, but never sent")));
        }
        let scene = &self.script.scenes[ply];
        let ending = self
            .script
            .ending
            .filter(|_| ply == self.script.moves.len());
        let reason = state.result.as_ref().map(|result| result.reason.as_str());
        if reason != ending
            && !(self.is_resigned.get() && matches!(reason, Some("resigned" | "aborted")))
        {
            let [reason, ending] = [reason, ending].map(|reason| reason.unwrap_or("none"));
            return Err(self.wrong(format_args!(
                "the result at ply {ply} is {reason}, and should be {ending}"
            )));
        }
        let is_revealed = is_over && reason != Some("aborted");
        let position = &scene.positions[if is_revealed { REFEREE } else { viewer }];
        let has_begun = is_over || state.status == Status::Playing;
        if has_begun && state.position != *position {
            return Err(self.wrong(format_args!(
                "the position at ply {ply} is {}, and should be {position}",
                state.position
            )));
        }
        let is_on_move = state.status == Status::Playing && viewer == scene.turn;
        let (listed, choices) = (
            state.legal.len(),
            if is_on_move { scene.choices } else { 0 },
        );
        if listed != choices {
            return Err(self.wrong(format_args!(
                "{listed} moves are listed at ply {ply}, and {choices} should be"
            )));
        }
        self.shown.update(|shown| shown.max(progress));
        Ok(progress)
    }
}

#[cfg(test)]
mod tests {
    use boardhall_engine::Variant;
    use serde_json::{Value, json};

    use super::super::script::SPECTATOR;
    use super::*;

    #[test]
    fn a_state_that_departs_from_the_script_is_caught() {
        let variant = Variant::find("junqi", "classic").unwrap();
        let script =
            Rc::new(Script::new(variant, Some(4), &mut fastrand::Rng::with_seed(1)).unwrap());
        let sitting = Sitting::new(Default::default(), None, Rc::clone(&script));
        sitting.owed_since.replace(vec![Instant::now(); 2]);
        let positions = &script.scenes[2].positions;
        let check = |field: &str, value: Value| {
            let mut state =
                json!({"status": "playing", "ply": 2, "position": positions[SPECTATOR]});
            state[field] = value;
            let known = Progress {
                ply: 2,
                is_over: false,
            };
            let checked = sitting.check(&serde_json::from_value(state).unwrap(), SPECTATOR, known);
            checked
                .err()
                .map(|fault| fault.to_string())
                .unwrap_or_default()
        };
        assert_eq!(check("step", json!(2)), "");
        assert!(check("ply", json!(1)).contains("a shown move was lost"));
        assert!(check("ply", json!(3)).contains("never sent"));
        assert!(check("position", json!(positions[0])).contains("the position at ply 2"));
        assert!(check("legal", json!(["a1-a2"])).contains("1 moves are listed"));
        assert!(
            check("result", json!({"winner": null, "reason": "timeout"})).contains("is timeout")
        );
    }
}
