//! The bot's part in one match.

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Instant;

use boardhall_protocol::request::{Move, OfferKind, OnMatch, OnOffer, Setup};
use boardhall_protocol::{Request, State, Status, build};
use tokio::sync::oneshot;

use super::{Decision, Function, Turn};

/// As much as a main thread has, for searches that recurse.
const STACK_BYTES: usize = 8 << 20;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Question {
    Layout,
    Move { step: u64 },
}

impl Question {
    fn of(state: &State) -> Option<Self> {
        let is_ready = state
            .ready
            .zip(state.you)
            .is_some_and(|(ready, you)| *ready.get(you));
        match state.status {
            Status::Setup if !is_ready => Some(Self::Layout),
            _ => (!state.legal.is_empty()).then_some(Self::Move { step: state.step }),
        }
    }
}

/// Tells a running call, when dropped, that its answer is not wanted.
struct Call(Arc<AtomicBool>);

impl Drop for Call {
    fn drop(&mut self) {
        self.0.store(true, Relaxed);
    }
}

pub struct Table {
    pub state: Arc<State>,
    received: Instant,
    /// The question that the function was given, for as long as the match asks it.
    asked: Option<Question>,
    call: Option<Call>,
    accepts_draw: bool,
    /// The latest offer that was answered, with the `rev` that showed it.
    answered_offer: Option<(OfferKind, u64)>,
}

impl Table {
    pub fn new(state: Arc<State>) -> Self {
        let received = Instant::now();
        Self {
            state,
            received,
            asked: None,
            call: None,
            accepts_draw: false,
            answered_offer: None,
        }
    }

    pub fn update(&mut self, state: Arc<State>) {
        (self.state, self.received) = (state, Instant::now());
        if !self.is_still_asked() {
            // A server that is restored from a backup may ask the same again.
            self.asked = None;
            self.call
                .iter()
                .for_each(|call| call.0.store(true, Relaxed));
        }
    }

    fn is_still_asked(&self) -> bool {
        self.asked.is_some() && Question::of(&self.state) == self.asked
    }

    /// Calls the function, if the match asks something new and no earlier call is running.
    pub fn think(
        &mut self,
        choose: &Function,
        layout: &Function,
    ) -> Option<impl Future<Output = Result<Decision, String>> + use<>> {
        if self.call.is_some() || self.is_still_asked() {
            return None;
        }
        let question = Question::of(&self.state)?;
        let function = Arc::clone(if question == Question::Layout {
            layout
        } else {
            choose
        });
        let turn = Turn {
            state: Arc::clone(&self.state),
            received: self.received,
            over: Arc::default(),
        };
        (self.asked, self.call) = (Some(question), Some(Call(Arc::clone(&turn.over))));

        // Not the runtime's blocking pool, which would keep the program alive for a hung call.
        let (done, outcome) = oneshot::channel();
        let thread = std::thread::Builder::new()
            .name("bot".into())
            .stack_size(STACK_BYTES);
        let started = thread
            .spawn(move || drop(done.send(call(&function, &turn))))
            .map(drop);
        Some(async {
            started.map_err(|cause| format!("cannot start a thread: {cause}"))?;
            outcome.await.unwrap_or_else(|cause| Err(cause.to_string()))
        })
    }

    /// Notes that the call has returned, and says whether its answer is still wanted.
    pub fn end_call(&mut self) -> bool {
        self.call = None;
        self.is_still_asked()
    }

    pub fn carry_out(&mut self, decision: Decision) -> Vec<Request> {
        self.accepts_draw = decision.accepts_draw;
        let match_id = self.state.match_id.clone();
        let action = match (decision.text, self.asked) {
            (None, _) => self.resign(),
            (Some(text), Some(Question::Move { step })) => Request::Move(build!(Move {
                match_id,
                text,
                step: Some(step)
            })),
            (Some(layout), _) => Request::Setup(build!(Setup { match_id, layout })),
        };
        // The move follows the acceptance, so that the bot does not stall if the offer is gone.
        let takes_draw = self.accepts_draw && self.is_offered(OfferKind::Draw);
        let acceptance = takes_draw.then(|| Request::Accept(self.offer(OfferKind::Draw)));
        acceptance.into_iter().chain([action]).collect()
    }

    pub fn resign(&self) -> Request {
        Request::Resign(build!(OnMatch {
            match_id: self.state.match_id.clone()
        }))
    }

    /// On the bot's own turn an offer waits for the function, whose move makes it lapse.
    pub fn answer_offer(&mut self) -> Option<Request> {
        let kinds = [OfferKind::Draw, OfferKind::Takeback];
        let what = kinds.into_iter().find(|&what| self.is_offered(what))?;
        let offer = Some((what, self.state.rev));
        if !self.state.legal.is_empty()
            || std::mem::replace(&mut self.answered_offer, offer) == offer
        {
            return None;
        }
        Some(match what {
            OfferKind::Draw if self.accepts_draw => Request::Accept(self.offer(what)),
            _ => Request::Decline(self.offer(what)),
        })
    }

    fn is_offered(&self, what: OfferKind) -> bool {
        let offers = &self.state.offers;
        let offerer = if what == OfferKind::Draw {
            offers.draw
        } else {
            offers.takeback
        };
        offerer.is_some() && offerer != self.state.you
    }

    fn offer(&self, what: OfferKind) -> OnOffer {
        build!(OnOffer {
            match_id: self.state.match_id.clone(),
            what,
            step: Some(self.state.step)
        })
    }
}

fn call(function: &Function, turn: &Turn) -> Result<Decision, String> {
    match catch_unwind(AssertUnwindSafe(|| function(turn))) {
        Ok(outcome) => outcome.map_err(|failure| format!("{failure:#}")),
        Err(panic) => {
            let text = panic.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
            Err(format!(
                "the function panicked: {}",
                text.unwrap_or("no message")
            ))
        }
    }
}
