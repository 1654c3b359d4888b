//! The task that keeps a socket alive, and replaces it when it breaks.

use std::collections::HashSet;
use std::time::Duration;

use boardhall_protocol::request::Empty;
use boardhall_protocol::{Message, Request, RequestId};
use tokio::sync::{mpsc, oneshot};
use tokio::time::{Instant, MissedTickBehavior};

use super::Event;
use super::dial::{Dialer, Greeted, HELLO_ID, Socket};
use super::frame::Unreadable;
use super::matches::Matches;
use super::pending::{Asker, Pending, retry_after};
use crate::{Error, variant_of};

const SHORTEST_WAIT: Duration = Duration::from_millis(200);
/// A socket that lasts this long also resets the back-off.
const LONGEST_WAIT: Duration = Duration::from_secs(5);
const UNANSWERED_PINGS: u32 = 2;

enum Break {
    /// Another socket may do better, after the wait that the server asked for.
    Passing(String, Duration),
    Final(Error),
}

impl From<String> for Break {
    fn from(cause: String) -> Self {
        Self::Passing(cause, Duration::ZERO)
    }
}

impl From<Error> for Break {
    fn from(error: Error) -> Self {
        match error {
            Error::Unreachable { cause, .. } => cause.into(),
            Error::Refused(refusal) => match retry_after(&refusal) {
                Some(wait) => Self::Passing(refusal.message, wait),
                None if refusal.reason == "hello_timeout" => refusal.message.into(),
                None => Self::Final(Error::Refused(refusal)),
            },
            error => Self::Final(error),
        }
    }
}

pub struct Link {
    pub dialer: Dialer,
    pub heartbeat: Duration,
    pub requests: mpsc::Receiver<(Request, Asker)>,
    pub events: mpsc::Sender<Event>,
    pub pending: Pending,
    pub matches: Matches,
    pub may_have_missed_a_match: bool,
}

impl Link {
    pub async fn run(mut self, greeted: Greeted, ending: oneshot::Sender<Error>) {
        let (mut socket, mut wait) = (Ok(greeted.socket), SHORTEST_WAIT);
        let error = loop {
            let opened = Instant::now();
            let broke = match socket {
                Ok(mut socket) => {
                    let broke = self.serve(&mut socket).await;
                    if matches!(broke, Break::Final(_)) {
                        socket.close().await;
                    }
                    broke
                }
                Err(error) => Break::from(error),
            };
            let (cause, least) = match broke {
                Break::Passing(cause, least) => (cause, least),
                Break::Final(error) => break error,
            };
            self.pending.socket_broke();
            if opened.elapsed() >= LONGEST_WAIT {
                wait = SHORTEST_WAIT;
            }
            // At random, so that a restarted server is not met by everyone at once.
            let retry_in = least + wait.mul_f64(0.5 + fastrand::f64() / 2.0);
            wait = (wait * 2).min(LONGEST_WAIT);
            if let Err(error) = self.emit(Event::Disconnected { cause, retry_in }) {
                break error;
            }
            let redial = async {
                tokio::time::sleep(retry_in).await;
                self.dialer.dial().await
            };
            socket = tokio::select! {
                greeted = redial => greeted.map(|greeted| greeted.socket),
                () = self.events.closed() => return,
            };
        };
        let _ = ending.send(error);
    }

    async fn serve(&mut self, socket: &mut Socket) -> Break {
        let mut beats = tokio::time::interval_at(Instant::now() + self.heartbeat, self.heartbeat);
        beats.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut unanswered_pings = 0;
        // The matches of which `hello` has brought a state, until it is answered.
        let mut greeting = Some(HashSet::new());
        let mut has_asked_for_variants = false;
        loop {
            let due = self.pending.next_due().filter(|_| greeting.is_none());
            let outcome = tokio::select! {
                message = socket.receive() => {
                    unanswered_pings = 0;
                    if let Ok(Ok(Message::State(state))) = &message
                        && !has_asked_for_variants
                        && variant_of(state).is_none()
                    {
                        has_asked_for_variants = true;
                        self.dialer.learn_variants().await;
                    }
                    match message {
                        Ok(Ok(message)) => self.handle(message, &mut greeting),
                        Ok(Err(frame)) => self.make_up_for(frame, greeting.is_some()),
                        Err(cause) => Err(cause.into()),
                    }
                }
                asked = self.requests.recv() => match asked {
                    Some((request, asker)) => {
                        if let Request::Unwatch(request) = &request {
                            self.matches.forget_watched(&request.match_id);
                        }
                        self.pending.add(request, Some(asker));
                        Ok(())
                    }
                    None => Err(Break::Final(Error::Closed)),
                },
                () = tokio::time::sleep_until(due.unwrap_or_else(Instant::now)), if due.is_some() => Ok(()),
                _ = beats.tick() => {
                    unanswered_pings += 1;
                    if unanswered_pings > UNANSWERED_PINGS {
                        return "the server has gone silent".to_owned().into();
                    }
                    socket.send(Request::Ping(Empty::default()).to_frame(None)).await.map_err(Break::from)
                }
            };
            if let Err(broke) = outcome {
                return broke;
            }
            if greeting.is_none() {
                for frame in self.pending.take_due() {
                    if let Err(cause) = socket.send(frame).await {
                        return cause.into();
                    }
                }
            }
        }
    }

