//! Two players who play one match after another.

use std::rc::Rc;
use std::time::Duration;

use boardhall_protocol::Status;
use serde_json::json;
use tokio::sync::watch;
use tokio::time::{Instant, sleep_until, timeout};

use super::link::{Frame, Guest, Link};
use super::run::{Outcome, Persistence, Run, Stage};
use super::sitting::{Progress, Sitting};

/// After a fault, how long each socket is read for states that were already on their way.
const LAST_WORDS: Duration = Duration::from_millis(20);

/// The match that a table's spectators are to watch.
pub type Billing = watch::Sender<Option<Rc<Sitting>>>;

/// What a seat's socket has been told.
#[derive(Clone, Copy, Default)]
struct Seen {
    progress: Progress,
    status: Status,
    step: u64,
}

/// A move that the two players have not both seen yet.
#[derive(Clone, Copy)]
struct Pending {
    step: u64,
    owed_since: Instant,
    is_measured: bool,
    has_arrived: bool,
}

/// All that outlives a pair of sockets, so that each step can be taken again on the next pair.
pub struct Table {
    run: Rc<Run>,
    number: usize,
    guests: [Guest; 2],
    persistence: Persistence,
    billing: Billing,
    round: usize,
    sitting: Option<Rc<Sitting>>,
    has_begun: bool,
    ply: usize,
    seen: [Seen; 2],
    pending: Option<Pending>,
    /// When the schedule wants the next move. None until the run has begun, and if flat out.
    due: Option<Instant>,
}

impl Table {
    pub fn new(run: Rc<Run>, number: usize, billing: Billing) -> Self {
        Self {
            run,
            number,
            guests: [Guest::at(number), Guest::at(number + 1)],
            persistence: Persistence::default(),
            billing,
            round: 0,
            sitting: None,
            has_begun: false,
            ply: 0,
            seen: Default::default(),
            pending: None,
            due: None,
        }
    }

