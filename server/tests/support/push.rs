//! A push service on loopback, and the browsers behind it. It reads what it is sent by the RFCs'
//! own steps, with other code than the server writes it with.

use std::collections::{HashMap, VecDeque};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};
use std::time::{Instant, SystemTime};

use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD as BASE64;
use ring::{aead, hmac};
use serde_json::{Value, json};
use web_push_native::p256::ecdsa::signature::Verifier;
use web_push_native::p256::{PublicKey, SecretKey, ecdh, ecdsa};

use super::{Client, eventually, merged};

// The browser of RFC 8291's example.
const PRIVATE_KEY: &str = "q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94";
const PUBLIC_KEY: &str =
    "BCVxsr7N_eNgVRqvHtD0zTZsEc6-VV-JvLexhqUzORcxaOzi6-AYWXvTBHm4bjyPjs7Vd8pZGH6SRpkNtoIAiw4";
const AUTH: &str = "BTBZMqHH6r4Tts7J_aSIgg";

/// As an answer: there is none, and the connection stays open.
pub const HANG: &str = "";

pub struct Received {
    pub at: Instant,
    /// By their names in lower case.
    pub headers: HashMap<String, String>,
    pub body: Vec<u8>,
}

#[derive(Default)]
struct Mailbox {
    /// What follows `HTTP/1.1` in each of the next answers. After them comes 201.
    answers: VecDeque<String>,
    unread: VecDeque<Received>,
    /// When the request came that the server is still waiting on.
    hanging_since: Option<Instant>,
}

pub struct PushService {
    pub origin: String,
    /// By device.
    mailboxes: Arc<Mutex<HashMap<String, Mailbox>>>,
}

impl PushService {
    pub fn start() -> Self {
        Self::start_with(None)
    }

    pub fn start_with(tls: Option<Arc<rustls::ServerConfig>>) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let scheme = if tls.is_some() { "https" } else { "http" };
        let origin = format!("{scheme}://{}", listener.local_addr().unwrap());
        let mailboxes = Arc::default();
        let shared = Arc::clone(&mailboxes);
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let (mailboxes, tls) = (Arc::clone(&shared), tls.clone());
                std::thread::spawn(move || match tls.map(rustls::ServerConnection::new) {
                    Some(tls) => serve(rustls::StreamOwned::new(tls.unwrap(), stream), &mailboxes),
                    None => serve(stream, &mailboxes),
                });
            }
        });
        Self { origin, mailboxes }
    }

    /// The flags that let a server send here, and nowhere else.
    pub fn flags(&self) -> [&str; 2] {
        ["--push-hosts", &self.origin]
    }

    pub fn endpoint(&self, device: &str) -> String {
        format!("{}/{device}", self.origin)
    }

    /// The request, as a browser fills it.
    pub fn subscription(&self, device: &str) -> Value {
        json!({"type": "subscribe_push", "endpoint": self.endpoint(device), "expirationTime": null,
               "keys": {"p256dh": PUBLIC_KEY, "auth": AUTH}})
    }

    /// Subscribes, and hides the socket's page.
    #[track_caller]
    pub fn pocket(&self, client: &mut Client, device: &str, fields: Value) {
        client.ok(merged(self.subscription(device), fields));
        client.ok(json!({"type": "look", "hidden": true}));
    }

    fn mailbox<T>(&self, device: &str, with: impl FnOnce(&mut Mailbox) -> T) -> T {
        with(
            self.mailboxes
                .lock()
                .unwrap()
                .entry(device.into())
                .or_default(),
        )
    }

    pub fn will_answer(&self, device: &str, answers: &[&str]) {
        self.mailbox(device, |mailbox| {
            mailbox.answers = answers.iter().map(|&answer| answer.into()).collect()
        });
    }

    pub fn hanging_since(&self, device: &str) -> Option<Instant> {
        self.mailbox(device, |mailbox| mailbox.hanging_since)
    }

    pub fn unread(&self, device: &str) -> usize {
        self.mailbox(device, |mailbox| mailbox.unread.len())
    }

    #[track_caller]
    pub fn next(&self, device: &str) -> Received {
        eventually("a push", || {
            self.mailbox(device, |mailbox| mailbox.unread.pop_front())
        })
    }

    /// The payload of the next push, which must be of this kind and about this match.
    #[track_caller]
    pub fn expect(&self, device: &str, kind: &str, id: &str) -> Value {
        let payload = self.next(device).payload();
        assert!(
            payload["kind"] == kind && payload["match"] == id,
            "{payload} is not {kind} in {id}"
        );
        payload
    }
}

