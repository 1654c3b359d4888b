//! A WebSocket relay that notes what clients send, and can lose what the server answers.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

use futures_util::{SinkExt, StreamExt};
use serde_json::Value;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_tungstenite::{accept_async, connect_async_with_config};

use crate::support::soon;

pub struct Relay {
    pub address: SocketAddr,
    /// None while there is no server.
    pub target: watch::Sender<Option<SocketAddr>>,
    sent: watch::Sender<Vec<Value>>,
    sockets: AtomicUsize,
    /// The sockets numbered below this hear nothing more.
    deaf_below: AtomicUsize,
    cuts: watch::Sender<()>,
}

impl Relay {
    pub async fn start() -> Arc<Self> {
        let listener = TcpListener::bind("127.0.0.1:0").await.unwrap();
        let relay = Arc::new(Self {
            address: listener.local_addr().unwrap(),
            target: Default::default(),
            sent: Default::default(),
            sockets: Default::default(),
            deaf_below: Default::default(),
            cuts: Default::default(),
        });
        let shared = Arc::clone(&relay);
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                tokio::spawn(Arc::clone(&shared).carry(stream));
            }
        });
        relay
    }

    async fn carry(self: Arc<Self>, stream: TcpStream) -> Option<()> {
        let (number, mut cuts) = (self.sockets.fetch_add(1, SeqCst), self.cuts.subscribe());
        let url = format!("ws://{}/ws", (*self.target.borrow())?);
        let (mut server, _) = connect_async_with_config(url, None, true).await.ok()?;
        stream.set_nodelay(true).ok()?;
        let mut client = accept_async(stream).await.ok()?;
        loop {
            tokio::select! {
                frame = client.next() => {
                    let frame = frame?.ok()?;
                    if frame.is_text() {
                        let request = serde_json::from_str(frame.to_text().unwrap()).unwrap();
                        self.sent.send_modify(|sent| sent.push(request));
                    }
                    server.send(frame).await.ok()?;
                }
                frame = server.next() => {
                    let frame = frame?.ok()?;
                    if number >= self.deaf_below.load(SeqCst) {
                        client.send(frame).await.ok()?;
                    }
                }
                _ = cuts.changed() => return None,
            }
        }
    }

    /// The open sockets stay open, and still reach the server.
    pub fn lose_answers(&self) {
        self.deaf_below.store(self.sockets.load(SeqCst), SeqCst);
    }

    pub fn cut(&self) {
        self.cuts.send_replace(());
    }

    pub fn sent(&self, kind: &str) -> Vec<Value> {
        let sent = self.sent.borrow();
        sent.iter()
            .filter(|request| request["type"] == kind)
            .cloned()
            .collect()
    }

    pub async fn until_sent(&self, kind: &str, count: usize) {
        let mut changes = self.sent.subscribe();
        while self.sent(kind).len() < count {
            soon(changes.changed()).await.unwrap();
        }
    }
}
