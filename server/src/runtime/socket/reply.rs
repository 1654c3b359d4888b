//! Answering a request, whoever has made it.

use std::sync::Arc;

use boardhall_protocol::{Answer, Error, Message, RequestId};
use tokio::sync::oneshot;

use super::{Socket, UNANSWERED_REQUESTS};
use crate::base::errors::{self, Outcome};
use crate::base::ids::MatchId;

/// Another node that waits for an answer.
pub trait AskingNode: Send + Sync {
    fn answer(self: Box<Self>, outcome: Outcome<Option<Box<Answer>>>);

    /// Says that its letter was not read, and that the room may be elsewhere.
    fn bounce(self: Box<Self>);
}

/// The duty to answer a request exactly once. If it is dropped, the answer is `unavailable`.
#[derive(Default)]
pub struct Reply(Option<Asker>);

enum Asker {
    Client(Arc<Socket>, Option<RequestId>, Option<MatchId>),
    Task(oneshot::Sender<Outcome<Option<Box<Answer>>>>),
    Node(Box<dyn AskingNode>),
}

impl Reply {
    pub fn to_client(socket: &Arc<Socket>, id: Option<RequestId>, about: Option<MatchId>) -> Self {
        let mut shared = socket.shared.lock();
        shared.unanswered += 1;
        shared.awaited += u32::from(id.is_some());
        Self(Some(Asker::Client(Arc::clone(socket), id, about)))
    }

    pub fn to_task() -> (Self, impl Future<Output = Outcome<Answer>>) {
        let (sender, receiver) = oneshot::channel::<Outcome<Option<Box<Answer>>>>();
        let outcome = async {
            let answer = receiver.await.map_err(|_| errors::unavailable())??;
            Ok(answer.map_or_else(Answer::default, |answer| *answer))
        };
        (Self(Some(Asker::Task(sender))), outcome)
    }

    pub fn to_node(node: Box<dyn AskingNode>) -> Self {
        Self(Some(Asker::Node(node)))
    }

    pub fn is_for_another_node(&self) -> bool {
        matches!(self.0, Some(Asker::Node(_)))
    }

    /// Tells an asking node that its letter was not read.
    pub fn bounce(mut self) {
        if let Some(Asker::Node(node)) = self.0.take_if(|asker| matches!(asker, Asker::Node(_))) {
            node.bounce();
        }
    }

    /// Gives another node's answer as it came.
    pub fn pass_on(mut self, outcome: Outcome<Option<Box<Answer>>>) {
        self.finish(outcome);
    }

    pub fn send(mut self, outcome: Outcome) {
        self.finish(outcome.map(|()| None));
    }

    pub fn answer(mut self, outcome: Outcome<Answer>) {
        self.finish(outcome.map(|answer| Some(Box::new(answer))));
    }

    fn finish(&mut self, outcome: Outcome<Option<Box<Answer>>>) {
        let (socket, re, about) = match self.0.take() {
            Some(Asker::Client(socket, re, about)) => (socket, re, about),
            Some(Asker::Task(sender)) => return drop(sender.send(outcome)),
            Some(Asker::Node(node)) => return node.answer(outcome),
            None => return,
        };
        let is_awaited = re.is_some();
        match outcome {
            Ok(_) if !is_awaited => {}
            Ok(answer) => {
                let mut answer = answer.map_or_else(Answer::default, |answer| *answer);
                answer.re = re;
                socket.send(&Message::Ok(answer));
            }
            Err(error) => socket.send(&refusal(error, re, about)),
        }
        let mut shared = socket.shared.lock();
        if shared.unanswered == UNANSWERED_REQUESTS {
            socket.for_reader.notify_one();
        }
        shared.unanswered -= 1;
        shared.awaited -= u32::from(is_awaited);
    }
}

impl Drop for Reply {
    fn drop(&mut self) {
        if self.0.is_some() {
            self.finish(Err(errors::unavailable()));
        }
    }
}

pub fn refusal(mut error: Error, re: Option<RequestId>, about: Option<MatchId>) -> Message {
    error.re = re;
    error.match_id = about.map(|id| id.to_string()).or(error.match_id);
    Message::Error(error)
}
