//! The latest full state of each unfinished match.

use std::collections::HashMap;
use std::sync::Arc;

use boardhall_protocol::request::OnMatch;
use boardhall_protocol::{Pong, Request, State, Status, build};

#[derive(Default)]
pub struct Matches(HashMap<String, Arc<State>>);

impl Matches {
    /// Makes a state full from the one before it. If they do not join up, gives what to ask for.
    pub fn complete(&mut self, mut state: State) -> Result<Arc<State>, Box<Request>> {
        if state.history.is_none() {
            let moves = |known: &State| match state.step.checked_sub(known.step)? {
                0 => Some(None),
                1 if state.ply == known.ply + 1 => state.last.clone().map(Some),
                _ => None,
            };
            let known = self.0.get(&state.match_id);
            let Some(played) = known.and_then(|known| moves(known)) else {
                return Err(Box::new(sync(&state.match_id)));
            };
            let known = self.0.remove(&state.match_id).unwrap_or_default();
            let known = Arc::unwrap_or_clone(known);
            let mut history = known.history.unwrap_or_default();
            history.extend(played.map(|mut ply| {
                (ply.seat, ply.position) = (known.turn, Some(state.position.clone()));
                ply
            }));
            (state.options, state.start, state.history) =
                (known.options, known.start, Some(history));
            (state.code, state.commitments) = (known.code, known.commitments);
        }
        let state = Arc::new(state);
        match state.status {
            Status::Finished => self.0.remove(&state.match_id),
            _ => self.0.insert(state.match_id.clone(), Arc::clone(&state)),
        };
        Ok(state)
    }

    pub fn forget_watched(&mut self, id: &str) {
        if self.0.get(id).is_some_and(|state| state.you.is_none()) {
            self.0.remove(id);
        }
    }

    pub fn forget(&mut self, id: &str) {
        self.0.remove(id);
    }

    /// A new socket is told neither of watched matches nor of those that ended meanwhile.
    pub fn resume(&self, told_of: impl Fn(&str) -> bool) -> Vec<Request> {
        let missing = self.0.values().filter(|state| !told_of(&state.match_id));
        let ask = |state: &Arc<State>| match state.you {
            Some(_) => sync(&state.match_id),
            None => Request::Watch(build!(OnMatch {
                match_id: state.match_id.clone()
            })),
        };
        missing.map(ask).collect()
    }

    pub fn catch_up(&self, pong: &Pong, unknown_too: bool) -> Vec<Request> {
        let is_behind = |id, rev| self.0.get(id).map_or(unknown_too, |known| known.rev < rev);
        let stale = pong.matches.iter().filter(|&(id, &rev)| is_behind(id, rev));
        stale.map(|(id, _)| sync(id)).collect()
    }
}

fn sync(id: &str) -> Request {
    Request::Sync(build!(OnMatch {
        match_id: id.to_owned()
    }))
}
