//! Notes between nodes over NATS. They arrive in order, or the receiver learns that some did not.
//!
//! Each node has one subject. A packet holds the sender, a serial number, and a piece of a stream
//! of JSON lines.

use std::collections::{BTreeMap, HashMap};
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use anyhow::{Context, bail};
use async_nats::connection::State;
use async_nats::{Client, ConnectOptions, ServerAddr, Subscriber};
use futures_util::StreamExt;
use tokio::sync::{mpsc, oneshot};
use tokio::time::timeout;
use url::Url;

use super::{NodeId, Note};
use crate::base::text::percent_decoded;

/// Notes beyond this many waiting are dropped, which the receivers then heal like any loss.
const QUEUED_NOTES: usize = 65_536;
const NOTES_PER_PASS: usize = 256;
const PACKET_BYTES: usize = 60_000;
const PUBLISH_PATIENCE: Duration = Duration::from_secs(1);
const EXAMPLE: &str = "write --nats-url like nats://USER:PASSWORD@HOST:4222, or tls://… for TLS, \
                       with a password's special characters as %XX";

fn subject(node: NodeId) -> String {
    format!("boardhall.{node}")
}

pub fn packet(from: NodeId, serial: u64, piece: &[u8]) -> Vec<u8> {
    [&from.to_be_bytes(), &serial.to_be_bytes(), piece].concat()
}

/// No error repeats the address, since it may hold a password.
async fn dial(urls: &str, authority: Option<&Path>) -> anyhow::Result<Client> {
    let mut options = ConnectOptions::new()
        .name("boardhall")
        .connection_timeout(Duration::from_secs(2))
        .ping_interval(Duration::from_secs(2))
        .reconnect_delay_callback(|attempts| Duration::from_millis(50 * attempts.min(4) as u64));
    let (mut servers, mut uses_tls) = (Vec::new(), authority.is_some());
    for text in urls.split(',') {
        let url = Url::parse(text.trim()).ok();
        let Some(mut url) = url.filter(|url| matches!(url.scheme(), "nats" | "tls")) else {
            bail!(EXAMPLE);
        };
        options = match (percent_decoded(url.username()), url.password()) {
            (user, Some(password)) => options.user_and_password(user, percent_decoded(password)),
            (token, None) if !token.is_empty() => options.token(token),
            _ => options,
        };
        uses_tls |= url.scheme() == "tls";
        let _ = (url.set_username(""), url.set_password(None));
        servers.push(ServerAddr::from_url(url).ok().context(EXAMPLE)?);
    }
    if let Some(path) = authority {
        options = options.add_root_certificates(path.to_owned());
    }
    let connected = options.require_tls(uses_tls).connect(servers).await;
    connected.context("cannot connect to NATS; check that it runs, and --nats-url")
}

enum Queued {
    Note(NodeId, Note),
    Flush(oneshot::Sender<()>),
}

#[derive(Clone)]
pub struct Bus {
    client: Client,
    queue: mpsc::Sender<Queued>,
    has_overflowed: Arc<AtomicBool>,
}

impl Bus {
    pub async fn connect(
        urls: &str,
        authority: Option<&Path>,
        node: NodeId,
    ) -> anyhow::Result<(Self, Reader)> {
        let client = dial(urls, authority).await?;
        let subscriber = client.subscribe(subject(node)).await?;
        let (queue, queued) = mpsc::channel(QUEUED_NOTES);
        let has_overflowed = Arc::default();
        tokio::spawn(write(
            client.clone(),
            node,
            queued,
            Arc::clone(&has_overflowed),
        ));
        let reader = Reader {
            subscriber,
            streams: HashMap::new(),
        };
        Ok((
            Self {
                client,
                queue,
                has_overflowed,
            },
            reader,
        ))
    }

    pub fn is_connected(&self) -> bool {
        self.client.connection_state() == State::Connected
    }

    pub fn send(&self, to: NodeId, note: Note) {
        if self.queue.try_send(Queued::Note(to, note)).is_err() {
            self.has_overflowed.store(true, Relaxed);
        }
    }

