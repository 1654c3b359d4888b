//! A WebSocket that speaks plain JSON, and so shares no mistake with the server's own types.

use std::collections::HashMap;
use std::io::ErrorKind;
use std::net::{SocketAddr, TcpStream};
use std::time::Instant;

use serde_json::{Value, json};
use tokio_tungstenite::tungstenite::client::IntoClientRequest;
use tokio_tungstenite::tungstenite::http::HeaderName;
use tokio_tungstenite::tungstenite::{self, Error, HandshakeError, Message, WebSocket};

use super::{PATIENCE, merged};

/// A JSON string as an owned one.
#[track_caller]
pub fn text(value: &Value) -> String {
    match value.as_str() {
        Some(text) => text.to_owned(),
        None => panic!("not a string: {value}"),
    }
}

/// `code/reason` of an error, or else the message's type.
pub fn cause(message: &Value) -> String {
    match message["type"].as_str() {
        Some("error") => format!("{}/{}", text(&message["code"]), text(&message["reason"])),
        _ => text(&message["type"]),
    }
}

/// It reads only while a method waits. Dropping it cuts the connection without a goodbye.
pub struct Client {
    pub socket: WebSocket<TcpStream>,
    /// Null until welcomed.
    pub welcome: Value,
    /// Every text frame read so far, as it came.
    pub frames: Vec<String>,
    /// The messages that no `wait` has taken, oldest first.
    pub unread: Vec<Value>,
    /// The code of the server's close frame.
    pub close_code: Option<u16>,
    states: HashMap<String, Value>,
    requests: u64,
}

impl Client {
    #[track_caller]
    pub fn connect(address: SocketAddr) -> Self {
        Self::open(address, "/ws", &[]).unwrap_or_else(|status| panic!("no socket: {status}"))
    }

    /// The error is the HTTP status that refused the upgrade.
    pub fn open(address: SocketAddr, path: &str, headers: &[(&str, &str)]) -> Result<Self, u16> {
        let stream = TcpStream::connect(address).unwrap();
        stream.set_nodelay(true).unwrap();
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_write_timeout(Some(PATIENCE)).unwrap();
        let url = format!("ws://{address}{path}");
        let mut request = url.into_client_request().unwrap();
        for (name, value) in headers {
            let name: HeaderName = name.parse().unwrap();
            request.headers_mut().insert(name, value.parse().unwrap());
        }
        match tungstenite::client(request, stream) {
            Ok((socket, _)) => Ok(Self {
                socket,
                welcome: Value::Null,
                frames: Vec::new(),
                unread: Vec::new(),
                close_code: None,
                states: HashMap::new(),
                requests: 0,
            }),
            Err(HandshakeError::Failure(Error::Http(response))) => Err(response.status().as_u16()),
            Err(cause) => panic!("no handshake: {cause}"),
        }
    }

    /// Gives the `welcome` once the first states are in too, or else the `error`.
    #[track_caller]
    pub fn hello(&mut self, fields: Value) -> Value {
        let answer = self.request(merged(json!({"type": "hello", "protocol": 1}), fields));
        if answer["type"] == "error" {
            return answer;
        }
        self.welcome = self.wait_for("welcome");
        self.welcome.clone()
    }

    pub fn token(&self) -> &str {
        self.welcome["token"].as_str().expect("a welcome")
    }

    /// The player's.
    pub fn id(&self) -> &str {
        self.welcome["player"]["id"].as_str().expect("a welcome")
    }

    pub fn name(&self) -> &str {
        self.welcome["player"]["name"].as_str().expect("a welcome")
    }

    /// A write to a closed socket shows at the next wait.
    pub fn send_text(&mut self, frame: &str) {
        let _ = self.socket.send(Message::text(frame));
    }

    /// Adds no `id`.
    pub fn send(&mut self, request: Value) {
        self.send_text(&request.to_string());
    }

    /// Sends with a new `id`, and gives it for `answer`.
    pub fn begin(&mut self, mut request: Value) -> u64 {
        self.requests += 1;
        request["id"] = self.requests.into();
        self.send(request);
        self.requests
    }

    #[track_caller]
    pub fn answer(&mut self, id: u64) -> Value {
        self.wait(|message| message["re"] == id)
    }

    /// Gives the `ok` or the `error`.
    #[track_caller]
    pub fn request(&mut self, request: Value) -> Value {
        let id = self.begin(request);
        self.answer(id)
    }

    /// Gives `None` if the socket closes first.
    pub fn try_request(&mut self, request: Value) -> Option<Value> {
        let id = self.begin(request);
        self.try_wait(|message| message["re"] == id)
    }