fn serve(stream: impl Read + Write, mailboxes: &Mutex<HashMap<String, Mailbox>>) -> Option<()> {
    let mut stream = BufReader::new(stream);
    let mut lines = (&mut stream).lines().map_while(Result::ok);
    let device = lines
        .next()?
        .strip_prefix("POST /")?
        .strip_suffix(" HTTP/1.1")?
        .to_owned();
    let split = |line: String| {
        line.split_once(": ")
            .map(|(name, value)| (name.to_lowercase(), value.to_owned()))
    };
    let headers: HashMap<_, _> = lines.map_while(split).collect();
    let mut body = vec![0; headers["content-length"].parse().ok()?];
    stream.read_exact(&mut body).ok()?;
    let answer = {
        let mut mailboxes = mailboxes.lock().unwrap();
        let mailbox = mailboxes.entry(device.clone()).or_default();
        mailbox.unread.push_back(Received {
            at: Instant::now(),
            headers,
            body,
        });
        mailbox.answers.pop_front().unwrap_or("201 Created".into())
    };
    if answer == HANG {
        let note = |since| {
            mailboxes
                .lock()
                .unwrap()
                .get_mut(&device)
                .unwrap()
                .hanging_since = since
        };
        note(Some(Instant::now()));
        let _ = stream.read_to_end(&mut Vec::new());
        note(None);
        return None;
    }
    let answer = format!("HTTP/1.1 {answer}\r\nContent-Length: 0\r\n\r\n");
    stream.get_mut().write_all(answer.as_bytes()).ok()?;
    stream.get_mut().flush().ok()
}

pub fn bytes(base64url: &str) -> Vec<u8> {
    BASE64.decode(base64url).unwrap()
}

/// RFC 8291, section 3.4, for a body of one record.
pub fn decrypt(body: &[u8]) -> Vec<u8> {
    let mac = |key: &[u8], parts: &[&[u8]]| {
        hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), &parts.concat())
            .as_ref()
            .to_vec()
    };
    let (salt, size, sender, record) = (&body[..16], &body[16..20], &body[21..86], &body[86..]);
    assert!(body[20] == 65 && u32::from_be_bytes(size.try_into().unwrap()) as usize > record.len());
    let own = SecretKey::from_slice(&bytes(PRIVATE_KEY))
        .unwrap()
        .to_nonzero_scalar();
    let shared = ecdh::diffie_hellman(own, PublicKey::from_sec1_bytes(sender).unwrap().as_affine());
    let combined = mac(&bytes(AUTH), &[&shared.raw_secret_bytes()[..]]);
    let material = mac(
        &combined,
        &[b"WebPush: info\0", &bytes(PUBLIC_KEY), sender, &[1]],
    );
    let root = mac(salt, &[&material]);
    let key = mac(&root, &[b"Content-Encoding: aes128gcm\0\x01"]);
    let nonce = mac(&root, &[b"Content-Encoding: nonce\0\x01"]);
    let key =
        aead::LessSafeKey::new(aead::UnboundKey::new(&aead::AES_128_GCM, &key[..16]).unwrap());
    let (nonce, mut record) = (
        aead::Nonce::try_assume_unique_for_key(&nonce[..12]).unwrap(),
        record.to_vec(),
    );
    let plain = key
        .open_in_place(nonce, aead::Aad::empty(), &mut record)
        .unwrap();
    plain
        .strip_suffix(&[2])
        .expect("the mark of a last record")
        .to_vec()
}

impl Received {
    pub fn payload(&self) -> Value {
        serde_json::from_slice(&decrypt(&self.body)).unwrap()
    }

    /// RFC 8292: the claims, which this key must have signed, and which last a day at most.
    #[track_caller]
    pub fn claims(&self, key: &str) -> Value {
        let token = self.headers["authorization"]
            .strip_prefix("vapid t=")
            .unwrap();
        let token = token
            .strip_suffix(&format!(", k={key}"))
            .expect("the welcome's key");
        let (signed, signature) = token.rsplit_once('.').unwrap();
        let signature = ecdsa::Signature::from_slice(&bytes(signature)).unwrap();
        let key = ecdsa::VerifyingKey::from_sec1_bytes(&bytes(key)).unwrap();
        key.verify(signed.as_bytes(), &signature).unwrap();
        let (head, claims) = signed.split_once('.').unwrap();
        let [head, claims]: [Value; 2] =
            [head, claims].map(|part| serde_json::from_slice(&bytes(part)).unwrap());
        assert_eq!(head, json!({"typ": "JWT", "alg": "ES256"}));
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
        assert!((now + 1..now + 86_400).contains(&claims["exp"].as_u64().unwrap()));
        claims
    }
}
