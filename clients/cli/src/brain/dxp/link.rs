//! The socket to a DamExchange engine, which is started for one match or is running already.

use std::collections::{BTreeMap, BTreeSet, VecDeque};
use std::io::{self, ErrorKind, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream, ToSocketAddrs};
use std::sync::Mutex;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, bail, ensure};

use crate::brain::family::{GLANCE, GRACE};
use crate::brain::process::{Process, excerpt};
use crate::brain::{Spec, lock};

/// In a command, the port on which the engine is to listen.
pub const ENGINE_PORT: &str = "{port}";
/// In a command, the port to which the engine is to connect.
pub const CLIENT_PORT: &str = "{client-port}";

const LONGEST_MESSAGE_BYTES: usize = 4096;
/// An engine takes a moment to listen, and the system may meanwhile offer its port again.
const REMEMBERED_PORTS: usize = 512;
const STALE_MESSAGES: usize = 100;

static GIVEN_PORTS: Mutex<VecDeque<u16>> = Mutex::new(VecDeque::new());
/// The addresses of running engines that are in a match.
static ENGAGED: Mutex<BTreeSet<String>> = Mutex::new(BTreeSet::new());
/// Their sockets between matches, since some engines exit when theirs closes.
static RESTING: Mutex<BTreeMap<String, Wire>> = Mutex::new(BTreeMap::new());

/// Gives matches that were cut short the time to end their games, or the next would be refused.
pub fn wait_for_running_engines() {
    let deadline = Instant::now() + GRACE;
    while !lock(&ENGAGED).is_empty() && Instant::now() < deadline {
        thread::sleep(GLANCE);
    }
}

/// The sole use of a running engine.
struct Engagement(String);

impl Engagement {
    fn wait_for(address: &str, deadline: Instant) -> Result<Self> {
        while !lock(&ENGAGED).insert(address.to_owned()) {
            ensure!(
                Instant::now() < deadline,
                "the engine at {address} is in another match"
            );
            thread::sleep(GLANCE);
        }
        Ok(Self(address.to_owned()))
    }
}

impl Drop for Engagement {
    fn drop(&mut self) {
        lock(&ENGAGED).remove(&self.0);
    }
}

enum Peer {
    Started(Process),
    Running(Engagement),
}

pub struct Link {
    name: String,
    timeout: Duration,
    /// None once it has failed.
    wire: Option<Wire>,
    peer: Peer,
    /// Engines explain their refusals in chat.
    last_chat: Option<String>,
}

impl Link {
    pub fn open(spec: &Spec, shows_errors: bool) -> Result<Self> {
        let deadline = Instant::now() + spec.timeout();
        let (wire, peer) = match &spec.address {
            Some(address) => {
                let engagement = Engagement::wait_for(address, deadline)?;
                let resting = lock(&RESTING).remove(address);
                let wire = match resting.and_then(Wire::if_open) {
                    Some(wire) => wire,
                    None => Wire::connect(address, spec.timeout())
                        .with_context(|| format!("cannot reach an engine at {address}"))?,
                };
                (wire, Peer::Running(engagement))
            }
            None => {
                let (wire, process) = start(spec, shows_errors, deadline)?;
                (wire, Peer::Started(process))
            }
        };
        Ok(Self {
            name: spec.name.clone(),
            timeout: spec.timeout(),
            wire: Some(wire),
            peer,
            last_chat: None,
        })
    }

    pub fn has_own_program(&self) -> bool {
        matches!(self.peer, Peer::Started(_))
    }

    /// If the engine has gone, the next `receive` says so.
    pub fn send(&self, message: &str) {
        if let Some(wire) = &self.wire {
            let _ = (&wire.stream).write_all(format!("{message}\0").as_bytes());
        }
    }

    /// The next message of one of these kinds. `gives_up` is asked every few milliseconds.
    pub fn receive<const N: usize>(
        &mut self,
        awaited: &str,
        kinds: [char; N],
        gives_up: impl Fn() -> bool,
    ) -> Result<String> {
        let deadline = Instant::now() + self.timeout;
        while !gives_up() {
            let fault = match self.wire.as_mut().context("the socket has closed")?.next() {
                Ok(Some(message)) if message.starts_with(kinds) => return Ok(message),
                Err(cause) if cause.kind() == ErrorKind::InvalidData => cause.to_string(),
                Err(_) => format!("closed its socket before it gave its {awaited}"),
                Ok(_) if Instant::now() >= deadline => {
                    let limit = humantime::format_duration(self.timeout);
                    format!("gave no {awaited} in {limit} (timeout= allows more time)")
                }
                Ok(other) => {
                    match other
                        .as_deref()
                        .and_then(|message| message.split_at_checked(1))
                    {
                        Some(("C", text)) => self.last_chat = Some(excerpt(text)),
                        // It asks for a takeback, which is "not supported".
                        Some(("B", _)) => self.send("K1"),
                        _ => {}
                    }
                    continue;
                }
            };
            self.send("E00");
            self.wire = None;
            return Err(self.fault(&fault));
        }
        bail!("{} was no longer needed", self.name)
    }