    #[track_caller]
    pub fn ok(&mut self, request: Value) -> Value {
        let answer = self.request(request.clone());
        assert_eq!(answer["type"], "ok", "{request} gave {answer}");
        answer
    }

    /// Gives the error, which must have this `code`, or this `code/reason`.
    #[track_caller]
    pub fn refused(&mut self, request: Value, code: &str) -> Value {
        let answer = self.request(request.clone());
        let fits = answer["type"] == "error" && (answer["code"] == code || cause(&answer) == code);
        assert!(fits, "{request} gave {answer}, not {code}");
        answer
    }

    /// Reads all that the server had queued for this socket, and gives the `pong`.
    #[track_caller]
    pub fn settle(&mut self) -> Value {
        self.ok(json!({"type": "ping"}));
        self.wait_for("pong")
    }

    /// Takes the oldest unread message that fits, and leaves the others.
    #[track_caller]
    pub fn wait(&mut self, fits: impl Fn(&Value) -> bool) -> Value {
        match self.try_wait(fits) {
            Some(message) => message,
            None => panic!("the socket closed after {}", self.latest_frames()),
        }
    }

    #[track_caller]
    pub fn wait_for(&mut self, kind: &str) -> Value {
        self.wait(|message| message["type"] == kind)
    }

    /// Gives `None` if the socket closes first.
    #[track_caller]
    pub fn try_wait(&mut self, fits: impl Fn(&Value) -> bool) -> Option<Value> {
        let (began, mut looked_at) = (Instant::now(), 0);
        loop {
            if let Some(found) = self.unread[looked_at..].iter().position(&fits) {
                return Some(self.unread.remove(looked_at + found));
            }
            looked_at = self.unread.len();
            if !self.read(began) {
                return None;
            }
        }
    }

    /// The latest state that was read of a match.
    #[track_caller]
    pub fn state(&self, id: &str) -> &Value {
        match self.states.get(id) {
            Some(state) => state,
            None => panic!("no state of {id} in {}", self.latest_frames()),
        }
    }

    /// Reads until the latest state of a match fits.
    #[track_caller]
    pub fn wait_state(&mut self, id: &str, fits: impl Fn(&Value) -> bool) -> Value {
        let began = Instant::now();
        while !self.states.get(id).is_some_and(&fits) {
            let is_open = self.read(began);
            assert!(is_open, "the socket closed after {}", self.latest_frames());
        }
        self.state(id).clone()
    }

    /// Asks for a full state.
    #[track_caller]
    pub fn sync(&mut self, id: &str) -> Value {
        self.unread.retain(|message| message["type"] != "state");
        self.ok(json!({"type": "sync", "match": id}));
        self.wait(|message| message["match"] == id && message["history"].is_array())
    }

    /// Reads until the server closes the socket.
    #[track_caller]
    pub fn wait_closed(&mut self) {
        let began = Instant::now();
        while self.read(began) {}
    }

    /// Every message of one type read so far, taken or not.
    pub fn received(&self, kind: &str) -> Vec<Value> {
        let messages = self.frames.iter().map(|frame| frame.parse::<Value>());
        let messages = messages.map(Result::unwrap);
        messages.filter(|message| message["type"] == kind).collect()
    }

    /// Reads one frame. False once the socket has closed.
    #[track_caller]
    fn read(&mut self, began: Instant) -> bool {
        let is_open = match self.socket.read() {
            Ok(Message::Text(frame)) => {
                self.keep(frame.as_str());
                true
            }
            Ok(Message::Close(frame)) => {
                self.close_code = frame.map(|frame| frame.code.into());
                let _ = self.socket.flush();
                false
            }
            Ok(_) => true,
            Err(Error::Io(cause)) => matches!(
                cause.kind(),
                ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted
            ),
            Err(_) => false,
        };
        let is_in_time = began.elapsed() < PATIENCE;
        assert!(is_in_time, "waited in vain after {}", self.latest_frames());
        is_open
    }

    fn keep(&mut self, frame: &str) {
        let message: Value = frame.parse().expect("a JSON frame");
        if message["type"] == "state" {
            self.states.insert(text(&message["match"]), message.clone());
        }
        self.frames.push(frame.to_owned());
        self.unread.push(message);
    }

    fn latest_frames(&self) -> String {
        let latest = &self.frames[self.frames.len().saturating_sub(4)..];
        let short = |frame: &String| format!("\n  {frame:.900}");
        latest.iter().map(short).collect()
    }
}
