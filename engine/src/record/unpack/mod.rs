//! Finds the plain files in a file, which may be zip, gzip or tar, or those inside each other.

mod stream;
mod zip;

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use flate2::read::MultiGzDecoder;
pub(super) use stream::Stream;

use super::Options;
use super::raw::damaged;
use super::readers::short_text;
use crate::Refusal;
use crate::typed_text::excerpt;

const DEEPEST: usize = 4;
/// An empty file takes time too, so it counts as this much.
const BYTES_PER_FILE: u64 = 512;
const TAR_BLOCK: usize = 512;

/// What is found, under the name that the innermost archive has for it.
pub(super) struct Found {
    pub name: Option<String>,
    /// A refusal comes with the offset of the fault.
    pub content: Result<Stream, (Refusal, usize)>,
}

pub(super) struct Files {
    /// The file, and each that is open inside the one before it.
    open: Vec<Layer>,
    allowance: Arc<Allowance>,
    /// How many plain files were found.
    pub given: usize,
    /// The last file to be closed was damaged, which explains a missing end of its archive.
    is_cut_short: bool,
}

struct Layer {
    stream: Stream,
    name: Option<String>,
    state: State,
}

#[derive(Clone, Copy)]
enum State {
    Unseen,
    Zip,
    Tar,
    Done,
}

struct Allowance {
    unpacked: AtomicU64,
    most: u64,
    stop: Arc<AtomicBool>,
}

impl Allowance {
    fn is_spent(&self) -> bool {
        self.unpacked.load(Relaxed) > self.most || self.stop.load(Relaxed)
    }
}

/// Ends once the allowance is spent.
struct Metered<R> {
    source: R,
    allowance: Arc<Allowance>,
    counts: bool,
}

impl<R: Read> Read for Metered<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowance.is_spent() {
            return Ok(0);
        }
        let read = self.source.read(buffer)?;
        let counted = if self.counts { read as u64 } else { 0 };
        self.allowance.unpacked.fetch_add(counted, Relaxed);
        Ok(read)
    }
}

impl Files {
    pub fn new(source: impl Read + Send + 'static, options: &Options) -> Self {
        let mut files = Self {
            open: Vec::new(),
            allowance: Arc::new(Allowance {
                unpacked: AtomicU64::new(0),
                most: options.most_unpacked_bytes,
                stop: Arc::clone(&options.stop),
            }),
            given: 0,
            is_cut_short: false,
        };
        files.enter(source, None, false);
        files
    }

    fn enter(&mut self, source: impl Read + Send + 'static, name: Option<String>, counts: bool) {
        self.allowance.unpacked.fetch_add(BYTES_PER_FILE, Relaxed);
        let stream = Stream::new(Metered {
            source,
            allowance: Arc::clone(&self.allowance),
            counts,
        });
        let state = State::Unseen;
        self.open.push(Layer {
            stream,
            name,
            state,
        });
    }

    /// Closes the innermost file, and says what kept it from being read to its end.
    pub fn close(&mut self) -> Option<Found> {
        let Layer { stream, name, .. } = self.open.pop()?;
        // An archive goes on behind it.
        if (self.open.iter()).any(|outer| matches!(outer.state, State::Zip | State::Tar)) {
            stream.skip_all();
        }
        let cause = if self.allowance.is_spent() {
            self.open.clear();
            let most = self.allowance.most >> 20;
            let message = format!("the file unpacks to more than {most} MiB; split it");
            Refusal::new("unpacks_too_big", message).with("max", most)
        } else {
            damaged(stream.take_failure()?)
        };
        self.is_cut_short = true;
        let content = Err((cause, stream.position()));
        Some(Found { name, content })
    }

    /// The plain file with this number from 1, which is still ahead.
    pub fn skip_to(&mut self, place: usize) -> Option<Stream> {
        loop {
            let found = self.next()?;
            if self.given == place {
                return found.content.ok();
            }
        }
    }

    /// The next plain file, or failure. It closes the one before, if that is still open.
    pub fn next(&mut self) -> Option<Found> {
        loop {
            let (is_deepest, layer) = (self.open.len() > DEEPEST, self.open.last_mut()?);
            let (stream, name) = (layer.stream.clone(), layer.name.clone());
            let found = match layer.state {
                State::Unseen => {
                    let head = stream.peek(262);
                    let is_gzip = head.starts_with(b"\x1f\x8b");
                    layer.state = State::Done;
                    if head.starts_with(zip::FILE) && head.len() > 30 {
                        layer.state = State::Zip;
                    } else if head.starts_with(zip::DIRECTORY_END) {
                        continue;
                    } else if head.len() == 262 && head.ends_with(b"\0ustar") {
                        layer.state = State::Tar;
                    } else if !is_gzip {
                        self.given += 1;
                        let content = Ok(stream);
                        return Some(Found { name, content });
                    }
                    if is_deepest {
                        layer.state = State::Done;
                        let message = format!("it is packed over {DEEPEST} times; unpack it first");
                        let content = Err((Refusal::new("unknown_packing", message), 0));
                        return Some(Found { name, content });
                    } else if is_gzip {
                        self.enter(MultiGzDecoder::new(stream), name, true);
                    }
                    None
                }
                State::Zip => self.next_in_zip(&stream, name),
                State::Tar => self.next_in_tar(stream),
                State::Done => self.close(),
            };
            if found.is_some() {
                return found;
            }
        }
    }

    fn next_in_zip(&mut self, archive: &Stream, own_name: Option<String>) -> Option<Found> {
        if self.allowance.is_spent() {
            return self.close();
        }
        let is_known = std::mem::take(&mut self.is_cut_short);
        let (name, cause) = match zip::next(archive) {
            zip::Next::File(name, Ok(packed)) => {
                self.enter(packed, Some(name), true);
                return None;
            }
            zip::Next::File(name, Err(cause)) => (Some(name), cause),
            zip::Next::End => return self.close(),
            zip::Next::CutShort => match self.close() {
                None if !is_known => (own_name, zip::cut_short()),
                other => return other,
            },
        };
        let content = Err((cause, archive.position()));
        Some(Found { name, content })
    }

    /// Each file has a block with its name and its size in octal, and fills whole blocks.
    fn next_in_tar(&mut self, archive: Stream) -> Option<Found> {
        archive.next_bytes(archive.position().next_multiple_of(TAR_BLOCK) - archive.position());
        let header = archive.next_bytes(TAR_BLOCK);
        let size = header.get(124..136).map(short_text).unwrap_or_default();
        let Ok(size) = u64::from_str_radix(size.trim(), 8) else {
            archive.skip_all();
            return self.close();
        };
        let name = excerpt(&short_text(&header[..100]));
        self.enter(archive.take(size), Some(name), false);
        None
    }
}
