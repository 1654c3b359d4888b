//! What the system says of a server, and allows it.

use rustix::process::{Resource, Rlimit, getrlimit, prlimit, setrlimit};

use crate::support::Server;

/// `VmRSS` now, or `VmHWM` at the most so far.
pub fn megabytes(server: &Server, field: &str) -> f64 {
    let status = std::fs::read_to_string(format!("/proc/{}/status", server.pid())).unwrap();
    let line = status.lines().find(|line| line.starts_with(field)).unwrap();
    let kibibytes: f64 = line.split_whitespace().nth(1).unwrap().parse().unwrap();
    kibibytes * 1024.0 / 1e6
}

/// CPU time so far, in hundredths of a second.
pub struct Ticks {
    pub all: u64,
    /// Of the threads that serve moves.
    pub serving: u64,
}

pub fn cpu_ticks(server: &Server) -> Ticks {
    let read = |path: std::path::PathBuf| {
        let stat = std::fs::read_to_string(path.join("stat")).ok()?;
        let (name, fields) = stat.rsplit_once(") ")?;
        let times = fields.split(' ').skip(11).take(2);
        Some((
            name.contains("(tokio"),
            times.map(|time| time.parse::<u64>().unwrap()).sum::<u64>(),
        ))
    };
    let process = std::path::PathBuf::from(format!("/proc/{}", server.pid()));
    // The runtime's workers are listed first. Its later threads, of the same name, read the store.
    let workers = usize::from(std::thread::available_parallelism().unwrap()).max(2) - 1;
    let threads = std::fs::read_dir(process.join("task")).unwrap();
    let threads = threads.filter_map(|thread| read(thread.ok()?.path()));
    let serving = Vec::from_iter(threads.filter(|thread| thread.0).take(workers));
    assert!(
        !serving.is_empty(),
        "the runtime's threads have another name"
    );
    Ticks {
        all: read(process).unwrap().1,
        serving: serving.iter().map(|thread| thread.1).sum(),
    }
}

pub fn descriptors(server: &Server) -> usize {
    std::fs::read_dir(format!("/proc/{}/fd", server.pid()))
        .unwrap()
        .count()
}

/// The kernel fails each write beyond this offset of any file. None lifts the limit.
pub fn limit_files(server: &Server, bytes: Option<u64>) {
    let Rlimit { current, maximum } = getrlimit(Resource::Fsize);
    let limit = Rlimit {
        current: bytes.or(current),
        maximum,
    };
    prlimit(Some(server.pid()), Resource::Fsize, limit).unwrap();
}

/// For the test's own process.
pub fn allow_many_sockets() {
    let maximum = getrlimit(Resource::Nofile).maximum;
    setrlimit(
        Resource::Nofile,
        Rlimit {
            current: maximum,
            maximum,
        },
    )
    .unwrap();
}

pub fn assert_sound_database(server: &Server) {
    let database = rusqlite::Connection::open(server.data().join("boardhall.db")).unwrap();
    let verdict: String = database
        .pragma_query_value(None, "integrity_check", |row| row.get(0))
        .unwrap();
    assert_eq!(verdict, "ok");
}
