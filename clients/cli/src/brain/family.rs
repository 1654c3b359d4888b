//! A program and whatever it has started, none of which may outlive the client.

use std::io;
use std::process::{Child, ChildStderr, ChildStdin, ChildStdout, Command, ExitStatus, Stdio};
use std::sync::{Arc, Mutex, Weak};
use std::thread;
use std::time::{Duration, Instant};

use super::lock;

/// The time to leave by itself, once its input has ended.
pub const GRACE: Duration = Duration::from_secs(1);
pub const GLANCE: Duration = Duration::from_millis(10);

/// None once the client is ending, when nothing more may start.
static STARTED: Mutex<Option<Vec<Weak<Family>>>> = Mutex::new(Some(Vec::new()));

/// Destructors do not run for the threads that the client's end cuts off.
pub fn end_all() {
    let started = lock(&STARTED).take().unwrap_or_default();
    let deadline = Instant::now() + GRACE;
    for family in started.iter().filter_map(Weak::upgrade) {
        family.end_by(deadline);
    }
}

/// None once they are killed.
pub struct Family(Mutex<Option<Members>>);

struct Members {
    program: Child,
    guard: Option<Child>,
}

type Pipes = (ChildStdin, ChildStdout, ChildStderr);

impl Family {
    pub fn start(command: &mut Command) -> io::Result<(Arc<Self>, Pipes)> {
        // Held throughout, so that `end_all` misses no program that is just starting.
        let mut started = lock(&STARTED);
        let started = started
            .as_mut()
            .ok_or_else(|| io::Error::other("the client is ending"))?;
        command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        let mut members = Members::start(command)?;
        let program = &mut members.program;
        let (Some(stdin), Some(stdout), Some(stderr)) = (
            program.stdin.take(),
            program.stdout.take(),
            program.stderr.take(),
        ) else {
            return Err(io::Error::other("it has no pipes"));
        };
        let family = Arc::new(Self(Mutex::new(Some(members))));
        started.retain(|family| family.strong_count() > 0);
        started.push(Arc::downgrade(&family));
        Ok((family, (stdin, stdout, stderr)))
    }

    pub fn exit_by(&self, deadline: Instant) -> Option<ExitStatus> {
        loop {
            let status = lock(&self.0).as_mut()?.program.try_wait().ok()?;
            if status.is_some() || Instant::now() >= deadline {
                return status;
            }
            thread::sleep(GLANCE);
        }
    }

    pub fn end_by(&self, deadline: Instant) {
        self.exit_by(deadline);
        // They are killed under the lock, so that whoever finds None knows that it is done.
        *lock(&self.0) = None;
    }
}

#[cfg(unix)]
impl Members {
    /// The guard leads the program's process group, and kills it when the client's end of its input
    /// closes. The system closes that however the client dies, even by SIGKILL. It is also told
    /// the program's id, since some, such as `timeout`, move to a group of their own.
    fn start(command: &mut Command) -> io::Result<Self> {
        use std::io::Write;
        use std::os::unix::process::CommandExt;

        const GUARD: &str =
            "trap '' HUP INT QUIT TERM; read -r id && read -r end; kill -s KILL -- ${id:+-$id} 0";
        let mut guard = Command::new("/bin/sh")
            .args(["-c", GUARD])
            .process_group(0)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()
            // Without a shell, programs still end with a client that ends in good order.
            .ok();
        let group = guard.as_ref().map_or(0, |guard| guard.id().cast_signed());
        let program = command.process_group(group).spawn().inspect_err(|_| {
            // Waiting closes its input.
            let _ = guard.as_mut().map(Child::wait);
        })?;
        if let Some(input) = guard.as_mut().and_then(|guard| guard.stdin.as_mut()) {
            let _ = input.write_all(format!("{}\n", program.id()).as_bytes());
        }
        Ok(Self { program, guard })
    }
}

#[cfg(not(unix))]
impl Members {
    fn start(command: &mut Command) -> io::Result<Self> {
        Ok(Self {
            program: command.spawn()?,
            guard: None,
        })
    }
}

impl Drop for Members {
    fn drop(&mut self) {
        for member in std::iter::once(&mut self.program).chain(&mut self.guard) {
            #[cfg(unix)]
            {
                use rustix::process::{Pid, Signal, kill_process_group};
                let _ = kill_process_group(Pid::from_child(member), Signal::KILL);
            }
            let _ = member.kill();
            let _ = member.wait();
        }
    }
}
