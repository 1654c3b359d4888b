//! A TCP relay between a node and a service, which sees all and can lose what the service says.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex};

#[derive(Clone, Copy, PartialEq)]
pub enum Way {
    FromNode,
    ToNode,
}

#[derive(Default)]
struct Shared {
    seen: Vec<u8>,
    trap: Option<(Way, &'static str)>,
    is_severed: bool,
}

pub struct Tap {
    pub port: u16,
    shared: Arc<Mutex<Shared>>,
}

impl Tap {
    pub fn before(service: u16) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let tap = Self {
            port: listener.local_addr().unwrap().port(),
            shared: Arc::default(),
        };
        let shared = Arc::clone(&tap.shared);
        std::thread::spawn(move || {
            let is_open = |_: &TcpStream| !shared.lock().unwrap().is_severed;
            for node in listener.incoming().flatten().filter(is_open) {
                let Ok(service) = TcpStream::connect(("127.0.0.1", service)) else {
                    continue;
                };
                let is_sprung = Arc::new(AtomicBool::new(false));
                for (way, from, to) in [
                    (Way::FromNode, &node, &service),
                    (Way::ToNode, &service, &node),
                ] {
                    let ends = [from, to].map(|end| end.try_clone().unwrap());
                    let (shared, is_sprung) = (Arc::clone(&shared), Arc::clone(&is_sprung));
                    std::thread::spawn(move || carry(way, ends, &shared, &is_sprung));
                }
            }
        });
        tap
    }

    /// Once these words pass, the service's next words are lost and the connection breaks.
    pub fn cut_after(&self, way: Way, words: &'static str) {
        self.shared.lock().unwrap().trap = Some((way, words));
    }

    /// While it is severed, nothing passes.
    pub fn sever(&self, is_severed: bool) {
        self.shared.lock().unwrap().is_severed = is_severed;
    }

    pub fn has_cut(&self) -> bool {
        self.shared.lock().unwrap().trap.is_none()
    }

    /// All that has passed since the last call, both ways.
    pub fn take_seen(&self) -> String {
        String::from_utf8_lossy(&std::mem::take(&mut self.shared.lock().unwrap().seen)).into()
    }
}

fn carry(
    way: Way,
    [mut from, mut to]: [TcpStream; 2],
    shared: &Mutex<Shared>,
    is_sprung: &AtomicBool,
) {
    to.set_nodelay(true).unwrap();
    let mut buffer = vec![0; 1 << 16];
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        let (bytes, mut shared) = (&buffer[..length], shared.lock().unwrap());
        if shared.is_severed {
            break;
        }
        shared.seen.extend(bytes);
        let text = String::from_utf8_lossy(bytes);
        if shared
            .trap
            .take_if(|trap| trap.0 == way && text.contains(trap.1))
            .is_some()
        {
            is_sprung.store(true, SeqCst);
        }
        drop(shared);
        if (way == Way::ToNode && is_sprung.load(SeqCst)) || to.write_all(bytes).is_err() {
            break;
        }
    }
    let _ = to.shutdown(Shutdown::Both);
}
