//! Whose job is next: the one that has waited longest, counting each payer's recent work as if
//! their jobs had come that much later.

use std::collections::{HashMap, VecDeque};
use std::time::{Duration, Instant};

use crate::base::ids::Payer;

/// Work is remembered for this many times as long as it took, up to a limit.
const DEBT_FACTOR: u32 = 4;
const LONGEST_DEBT: Duration = Duration::from_secs(10);

pub struct Queue<Job> {
    running_per_payer: usize,
    accounts: HashMap<Payer, Account<Job>>,
    tickets: u64,
}

struct Account<Job> {
    /// Each with its ticket, and when it came.
    waiting: VecDeque<(u64, Instant, Job)>,
    running: usize,
    in_debt_until: Instant,
}

impl<Job> Queue<Job> {
    pub fn new(running_per_payer: usize) -> Self {
        Self {
            running_per_payer,
            accounts: HashMap::new(),
            tickets: 0,
        }
    }

    /// Gives the job's ticket.
    pub fn add(&mut self, payer: Payer, job: Job, now: Instant) -> u64 {
        self.tickets += 1;
        let account = self.accounts.entry(payer).or_insert(Account {
            waiting: VecDeque::new(),
            running: 0,
            in_debt_until: now,
        });
        account.waiting.push_back((self.tickets, now, job));
        self.tickets
    }

    pub fn remove(&mut self, payer: Payer, ticket: u64) -> Option<Job> {
        let waiting = &mut self.accounts.get_mut(&payer)?.waiting;
        let index = waiting.binary_search_by_key(&ticket, |job| job.0).ok()?;
        Some(waiting.remove(index)?.2)
    }

    /// How many jobs could start now, given threads.
    pub fn ready(&self) -> usize {
        let ready = |account: &Account<Job>| {
            account
                .waiting
                .len()
                .min(self.running_per_payer - account.running)
        };
        self.accounts.values().map(ready).sum()
    }

    /// The next job, with its payer and how many more of theirs wait.
    pub fn take(&mut self, now: Instant) -> Option<(Payer, Job, usize)> {
        self.accounts.retain(|_, account| {
            !account.waiting.is_empty() || account.running > 0 || account.in_debt_until > now
        });
        let accounts = self.accounts.iter_mut();
        let free = accounts.filter(|(_, account)| account.running < self.running_per_payer);
        let turns = free.filter_map(|(&payer, account)| {
            let &(ticket, came_at, _) = account.waiting.front()?;
            Some(((came_at.max(account.in_debt_until), ticket), payer, account))
        });
        let (_, payer, account) = turns.min_by_key(|turn| turn.0)?;
        account.running += 1;
        Some((payer, account.waiting.pop_front()?.2, account.waiting.len()))
    }

    pub fn finish(&mut self, payer: Payer, began: Instant, now: Instant) {
        if let Some(account) = self.accounts.get_mut(&payer) {
            account.running -= 1;
            let debt = account.in_debt_until.max(now) + (now - began) * DEBT_FACTOR;
            account.in_debt_until = debt.min(now + LONGEST_DEBT);
        }
    }
}

#[cfg(test)]
pub mod tests {
    use super::*;
    use crate::base::ids::PlayerId;

    pub fn payer(number: u128) -> Payer {
        PlayerId(uuid::Uuid::from_u128(number)).into()
    }

    #[test]
    fn a_light_payer_goes_before_a_heavy_one_who_came_first() {
        let (mut queue, start) = (Queue::new(1), Instant::now());
        let at = |ms| start + Duration::from_millis(ms);
        for job in ["heavy 1", "heavy 2"] {
            queue.add(payer(1), job, start);
        }
        assert_eq!(queue.take(start), Some((payer(1), "heavy 1", 1)));
        assert_eq!((queue.ready(), queue.take(start)), (0, None));
        queue.finish(payer(1), start, at(1000));
        for (job, came) in [("light 1", 1000), ("light 2", 1001)] {
            queue.add(payer(2), job, at(came));
            assert_eq!(queue.take(at(came)).unwrap().1, job);
            queue.finish(payer(2), at(came), at(came + 1));
        }
        assert_eq!(queue.take(at(1002)).unwrap().1, "heavy 2");
        queue.finish(payer(1), at(1002), at(60_000));
        assert!(queue.take(at(70_000)).is_none() && queue.accounts.is_empty());
    }
}
