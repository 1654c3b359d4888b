//! Carries frames between a WebSocket and its session, and notices when the other end is gone.

use std::net::IpAddr;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::State;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::ws::{CloseFrame, Message as Frame, WebSocket, WebSocketUpgrade, close_code};
use axum::http::{HeaderMap, header};
use axum::response::Response;
use boardhall_protocol::{Error, Message};
use futures_util::StreamExt;
use parking_lot::Mutex;
use tokio::time::{Instant, sleep, timeout};
use tokio_tungstenite::tungstenite;

use super::Handled;
use super::connection::Connection;
use super::extract::Address;
use crate::api::session::{Resumption, Session};
use crate::base::count::Counted;
use crate::base::errors;
use crate::base::limits::{FATAL_MESSAGE_BYTES, MESSAGE_BYTES};
use crate::base::settings::Settings;
use crate::runtime::hall::Hall;
use crate::runtime::socket::{Socket, encode, refusal};

const HELLO_TIMEOUT: Duration = Duration::from_secs(10);
const PING_EVERY: Duration = Duration::from_secs(30);
const SILENCE: Duration = Duration::from_secs(75);
/// For the last frames to a socket that is closing.
const PARTING: Duration = Duration::from_secs(2);
/// Every read clears the whole buffer first, and most requests are under 200 bytes.
const READ_BUFFER_BYTES: usize = 512;
/// Frames that are ready together share a write, up to this size.
const WRITE_BUFFER_BYTES: usize = 8 * 1024;

pub async fn upgrade(
    State(hall): State<Arc<Hall>>,
    Address(address): Address,
    headers: HeaderMap,
    request: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
) -> Handled<Response> {
    let request = request.map_err(|cause| errors::bad_request(cause.body_text()))?;
    if !is_own_origin(&headers, &hall.settings) {
        return Err(errors::bad_origin().into());
    }
    let most = hall.settings.limits.max_sockets;
    if hall.load.sockets.get() >= most as usize {
        return Err(errors::too_many("max_sockets", most.into()).into());
    }
    let (counted, stranger) = (hall.load.sockets.hold(1), hall.throttle.stranger(address)?);
    let request = request
        .read_buffer_size(READ_BUFFER_BYTES)
        .write_buffer_size(WRITE_BUFFER_BYTES)
        .max_message_size(FATAL_MESSAGE_BYTES)
        .max_frame_size(FATAL_MESSAGE_BYTES);
    // A task of its own keeps none of the upgrade's memory.
    Ok(request.on_upgrade(async move |mut websocket| {
        let greeted = greet(&hall, address, &mut websocket).await;
        drop(stranger);
        match greeted {
            Ok((session, resumption)) => drop(tokio::spawn(converse(
                Box::new(websocket),
                session,
                Box::new(resumption),
                hall,
                counted,
            ))),
            Err(Some(refusal)) => drop(timeout(PARTING, turn_away(websocket, &refusal)).await),
            Err(None) => {}
        }
    }))
}

/// Programs send no `Origin`. A browser's must be this server's, or one that the host names.
fn is_own_origin(headers: &HeaderMap, settings: &Settings) -> bool {
    let text = |name: &str| {
        headers
            .get(name)
            .map(|value| value.to_str().unwrap_or_default())
    };
    let Some(origin) = text(header::ORIGIN.as_str()) else {
        return true;
    };
    let authority = |url: &'_ str| url.split('/').nth(2).map(str::to_owned);
    let named = settings
        .allowed_origins
        .iter()
        .map(String::as_str)
        .chain(settings.public_url())
        .filter_map(authority);
    let own = [text(header::HOST.as_str()), text("x-forwarded-host")]
        .into_iter()
        .flatten()
        .map(str::to_owned);
    authority(origin).is_some_and(|origin| {
        own.chain(named)
            .any(|allowed| allowed.eq_ignore_ascii_case(&origin))
    })
}

/// The error is what to say before closing, if anyone still listens.
async fn greet(
    hall: &Arc<Hall>,
    address: IpAddr,
    websocket: &mut WebSocket,
) -> Result<(Box<Session>, Resumption), Option<Box<Message>>> {
    let say = |error| Some(Box::new(refusal(error, None, None)));
    let first_frame = async {
        loop {
            match websocket.next().await {
                // Reading on sends the answer to a ping or a close.
                Some(Ok(Frame::Ping(_) | Frame::Pong(_) | Frame::Close(_))) => {}
                None => return Err(None),
                Some(Ok(frame)) => return Ok(frame),
                Some(Err(cause)) => return Err(explain(cause).and_then(say)),
            }
        }
    };
    let frame = tokio::select! {
        frame = timeout(HELLO_TIMEOUT, first_frame) => frame.map_err(|_| say(errors::hello_timeout()))??,
        () = hall.stopped() => return Err(say(errors::shutting_down())),
    };
    Session::open(hall, address, text_of(&frame))
        .await
        .map_err(Some)
}

fn text_of(frame: &Frame) -> Option<&str> {
    match frame {
        Frame::Text(text) => Some(text),
        _ => None,
    }
}