    /// Returns once all that was sent has left this node.
    pub async fn flush(&self) {
        let (done, flushed) = oneshot::channel();
        let _ = self.queue.send(Queued::Flush(done)).await;
        let _ = flushed.await;
        let _ = self.client.flush().await;
    }
}

async fn write(
    client: Client,
    own: NodeId,
    mut queue: mpsc::Receiver<Queued>,
    has_overflowed: Arc<AtomicBool>,
) {
    let (mut serials, mut batch) = (HashMap::<NodeId, u64>::new(), Vec::new());
    while queue.recv_many(&mut batch, NOTES_PER_PASS).await > 0 {
        if has_overflowed.swap(false, Relaxed) {
            serials.values_mut().for_each(|serial| *serial += 1);
        }
        let (mut streams, mut flushes) = (BTreeMap::<NodeId, Vec<u8>>::new(), Vec::new());
        for queued in batch.drain(..) {
            match queued {
                Queued::Flush(done) => flushes.push(done),
                Queued::Note(to, note) => {
                    let stream = streams.entry(to).or_default();
                    serde_json::to_writer(&mut *stream, &note).expect("notes have string keys");
                    stream.push(b'\n');
                }
            }
        }
        for (to, stream) in streams {
            let serial = serials.entry(to).or_default();
            for piece in stream.chunks(PACKET_BYTES) {
                let packet = packet(own, *serial, piece);
                *serial += 1;
                let _ = timeout(PUBLISH_PATIENCE, client.publish(subject(to), packet.into())).await;
            }
        }
    }
}

pub struct Reader {
    subscriber: Subscriber,
    streams: HashMap<NodeId, Stream>,
}

pub struct Received {
    pub from: NodeId,
    /// Whether something was lost before these notes.
    pub after_loss: bool,
    pub notes: Vec<Note>,
}

impl Reader {
    pub async fn next(&mut self) -> Option<Received> {
        loop {
            let packet = self.subscriber.next().await?.payload;
            if let Some((from, rest)) = packet.split_first_chunk()
                && let Some((serial, piece)) = rest.split_first_chunk()
            {
                let from = NodeId::from_be_bytes(*from);
                let stream = self.streams.entry(from).or_default();
                let (after_loss, notes) = stream.add(u64::from_be_bytes(*serial), piece);
                return Some(Received {
                    from,
                    after_loss,
                    notes,
                });
            }
        }
    }
}

#[derive(Default)]
struct Stream {
    next_serial: u64,
    unfinished_line: Vec<u8>,
}

impl Stream {
    /// The tail of a line whose head was lost is passed over.
    fn add(&mut self, serial: u64, piece: &[u8]) -> (bool, Vec<Note>) {
        let after_loss = std::mem::replace(&mut self.next_serial, serial.wrapping_add(1)) != serial;
        let mut bytes = std::mem::take(&mut self.unfinished_line);
        if after_loss {
            bytes.clear();
        }
        bytes.extend_from_slice(piece);
        let mut lines = bytes.split(|&byte| byte == b'\n');
        self.unfinished_line = lines.next_back().unwrap_or_default().to_vec();
        let notes = lines.filter_map(|line| serde_json::from_slice(line).ok());
        (after_loss, notes.collect())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stream_joins_pieces_and_reports_a_loss() {
        let mut stream = Stream::default();
        let mut add = |serial, piece: &str| {
            let (after_loss, notes) = stream.add(serial, piece.as_bytes());
            (after_loss, serde_json::to_string(&notes).unwrap())
        };
        assert_eq!(add(0, "\"Beat\"\n{\"Clos"), (false, r#"["Beat"]"#.into()));
        assert_eq!(
            add(1, "ed\":7}\n\"FromLater\"\n{\"Closed\":1"),
            (false, r#"[{"Closed":7}]"#.into())
        );
        assert_eq!(add(3, "2}\n\"Gone\"\n"), (true, r#"["Gone"]"#.into()));
    }
}