    pub async fn play(mut self) -> Outcome {
        while !self.is_done() {
            let played = match Box::pin(self.connect()).await {
                Ok(mut links) => self.play_over(&mut links).await,
                Err(fault) => Err(fault),
            };
            if let Err(fault) = played {
                self.persistence.bear(&self.run, fault).await?;
            }
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.sitting.is_none() && self.run.is_at(Stage::Leaving)
    }

    async fn connect(&mut self) -> Outcome<[Link; 2]> {
        let run = &*self.run;
        // One turn for both, or the first socket would lie unread through the whole queue.
        let _turn = run.door.acquire().await;
        if let Some(peer) = run.arguments.peer {
            let (id, links) = run
                .in_time("a match", peer.seat_two(&run.arguments.nodes[0]))
                .await?;
            self.sitting = Some(Sitting::new(
                (id, String::new()),
                None,
                run.script(self.number, self.round),
            ));
            return Ok(links);
        }
        let progress = self
            .sitting
            .as_ref()
            .map(|sitting| sitting.shown.get())
            .unwrap_or_default();
        self.seen = [Seen {
            progress,
            ..Seen::default()
        }; 2];
        // It may have ended meanwhile, and `hello` shows a finished match only if asked.
        let resumed = self
            .sitting
            .as_ref()
            .filter(|_| self.has_begun)
            .map(|sitting| sitting.id.as_str());
        let [first, second] = &mut self.guests;
        Ok([
            first.connect(run, resumed).await?,
            second.connect(run, resumed).await?,
        ])
    }

    /// A peer's sockets serve one match.
    async fn play_over(&mut self, links: &mut [Link; 2]) -> Outcome {
        while !self.is_done() {
            if let Err(fault) = self.play_match(links).await {
                for (seat, link) in links.iter_mut().enumerate() {
                    while let Ok(Ok(frame)) = timeout(LAST_WORDS, link.next()).await {
                        self.take_in(seat, &frame)?;
                    }
                }
                return Err(fault);
            }
            if self.run.arguments.peer.is_some() {
                break;
            }
        }
        Ok(())
    }

    async fn play_match(&mut self, links: &mut [Link; 2]) -> Outcome {
        let sitting = Box::pin(self.begin(links)).await?;
        let script = &sitting.script;
        while self.ply < script.moves.len() && !sitting.is_resigned.get() {
            let pending = match self.pending {
                Some(pending) => pending,
                None => match self.wait_for_turn(links).await? {
                    Some(owed_since) => self.prepare_move(&sitting, owed_since),
                    None => break,
                },
            };
            let (ply, mover) = (self.ply, script.scenes[self.ply].turn);
            links[mover]
                .send_move(&sitting.id, &script.moves[ply], pending.step)
                .await?;
            self.hear(links, "a move", |seen| {
                seen.status != Status::Waiting && seen.progress.ply > ply
            })
            .await?;
            (self.ply, self.pending) = (ply + 1, None);
            self.persistence.succeed();
        }
        if self.run.arguments.peer.is_none() && !self.seen[0].progress.is_over {
            sitting.is_resigned.set(true);
            links[0]
                .send(json!({"type": "resign", "match": sitting.id}))
                .await?;
            self.hear(links, "a result", |seen| seen.status == Status::Finished)
                .await?;
        }
        self.run.measure(|tally| tally.matches_finished += 1);
        self.run.asked_at.borrow_mut().remove(&sitting.id);
        (self.sitting, self.has_begun, self.ply, self.seen) = Default::default();
        self.round += 1;
        Ok(())
    }

    /// Brings a new or interrupted match to where both seats have a state of play.
    async fn begin(&mut self, links: &mut [Link; 2]) -> Outcome<Rc<Sitting>> {
        let sitting = match &self.sitting {
            Some(sitting) => Rc::clone(sitting),
            None => self.create(&mut links[0]).await?,
        };
        if !self.has_begun && self.run.arguments.peer.is_none() {
            links[1]
                .send(json!({"type": "join", "code": sitting.code}))
                .await?;
        }
        if let Some(layouts) = sitting.script.layouts.as_ref().filter(|_| !self.has_begun) {
            self.hear(links, "an opponent", |seen| seen.status != Status::Waiting)
                .await?;
            for (link, layout) in links.iter_mut().zip(layouts) {
                link.send(json!({"type": "setup", "match": sitting.id, "layout": layout}))
                    .await?;
            }
        }
        self.hear(links, "a match", |seen| {
            matches!(seen.status, Status::Playing | Status::Finished)
        })
        .await?;
        if !std::mem::replace(&mut self.has_begun, true) {
            self.billing.send_replace(Some(Rc::clone(&sitting)));
        }
        Ok(sitting)
    }

    async fn create(&mut self, link: &mut Link) -> Outcome<Rc<Sitting>> {
        let (run, asked_at) = (&*self.run, Instant::now());
        let mut request = run.create_request(self.round);
        if run.arguments.listed || run.arguments.lobby > 0 {
            request["lobby"] = "main".into();
        }
        let created = run.in_time("a new match", link.create(request)).await?;
        let sitting = Sitting::new(
            created,
            self.guests[0].token.clone(),
            run.script(self.number, self.round),
        );
        if run.arguments.verify {
            run.ledger.borrow_mut().push(Rc::clone(&sitting));
        }
        if run.arguments.lobby > 0 {
            run.asked_at
                .borrow_mut()
                .insert(sitting.id.clone(), asked_at);
        }
        Ok(Rc::clone(self.sitting.insert(sitting)))
    }

    /// Gives the time from which the next move's latency counts, or none if the run is over.
    ///
    /// If the server has kept this match past its schedule, that wait counts too: otherwise a
    /// stall would hide all the moves that it held up. The timer's own lateness does not.
    async fn wait_for_turn(&mut self, links: &mut [Link; 2]) -> Outcome<Option<Instant>> {
        let run = Rc::clone(&self.run);
        if run.is_at(Stage::Seating) {
            if self.ply < run.arguments.from_ply.into() {
                return Ok(Some(Instant::now()));
            }
            self.persistence.sit_down(&run, 2);
            self.idle(links, run.reaches(Stage::WarmingUp)).await?;
        }
        let Some(interval) = run.interval() else {
            return Ok((!run.is_at(Stage::Leaving)).then(Instant::now));
        };
        let phase = interval / run.arguments.matches * self.number as u32;
        let due = *self.due.get_or_insert(run.began.get() + phase);
        let is_behind = due <= Instant::now();
        if !is_behind {
            let wait = async {
                tokio::select! { biased; () = sleep_until(due) => {}, () = run.reaches(Stage::Leaving) => {} }
            };
            self.idle(links, wait).await?;
            run.measure(|tally| tally.timer_lag.record(due.elapsed()));
        }
        if run.is_at(Stage::Leaving) {
            run.tally.borrow_mut().count_unsent(due, interval);
            return Ok(None);
        }
        self.due = Some(due + interval);
        Ok(Some(if is_behind { due } else { Instant::now() }))
    }

    fn prepare_move(&mut self, sitting: &Sitting, owed_since: Instant) -> Pending {
        sitting.owed_since.borrow_mut().push(owed_since);
        *self.pending.insert(Pending {
            step: self.seen[sitting.script.scenes[self.ply].turn].step,
            owed_since,
            is_measured: self.run.is_at(Stage::Measuring),
            has_arrived: false,
        })
    }

    /// Reads both sockets while it waits, since servers drop those that leave pings unanswered.
    async fn idle(&mut self, links: &mut [Link; 2], wait: impl Future<Output = ()>) -> Outcome {
        tokio::select! {
            biased;
            () = wait => Ok(()),
            read = self.read_until(links, |_| false) => read,
        }
    }

    async fn hear(
        &mut self,
        links: &mut [Link; 2],
        what: &str,
        suffices: impl Fn(&Seen) -> bool,
    ) -> Outcome {
        Rc::clone(&self.run)
            .in_time(what, self.read_until(links, suffices))
            .await
    }

    async fn read_until(
        &mut self,
        [first, second]: &mut [Link; 2],
        suffices: impl Fn(&Seen) -> bool,
    ) -> Outcome {
        while !self.seen.iter().all(&suffices) {
            let (seat, frame) = tokio::select! { frame = first.next() => (0, frame), frame = second.next() => (1, frame) };
            self.take_in(seat, &frame?)?;
        }
        Ok(())
    }

    fn take_in(&mut self, seat: usize, frame: &Frame) -> Outcome {
        self.run
            .measure(|tally| tally.player_bytes += frame.bytes.len() as u64);
        let Some(sitting) = self
            .sitting
            .as_ref()
            .filter(|sitting| frame.is_state_of(&sitting.id))
        else {
            return Ok(());
        };
        let progress = sitting.check(frame, seat, self.seen[seat].progress)?;
        self.seen[seat] = Seen {
            progress,
            status: frame.status,
            step: frame.step,
        };
        if let Some(pending) = &mut self.pending
            && progress.ply > self.ply
            && seat != sitting.script.scenes[self.ply].turn
            && !std::mem::replace(&mut pending.has_arrived, true)
        {
            self.run.measure(|tally| tally.moves += 1);
            if pending.is_measured || self.run.is_at(Stage::Measuring) {
                self.run
                    .tally
                    .borrow_mut()
                    .latency
                    .record(pending.owed_since.elapsed());
            }
        }
        Ok(())
    }
}
