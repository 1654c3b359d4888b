//! A WebSocket that its own task reads and writes, and to which a match may also write at once.

use std::future::poll_fn;
use std::sync::Arc;
use std::task::{Context, Poll, Waker, ready};

use axum::extract::ws::{Message as Frame, WebSocket};
use futures_util::{SinkExt, StreamExt};
use parking_lot::Mutex;

use crate::runtime::socket::{Outlet, Socket};

type Written = Result<(), axum::Error>;

pub struct Connection {
    websocket: Mutex<WebSocket>,
    /// Of the connection's task, which finishes any write that cannot be done at once.
    waker: Waker,
}

impl Connection {
    /// Must be called by the task that will read and write.
    pub async fn new(websocket: Box<WebSocket>) -> Arc<Self> {
        let waker = poll_fn(|context| Poll::Ready(context.waker().clone())).await;
        Arc::new(Self {
            websocket: Mutex::new(*websocket),
            waker,
        })
    }

    pub async fn next(&self) -> Option<Result<Frame, axum::Error>> {
        poll_fn(|context| self.websocket.lock().poll_next_unpin(context)).await
    }

    /// Writes the frames that `next` gives. Those that are ready together share a write.
    pub async fn write(&self, mut next: impl FnMut() -> Option<Frame>) -> Written {
        poll_fn(|context| poll_write(&mut self.websocket.lock(), context, &mut next)).await
    }
}

impl Outlet for Connection {
    fn drain(&self, socket: &Socket) {
        let Some(mut websocket) = self.websocket.try_lock() else {
            return socket.wake_writer();
        };
        let context = &mut Context::from_waker(&self.waker);
        match poll_write(&mut websocket, context, || {
            socket.take_frame().map(Frame::Text)
        }) {
            Poll::Ready(Ok(())) => {}
            Poll::Ready(Err(_)) => socket.close(),
            Poll::Pending => socket.wake_writer(),
        }
    }
}

/// A frame is taken only when there is room for it, so none is lost if this is not polled again.
fn poll_write(
    websocket: &mut WebSocket,
    context: &mut Context,
    mut next: impl FnMut() -> Option<Frame>,
) -> Poll<Written> {
    loop {
        ready!(websocket.poll_ready_unpin(context))?;
        match next() {
            Some(frame) => websocket.start_send_unpin(frame)?,
            None => return websocket.poll_flush_unpin(context),
        }
    }
}
