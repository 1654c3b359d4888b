//! Bytes that can be looked at before they are taken.

use std::io::{self, Read};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A file, or a file inside one. Its clones share one position.
///
/// A failure ends it early and is kept, so that a reader has only the end to mind.
#[derive(Clone)]
pub(in crate::record) struct Stream(Arc<Mutex<State>>);

struct State {
    /// `None` once it has ended.
    source: Option<Box<dyn Read + Send>>,
    /// What was put back, the next byte last.
    ahead: Vec<u8>,
    position: usize,
    failure: Option<io::Error>,
}

impl Stream {
    pub fn new(source: impl Read + Send + 'static) -> Self {
        Self(Arc::new(Mutex::new(State {
            source: Some(Box::new(source)),
            ahead: Vec::new(),
            position: 0,
            failure: None,
        })))
    }

    fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn position(&self) -> usize {
        self.state().position
    }

    pub fn take_failure(&self) -> Option<io::Error> {
        self.state().failure.take()
    }

    /// Gives fewer than `most` only at the end.
    pub fn next_bytes(&self, most: usize) -> Vec<u8> {
        let mut bytes = Vec::new();
        // Reading a stream never fails.
        let _ = self.clone().take(most as u64).read_to_end(&mut bytes);
        bytes
    }

    pub fn put_back(&self, bytes: &[u8]) {
        let mut state = self.state();
        state.ahead.extend(bytes.iter().rev());
        state.position -= bytes.len();
    }

    pub fn peek(&self, most: usize) -> Vec<u8> {
        let bytes = self.next_bytes(most);
        self.put_back(&bytes);
        bytes
    }

    /// Some of the bytes before the next of the `marks`, which have one length. There are none
    /// only at a mark or at the end.
    pub fn before(&self, marks: &[&[u8]], most: usize) -> Vec<u8> {
        let (most, length) = (most.min(1024), marks[0].len());
        let mut bytes = self.next_bytes(most + length - 1);
        let found = (bytes.windows(length)).position(|window| marks.contains(&window));
        self.put_back(&bytes.split_off(found.unwrap_or(most.min(bytes.len()))));
        bytes
    }

    pub fn skip_to(&self, marks: &[&[u8]]) {
        while !self.before(marks, usize::MAX).is_empty() {}
    }

    pub fn skip_all(&self) {
        let _ = io::copy(&mut self.clone(), &mut io::sink());
    }
}

impl Read for Stream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let state = &mut *self.state();
        let mut length = state.ahead.len().min(buffer.len());
        let kept = state.ahead.len() - length;
        buffer[..length].copy_from_slice(&state.ahead[kept..]);
        buffer[..length].reverse();
        state.ahead.truncate(kept);
        while length == 0 && !buffer.is_empty() {
            let Some(source) = &mut state.source else {
                break;
            };
            match source.read(buffer) {
                Ok(read @ 1..) => length = read,
                Err(error) if error.kind() == io::ErrorKind::Interrupted => {}
                ended => (state.source, state.failure) = (None, ended.err()),
            }
        }
        state.position += length;
        Ok(length)
    }
}
