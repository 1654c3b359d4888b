//! Requests that have not been answered yet.

use std::collections::BTreeMap;
use std::time::Duration;

use boardhall_protocol::request::{Create, CreateTournament};
use boardhall_protocol::{Answer, ErrorCode, Request, RequestId};
use tokio::sync::oneshot;
use tokio::time::Instant;

use super::BACKLOG;
use super::dial::HELLO_ID;
use crate::Error;

pub type Asker = oneshot::Sender<Result<Answer, Error>>;

struct Entry {
    request: Request,
    /// None for the connection's own requests.
    asker: Option<Asker>,
    /// When to send it. None while it is on its way.
    due: Option<Instant>,
}

#[derive(Default)]
pub struct Pending {
    entries: BTreeMap<i64, Entry>,
    added: i64,
}

impl Pending {
    pub fn add(&mut self, mut request: Request, asker: Option<Asker>) {
        let is_asked = |entry: &Entry| entry.asker.is_none() && entry.request == request;
        if asker.is_none() && self.entries.values().any(is_asked) {
            return;
        }
        if self.entries.len() >= BACKLOG {
            return tell(asker, Err(Error::Backlog));
        }
        if let Request::Create(Create { key, .. })
        | Request::CreateTournament(CreateTournament { key, .. }) = &mut request
        {
            key.get_or_insert_with(fresh_key);
        }
        self.added += 1;
        let due = Some(Instant::now());
        self.entries.insert(
            HELLO_ID + self.added,
            Entry {
                request,
                asker,
                due,
            },
        );
    }

    pub fn next_due(&self) -> Option<Instant> {
        self.entries.values().filter_map(|entry| entry.due).min()
    }

    /// The frames to send now, oldest first.
    pub fn take_due(&mut self) -> Vec<String> {
        let now = Instant::now();
        let frame = |(&id, entry): (&i64, &mut Entry)| {
            entry.due.take_if(|due| *due <= now)?;
            Some(entry.request.to_frame(Some(&RequestId::Number(id))))
        };
        self.entries.iter_mut().filter_map(frame).collect()
    }

    pub fn answered(&mut self, id: i64, answer: Answer) {
        tell(
            self.entries.remove(&id).and_then(|entry| entry.asker),
            Ok(answer),
        );
    }

    pub fn fail(&mut self, id: i64, error: Error) {
        tell(
            self.entries.remove(&id).and_then(|entry| entry.asker),
            Err(error),
        );
    }

    pub fn awaits_an_answer(&self) -> bool {
        self.entries.values().any(|entry| entry.due.is_none())
    }

    /// Whether the connection made this request by itself.
    pub fn is_own(&self, id: i64) -> bool {
        self.entries
            .get(&id)
            .is_some_and(|entry| entry.asker.is_none())
    }

    /// Puts the request off if the refusal is a passing one, and otherwise fails it.
    pub fn refused(&mut self, id: i64, refusal: boardhall_protocol::Error) {
        match self.entries.get_mut(&id).zip(retry_after(&refusal)) {
            Some((entry, wait)) => entry.due = Some(Instant::now() + wait),
            None => self.fail(id, refusal.into()),
        }
    }

    /// Nobody knows whether the requests on their way took effect.
    pub fn socket_broke(&mut self) {
        let now = Instant::now();
        self.entries.retain(|_, entry| {
            let goes_on = entry.due.is_some() || is_safe_to_repeat(&entry.request);
            if !goes_on {
                tell(entry.asker.take(), Err(Error::Interrupted));
            }
            entry.due = entry.due.or(Some(now));
            goes_on
        });
    }
}

fn tell(asker: Option<Asker>, outcome: Result<Answer, Error>) {
    if let Some(asker) = asker {
        let _ = asker.send(outcome);
    }
}

/// Not from fastrand's shared generator, which a bot may have seeded alike in every run.
fn fresh_key() -> String {
    use std::hash::{BuildHasher, RandomState};
    let [high, low] = [0, 1].map(|half| RandomState::new().hash_one(half));
    format!("{high:016x}{low:016x}")
}

/// How long to wait, if waiting can help.
pub fn retry_after(refusal: &boardhall_protocol::Error) -> Option<Duration> {
    let passes = matches!(
        refusal.code,
        ErrorCode::RateLimited | ErrorCode::Unavailable
    );
    let millis = refusal.retry_ms.unwrap_or(500).clamp(10, 3_600_000);
    passes.then(|| Duration::from_millis(millis))
}

fn is_safe_to_repeat(request: &Request) -> bool {
    match request {
        Request::Move(request) => request.step.is_some(),
        Request::Offer(request) => request.step.is_some(),
        Request::Abort(_)
        | Request::Accept(_)
        | Request::Account(_)
        | Request::Claim(_)
        | Request::Create(_)
        | Request::Decline(_)
        | Request::Enter(_)
        | Request::Join(_)
        | Request::Leave(_)
        | Request::Lobbies(_)
        | Request::Peek(_)
        | Request::Ping(_)
        | Request::Resign(_)
        | Request::Setup(_)
        | Request::Sync(_)
        | Request::Unseek(_)
        | Request::Unwatch(_)
        | Request::Watch(_)
        | Request::Withdraw(_)
        | Request::CreateTournament(_)
        | Request::JoinTournament(_)
        | Request::LeaveTournament(_)
        | Request::WatchTournament(_)
        | Request::UnwatchTournament(_)
        | Request::StartTournament(_)
        | Request::PauseTournament(_)
        | Request::ResumeTournament(_)
        | Request::CancelTournament(_)
        | Request::Armies(_)
        | Request::DeleteArmy(_) => true,
        _ => false,
    }
}