fn explain(cause: axum::Error) -> Option<Error> {
    match *cause.into_inner().downcast::<tungstenite::Error>().ok()? {
        tungstenite::Error::Capacity(_) => {
            Some(errors::too_long("message", MESSAGE_BYTES, "bytes"))
        }
        tungstenite::Error::Utf8(_) => Some(errors::not_text()),
        _ => None,
    }
}

async fn turn_away(mut websocket: WebSocket, refusal: &Message) -> Result<(), axum::Error> {
    websocket.send(Frame::Text(encode(refusal))).await?;
    websocket.send(close_frame(close_code::POLICY)).await?;
    // Closing with unread input would reset the connection, and could lose the refusal.
    while let Some(Ok(_)) = websocket.next().await {}
    Ok(())
}

fn close_frame(code: u16) -> Frame {
    Frame::Close(Some(CloseFrame {
        code,
        reason: "".into(),
    }))
}

struct Pulse {
    heard_at: Instant,
    ping_is_due: bool,
    pinged_at: Option<Instant>,
}

impl Pulse {
    fn take_ping(&mut self) -> Option<Frame> {
        std::mem::take(&mut self.ping_is_due).then(|| {
            self.pinged_at = Some(Instant::now());
            Frame::Ping(Default::default())
        })
    }
}

async fn converse(
    websocket: Box<WebSocket>,
    session: Box<Session>,
    resumption: Box<Resumption>,
    hall: Arc<Hall>,
    _counted: Counted,
) {
    let (socket, connection) = (
        Arc::clone(&session.socket),
        Connection::new(websocket).await,
    );
    socket.connect(Arc::<Connection>::downgrade(&connection));
    let pulse = Mutex::new(Pulse {
        heard_at: Instant::now(),
        ping_is_due: false,
        pinged_at: None,
    });
    let mut writing = pin!(async {
        tokio::select! {
            biased;
            _ = write(&connection, &socket, &pulse, &hall) => {}
            () = socket.overflowed() => { hall.metrics.slow_sockets_closed.inc(); }
            () = watch_pulse(&socket, &pulse) => {}
        }
        socket.close();
    });
    // A request that has begun is never cut short, whatever becomes of the connection.
    let has_written = {
        let mut reading = pin!(read(&connection, session, resumption, &pulse));
        tokio::select! {
            biased;
            () = &mut writing => {
                reading.await;
                true
            }
            () = &mut reading => false,
        }
    };
    let parting = async {
        if !has_written {
            writing.await;
        }
        while let Some(Ok(_)) = connection.next().await {}
    };
    let _ = Box::pin(timeout(PARTING, parting)).await;
}

async fn read(
    connection: &Connection,
    mut session: Box<Session>,
    resumption: Box<Resumption>,
    pulse: &Mutex<Pulse>,
) {
    let note_progress = || pulse.lock().heard_at = Instant::now();
    Box::pin(session.resume(*resumption, note_progress)).await;
    while !session.socket.is_closed() {
        let incoming = tokio::select! {
            biased;
            incoming = connection.next(), if session.socket.may_be_read() => Some(incoming),
            () = session.socket.needs_attention() => None,
        };
        session.heed_signals().await;
        let frame = match incoming {
            _ if session.socket.is_closed() => return,
            None => continue,
            Some(Some(Ok(frame))) => frame,
            Some(Some(Err(cause))) => {
                return explain(cause).map_or((), |cause| session.dismiss(cause));
            }
            Some(None) => return,
        };
        pulse.lock().heard_at = Instant::now();
        match frame {
            Frame::Close(_) => return,
            Frame::Ping(_) => session.pace(1).await,
            Frame::Pong(_) => {
                let pinged_at = pulse.lock().pinged_at.take();
                match pinged_at {
                    Some(pinged_at) => session.lag = pinged_at.elapsed().as_millis() as u64,
                    None => session.pace(1).await,
                }
            }
            frame => session.handle(text_of(&frame)).await,
        }
        // Frames that are already buffered would never make this task yield.
        tokio::task::consume_budget().await;
    }
}

async fn write(
    connection: &Connection,
    socket: &Socket,
    pulse: &Mutex<Pulse>,
    hall: &Hall,
) -> Result<(), axum::Error> {
    loop {
        let is_closed = socket.is_closed();
        connection
            .write(|| socket.take_frame().map(Frame::Text))
            .await?;
        if is_closed {
            let mut code = Some(match hall.is_stopping() {
                true => close_code::RESTART,
                false => close_code::NORMAL,
            });
            return connection.write(|| code.take().map(close_frame)).await;
        }
        if pulse.lock().ping_is_due {
            connection.write(|| pulse.lock().take_ping()).await?;
        }
        socket.writable().await;
    }
}

/// Returns when the client has been silent for too long.
async fn watch_pulse(socket: &Socket, pulse: &Mutex<Pulse>) {
    while pulse.lock().heard_at.elapsed() < SILENCE {
        pulse.lock().ping_is_due = true;
        socket.wake_writer();
        sleep(PING_EVERY).await;
    }
}
