//! Asking the system to let the threads that serve moves go first.

/// Lowers this thread's share of the cores, and lets any thread that wakes take its core at once.
///
/// Niceness alone leaves a running thread the rest of its time slice, some milliseconds. But since
/// 6.12, Linux puts a thread with a shorter slice ahead of it, so this one asks for a long one.
#[cfg(target_os = "linux")]
pub fn give_way(niceness: i32) {
    const SLICE_NS: u64 = 20_000_000;
    // A host may have started the server nice, and only root can undo that.
    let present = rustix::process::getpriority_process(None).unwrap_or(0);
    let attributes = libc::sched_attr {
        size: size_of::<libc::sched_attr>() as u32,
        sched_policy: libc::SCHED_OTHER as u32,
        sched_flags: 0,
        sched_nice: niceness.max(present),
        sched_priority: 0,
        sched_runtime: SLICE_NS,
        sched_deadline: 0,
        sched_period: 0,
    };
    // SAFETY: the call only reads `attributes`, which outlives it and states its own size.
    unsafe { libc::syscall(libc::SYS_sched_setattr, 0, &raw const attributes, 0) };
}

#[cfg(not(target_os = "linux"))]
pub fn give_way(_niceness: i32) {}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    #[test]
    fn only_the_calling_thread_gives_way() {
        let niceness = || rustix::process::getpriority_process(None).unwrap();
        let before = niceness();
        let other = std::thread::spawn(move || {
            super::give_way(19);
            niceness()
        });
        assert_eq!((other.join().unwrap(), niceness()), (19, before));
    }
}
