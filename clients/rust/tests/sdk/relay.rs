//! A WebSocket relay that notes what clients send, and can lose or change what the server answers.

use std::net::SocketAddr;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::time::Duration;

use futures_util::{SinkExt, StreamExt};
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio_tungstenite::{accept_async, connect_async_with_config};

/// Gives the frames to send in place of one.
type Rewrite = Box<dyn Fn(Value) -> Vec<String> + Send + Sync>;

pub struct Relay {
    pub address: SocketAddr,
    /// None while there is no server.
    pub target: watch::Sender<Option<SocketAddr>>,
    sent: watch::Sender<Vec<Value>>,
    sockets: AtomicUsize,
    /// The sockets numbered below this hear nothing more.
    deaf_below: AtomicUsize,
    cuts: watch::Sender<()>,
    rewrite: watch::Sender<Option<Rewrite>>,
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
            rewrite: Default::default(),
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
        let mut start = [0; 8];
        stream.peek(&mut start).await.ok()?;
        if start == *b"GET /api" {
            return self.publish_a_fifth_game(stream).await;
        }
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
                        let rewritten = self.rewrite.borrow().as_ref().filter(|_| frame.is_text()).map(|rewrite| {
                            let message = frame.to_text().unwrap().parse().unwrap();
                            rewrite(message).into_iter().map(Into::into).collect()
                        });
                        for frame in rewritten.unwrap_or_else(|| vec![frame]) {
                            client.send(frame).await.ok()?;
                        }
                    }
                }
                _ = cuts.changed() => return None,
            }
        }
    }

    /// The server's own list, in which morris is merels, for wheat and brown.
    async fn publish_a_fifth_game(&self, mut client: TcpStream) -> Option<()> {
        let (mut request, mut answer) = (Vec::new(), String::new());
        while !request.ends_with(b"\r\n\r\n") {
            request.push(client.read_u8().await.ok()?);
        }
        let target = (*self.target.borrow())?;
        let mut server = TcpStream::connect(target).await.ok()?;
        server.write_all(&request).await.ok()?;
        server.read_to_string(&mut answer).await.ok()?;
        for (old, new) in [("morris", "merels"), ("white", "wheat"), ("black", "brown")] {
            answer = answer.replace(old, new);
        }
        client.write_all(answer.as_bytes()).await.ok()
    }

    pub fn rewrite(&self, rewrite: impl Fn(Value) -> Vec<String> + Send + Sync + 'static) {
        self.rewrite.send_replace(Some(Box::new(rewrite)));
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
            let changed = tokio::time::timeout(Duration::from_secs(120), changes.changed());
            changed.await.expect("it was never sent").unwrap();
        }
    }
}

/// A message as a later server might send it, after one of a new type.
pub fn from_a_later_server(mut message: Value) -> Vec<String> {
    fn add_fields(value: &mut Value) {
        match value {
            Value::Object(fields) => {
                for (name, field) in fields.iter_mut() {
                    // These are maps, whose keys are data.
                    if !["limits", "matches", "notation", "possible_ranks"].contains(&name.as_str())
                    {
                        add_fields(field);
                    }
                }
                fields.insert("aura".into(), json!([{"hue": 1}]));
            }
            Value::Array(items) => items.iter_mut().for_each(add_fields),
            _ => {}
        }
    }
    add_fields(&mut message);
    if message["options"].is_object() {
        message["options"]["seat"] = json!("loser");
    }
    if message["type"] == "state" && message["ply"] == 2 && message["result"].is_null() {
        message["status"] = json!("overtime");
    }
    let fanfare = json!({"type": "fanfare", "tune": [1]}).to_string();
    vec![fanfare, message.to_string().replace("morris", "merels")]
}

/// Spoils the states of xiangqi from the second ply on.
pub fn with_unreadable_xiangqi(mut message: Value) -> Vec<String> {
    if message["game"] == "xiangqi" && message["ply"].as_u64() >= Some(2) {
        message["legal"] = json!({"grouped": message["legal"]});
    }
    vec![message.to_string()]
}