    /// Ends a program of the client's own, and quotes what the engine last said.
    pub fn fault(&self, fault: &str) -> anyhow::Error {
        let chat = self
            .last_chat
            .as_ref()
            .map(|text| format!("; its last chat: {text}"));
        let fault = format!("{fault}{}", chat.unwrap_or_default());
        match &self.peer {
            Peer::Started(process) => process.stop_for(&fault),
            Peer::Running(_) => anyhow!("{} {fault}", self.name),
        }
    }
}

impl Drop for Link {
    fn drop(&mut self) {
        if let (Peer::Running(engagement), Some(wire)) = (&self.peer, self.wire.take()) {
            lock(&RESTING).insert(engagement.0.clone(), wire);
        }
    }
}

fn start(spec: &Spec, shows_errors: bool, deadline: Instant) -> Result<(Wire, Process)> {
    let (listener, port) = fresh_listener().context("cannot open a port for the engine")?;
    let listener = spec
        .command
        .iter()
        .any(|word| word.contains(CLIENT_PORT))
        .then_some(listener);
    let mut spec = spec.clone();
    for word in &mut spec.command {
        *word = word
            .replace(ENGINE_PORT, &port.to_string())
            .replace(CLIENT_PORT, &port.to_string());
    }
    let process = Process::start(&spec, shows_errors)?;
    loop {
        thread::sleep(GLANCE);
        if process.has_ended() {
            return Err(process.crashed("connection"));
        }
        let stream = match &listener {
            Some(listener) => listener.accept().map(|(stream, _)| stream),
            None => TcpStream::connect_timeout(&(Ipv4Addr::LOCALHOST, port).into(), GRACE),
        };
        if let Ok(stream) = stream {
            return Ok((Wire::new(stream)?, process));
        }
        if Instant::now() >= deadline {
            let limit = humantime::format_duration(spec.timeout());
            return Err(process.stop_for(&format!("made no connection on port {port} in {limit}")));
        }
    }
}

fn fresh_listener() -> io::Result<(TcpListener, u16)> {
    let mut given = lock(&GIVEN_PORTS);
    // These stay bound, so that the system offers others.
    let mut passed_over = Vec::new();
    loop {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?;
        let port = listener.local_addr()?.port();
        if !given.contains(&port) {
            given.truncate(REMEMBERED_PORTS - 1);
            given.push_front(port);
            listener.set_nonblocking(true)?;
            return Ok((listener, port));
        }
        passed_over.push(listener);
    }
}

/// Messages that each end with a zero byte.
struct Wire {
    stream: TcpStream,
    unread: Vec<u8>,
}

impl Wire {
    fn new(stream: TcpStream) -> io::Result<Self> {
        stream.set_nonblocking(false)?;
        stream.set_nodelay(true)?;
        stream.set_read_timeout(Some(GLANCE))?;
        stream.set_write_timeout(Some(GRACE))?;
        Ok(Self {
            stream,
            unread: Vec::new(),
        })
    }

    fn connect(address: &str, timeout: Duration) -> io::Result<Self> {
        let mut outcome = Err(ErrorKind::AddrNotAvailable.into());
        for address in address.to_socket_addrs()? {
            outcome = outcome.or_else(|_| TcpStream::connect_timeout(&address, timeout));
        }
        Self::new(outcome?)
    }

    /// Passes over what is left of the last game.
    fn if_open(mut self) -> Option<Self> {
        for _ in 0..STALE_MESSAGES {
            if self.next().ok()?.is_none() {
                return Some(self);
            }
        }
        None
    }

    /// None if no whole message comes within a few milliseconds.
    fn next(&mut self) -> io::Result<Option<String>> {
        if !self.unread.contains(&0) {
            if self.unread.len() > LONGEST_MESSAGE_BYTES {
                let fault = format!("sent a message of over {LONGEST_MESSAGE_BYTES} bytes");
                return Err(io::Error::new(ErrorKind::InvalidData, fault));
            }
            let mut bytes = [0; 512];
            match self.stream.read(&mut bytes).map_err(|cause| cause.kind()) {
                Ok(0) => return Err(ErrorKind::UnexpectedEof.into()),
                Ok(count) => self.unread.extend(&bytes[..count]),
                Err(ErrorKind::WouldBlock | ErrorKind::TimedOut | ErrorKind::Interrupted) => {}
                Err(kind) => return Err(kind.into()),
            }
        }
        Ok(self.unread.iter().position(|&byte| byte == 0).map(|end| {
            let message = String::from_utf8_lossy(&self.unread[..end])
                .trim()
                .to_owned();
            self.unread.drain(..=end);
            message
        }))
    }
}