    fn handle(
        &mut self,
        message: Message,
        greeting: &mut Option<HashSet<String>>,
    ) -> Result<(), Break> {
        match message {
            Message::State(state) => {
                if let Some(told_of) = greeting {
                    told_of.insert(state.match_id.clone());
                }
                match self.matches.complete(state) {
                    Ok(state) => self.emit(Event::State(state))?,
                    Err(sync) => self.pending.add(*sync, None),
                }
            }
            Message::Ok(answer) => match answer.re {
                Some(RequestId::Number(HELLO_ID)) => {
                    let told_of = greeting.take().unwrap_or_default();
                    self.ask(self.matches.resume(|id| told_of.contains(id)));
                    self.emit(Event::Connected)?;
                }
                Some(RequestId::Number(id)) => self.pending.answered(id, answer),
                _ => {}
            },
            Message::Error(refusal) => match refusal.re {
                Some(RequestId::Number(id)) if id != HELLO_ID => self.refused(id, refusal)?,
                _ if refusal.re.is_some() || ends_socket(&refusal) => {
                    return Err(Error::from(refusal).into());
                }
                _ => self.emit(Event::Message(Box::new(Message::Error(refusal))))?,
            },
            Message::Pong(pong) => {
                let unknown_too = std::mem::take(&mut self.may_have_missed_a_match);
                self.ask(self.matches.catch_up(&pong, unknown_too));
            }
            Message::Unknown => {}
            message => self.emit(Event::Message(Box::new(message)))?,
        }
        Ok(())
    }

    /// Reports the frame, and sees to it that nobody waits for ever for what it said.
    fn make_up_for(&mut self, frame: Unreadable, is_greeting: bool) -> Result<(), Break> {
        let Unreadable {
            cause,
            kind,
            re,
            match_id,
        } = frame;
        if let Some(id) = &match_id {
            self.matches.forget(id);
        }
        self.emit(Event::Unreadable {
            cause: cause.clone(),
            match_id,
            kind: kind.clone(),
        })?;
        match (re, kind) {
            (Some(HELLO_ID), _) => return Err(Break::Final(Error::Unreadable(cause))),
            (Some(id), _) => self.pending.fail(id, Error::Unreadable(cause)),
            (None, Some(_)) => {}
            // It may have been an answer, which only a new socket brings again, or else a state.
            (None, None) if is_greeting || self.pending.awaits_an_answer() => {
                return Err(cause.into());
            }
            (None, None) => {
                self.may_have_missed_a_match = true;
                self.ask(vec![Request::Ping(Empty::default())]);
            }
        }
        Ok(())
    }

    /// Nobody awaits the connection's own `sync`, so a match that is gone becomes an event.
    fn refused(&mut self, id: i64, refusal: boardhall_protocol::Error) -> Result<(), Error> {
        if self.pending.is_own(id)
            && retry_after(&refusal).is_none()
            && let Some(match_id) = &refusal.match_id
        {
            self.matches.forget(match_id);
            self.emit(Event::Gone(match_id.clone()))?;
        }
        self.pending.refused(id, refusal);
        Ok(())
    }

    fn ask(&mut self, requests: Vec<Request>) {
        for request in requests {
            self.pending.add(request, None);
        }
    }

    /// Never waits: the reader may itself be waiting for an answer that lies behind the event.
    fn emit(&self, event: Event) -> Result<(), Error> {
        match self.events.try_send(event) {
            Err(mpsc::error::TrySendError::Full(_)) => Err(Error::Backlog),
            _ => Ok(()),
        }
    }
}

fn ends_socket(refusal: &boardhall_protocol::Error) -> bool {
    ["banned", "kicked", "shutting_down", "signed_out"].contains(&refusal.reason.as_str())
}
