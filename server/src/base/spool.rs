//! Keeps bytes that arrive once and are read twice, without holding many in memory.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::PathBuf;
use std::sync::Arc;

use parking_lot::Mutex;

/// More than this goes to a file that has no name, and so vanishes with its last reader.
pub const IN_MEMORY_BYTES: usize = 1 << 20;

pub struct Spool {
    held: Vec<u8>,
    file: Option<File>,
    /// A container's only writable folder may be its data. With none, all stays in memory.
    folders: Vec<PathBuf>,
}

impl Spool {
    pub fn new(spare_folder: Option<PathBuf>) -> Self {
        Self {
            held: Vec::new(),
            file: None,
            folders: [std::env::temp_dir()]
                .into_iter()
                .chain(spare_folder)
                .collect(),
        }
    }

    pub fn into_reader(self) -> Rereadable {
        match self.file {
            Some(file) => Rereadable::new(file),
            None => Rereadable::new(Cursor::new(self.held)),
        }
    }
}

impl Write for Spool {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.file.is_none() && self.held.len() + bytes.len() > IN_MEMORY_BYTES {
            let mut folders = std::mem::take(&mut self.folders).into_iter();
            self.file = folders.find_map(|folder| tempfile::tempfile_in(folder).ok());
        }
        let Some(file) = &mut self.file else {
            return self.held.write(bytes);
        };
        file.write_all(&std::mem::take(&mut self.held))?;
        file.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

trait Source: Read + Seek + Send {}
impl<T: Read + Seek + Send> Source for T {}

/// Each clone reads on from a position of its own.
#[derive(Clone)]
pub struct Rereadable {
    source: Arc<Mutex<dyn Source>>,
    position: u64,
}

impl Rereadable {
    pub fn new(source: impl Read + Seek + Send + 'static) -> Self {
        Self {
            source: Arc::new(Mutex::new(source)),
            position: 0,
        }
    }
}

impl Read for Rereadable {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut source = self.source.lock();
        source.seek(SeekFrom::Start(self.position))?;
        let read = source.read(buffer)?;
        self.position += read as u64;
        Ok(read)
    }
}
