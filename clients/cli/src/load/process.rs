//! What the system says of the server's processes, and allows this one.

use std::time::Duration;

use anyhow::{Context, Result};

/// Linux gives times in hundredths of a second, whatever its own tick.
const TICK: Duration = Duration::from_millis(10);

/// Added up over processes.
#[derive(Clone, Copy, Default)]
pub struct Usage {
    pub cpu: Duration,
    pub resident_bytes: u64,
    pub peak_bytes: u64,
}

impl Usage {
    pub fn of(pids: &[u32]) -> Result<Self> {
        let mut sum = Self::default();
        for pid in pids {
            sum.add(*pid)
                .with_context(|| format!("cannot read /proc/{pid}, which --server-pid names"))?;
        }
        Ok(sum)
    }

    fn add(&mut self, pid: u32) -> Option<()> {
        let read = |file| std::fs::read_to_string(format!("/proc/{pid}/{file}")).ok();
        let (stat, status) = (read("stat")?, read("status")?);
        // User and system time are the 14th and 15th fields. The second, a name, may hold spaces.
        for ticks in stat.rsplit_once(')')?.1.split_whitespace().skip(11).take(2) {
            self.cpu += TICK * ticks.parse().ok()?;
        }
        let bytes = |name| {
            Some(
                1024 * status
                    .split_once(name)?
                    .1
                    .split_whitespace()
                    .next()?
                    .parse::<u64>()
                    .ok()?,
            )
        };
        self.resident_bytes += bytes("VmRSS:")?;
        self.peak_bytes += bytes("VmHWM:")?;
        Some(())
    }
}

#[cfg(unix)]
pub fn allow_sockets(sockets: u32) -> Result<()> {
    use rustix::process::{Resource, getrlimit, setrlimit};
    const OTHER_FILES: u64 = 100;

    let (mut limit, needed) = (
        getrlimit(Resource::Nofile),
        u64::from(sockets) + OTHER_FILES,
    );
    if limit.current.is_some_and(|current| current < needed) {
        limit.current = Some(needed);
        setrlimit(Resource::Nofile, limit).with_context(|| {
            format!("{sockets} sockets need `ulimit -n {needed}`, which this system does not allow")
        })?;
    }
    Ok(())
}

#[cfg(not(unix))]
pub fn allow_sockets(_: u32) -> Result<()> {
    Ok(())
}
