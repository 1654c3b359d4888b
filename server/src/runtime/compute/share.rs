//! The part of the machine that analysis may use. However many searches are under way, only a few
//! run at any moment. They take turns in short slices, so each answers on time, if less deeply.

use std::time::{Duration, Instant};

use parking_lot::{Condvar, Mutex};

const SLICE: Duration = Duration::from_millis(5);

pub struct Share {
    at_once: u64,
    /// How long a seat stays empty for each unit of time that it was used.
    rest: f64,
    tickets: Mutex<Tickets>,
    seat_freed: Condvar,
}

#[derive(Default)]
struct Tickets {
    taken: u64,
    returned: u64,
}

impl Share {
    pub fn new(cores: usize, percent: u8) -> Self {
        let cores = cores as f64 * f64::from(percent.max(1)) / 100.0;
        Self {
            at_once: cores.ceil() as u64,
            rest: cores.ceil() / cores - 1.0,
            tickets: Mutex::default(),
            seat_freed: Condvar::new(),
        }
    }

    /// Blocks until it is this thread's turn.
    pub fn seat(&self) -> Seat<'_> {
        Seat {
            since: self.sit_down(),
            share: self,
        }
    }

    fn sit_down(&self) -> Instant {
        let mut tickets = self.tickets.lock();
        let own = tickets.taken;
        tickets.taken += 1;
        while own >= tickets.returned + self.at_once {
            self.seat_freed.wait(&mut tickets);
        }
        Instant::now()
    }

    fn stand_up(&self, since: Instant) {
        // A thread that the system held up has not used all that time.
        std::thread::sleep(since.elapsed().min(10 * SLICE).mul_f64(self.rest));
        self.tickets.lock().returned += 1;
        self.seat_freed.notify_all();
    }
}

pub struct Seat<'a> {
    share: &'a Share,
    since: Instant,
}

impl Seat<'_> {
    /// Once the slice is over, lets those who wait go first.
    pub fn give_way(&mut self) {
        if self.since.elapsed() >= SLICE {
            self.share.stand_up(self.since);
            self.since = self.share.sit_down();
        }
    }
}

impl Drop for Seat<'_> {
    fn drop(&mut self) {
        self.share.stand_up(self.since);
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};

    use super::*;

    #[test]
    fn a_share_is_whole_seats_that_rest_for_what_is_too_much() {
        let seats = |cores, percent| {
            let share = Share::new(cores, percent);
            (share.at_once, share.rest)
        };
        assert_eq!(seats(2, 50), (1, 0.0));
        assert_eq!(seats(1, 25), (1, 3.0));
        assert_eq!(seats(8, 100), (8, 0.0));
    }

    #[test]
    fn endless_searches_all_get_turns_and_only_two_run_at_once() {
        let (share, running, begun) = (Share::new(4, 50), AtomicUsize::new(0), AtomicUsize::new(0));
        std::thread::scope(|scope| {
            for _ in 0..6 {
                scope.spawn(|| {
                    let mut seat = share.seat();
                    begun.fetch_add(1, SeqCst);
                    while begun.load(SeqCst) < 6 {
                        assert!(running.fetch_add(1, SeqCst) < 2);
                        std::thread::sleep(Duration::from_millis(1));
                        running.fetch_sub(1, SeqCst);
                        seat.give_way();
                    }
                });
            }
        });
    }
}
