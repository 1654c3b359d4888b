//! A loaded tournament, reading its letters.

use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Answer, Message, TournamentStatus, build};
use tokio::time::{Instant, timeout_at};

use super::audience::Audience;
use super::progress::Draft;
use crate::base::count::Counted;
use crate::base::errors::Outcome;
use crate::base::ids::{Payer, TournamentId};
use crate::domain::tournaments::{Cards, Command, Moment, Tournament};
use crate::runtime::compute::Priority;
use crate::runtime::hall::{Hall, SWEEP};
use crate::runtime::orders::{Order, TournamentOrder};
use crate::runtime::rooms::{Exit, Inbox, Letter};
use crate::runtime::socket::Socket;
use crate::services::tournaments;
use crate::store::tournaments::set_wake;

/// How often it looks at who has connected, and at whose rest is over.
const GLANCE: Duration = Duration::from_millis(500);
const LINGER: Duration = Duration::from_secs(5);
/// Hall time may stand still, so waiting for it must not spin.
const SHORTEST_WAIT: Duration = Duration::from_millis(20);
const LETTERS_PER_COMMIT: usize = 32;

/// Anything but `Ok` stops the actor.
pub type Served = Result<(), Exit>;

pub struct Actor<'a> {
    pub hall: &'a Arc<Hall>,
    pub audience: &'a mut Audience,
    /// It is ahead of the store by `draft`, and is shown only when that is empty.
    pub tournament: Arc<Tournament>,
    pub cards: Arc<Cards>,
    pub draft: Draft,
    grace_until: u64,
    next_look: Instant,
    last_letter: Instant,
    /// Has hall time stored often, so that a crash cannot lengthen an arena or a rest.
    live_clock: Option<Counted>,
}

impl<'a> Actor<'a> {
    pub async fn load(
        hall: &'a Arc<Hall>,
        id: TournamentId,
        audience: &'a mut Audience,
    ) -> Result<Self, Exit> {
        let header = tournaments::header(hall, id).await?;
        let payer = Payer::MatchesOf(header.organiser);
        let stored = hall.store.tournament(header).await?;
        let (tournament, cards) = hall
            .pool
            .run(payer, Priority::Waiting, || stored.replay())
            .await??;
        let node_started_at = hall.store.clock.started_at;
        // One that this node has just created has no entrant to wait for.
        let grace =
            2 * hall.settings.deadlines.resume_timeout * u64::from(tournament.count_listed() > 0);
        audience.forget_view();
        let mut actor = Self {
            hall,
            audience,
            tournament: Arc::new(tournament),
            cards: Arc::new(cards),
            draft: Draft::default(),
            grace_until: node_started_at + grace,
            next_look: Instant::now(),
            last_letter: Instant::now(),
            live_clock: None,
        };
        // The last commit may have gone through with nobody told.
        actor.wake_live_matches();
        // Its notice is on its way, but no match could be stored with a deleted player meanwhile.
        for (player, _) in hall
            .store
            .entrants_of(id)
            .await?
            .into_iter()
            .filter(|&(_, is_deleted)| is_deleted)
        {
            actor.act(&Command::Leave(player))?;
        }
        Ok(actor)
    }

    pub fn at_this_moment<T>(&self, ask: impl FnOnce(&Tournament, &Moment) -> T) -> T {
        tournaments::at_this_moment(self.hall, self.grace_until, |moment| {
            ask(&self.tournament, moment)
        })
    }

    /// For work that grows with the field.
    pub async fn compute<T: Send + 'static>(
        &self,
        work: impl FnOnce(&Tournament) -> T + Send + 'static,
    ) -> Outcome<T> {
        let (tournament, payer) = (
            Arc::clone(&self.tournament),
            Payer::MatchesOf(self.tournament.header.organiser),
        );
        self.hall
            .pool
            .run(payer, Priority::Waiting, move || work(&tournament))
            .await
    }

    /// The letters that wait together share a commit, and are answered after it.
    pub async fn take_turn(&mut self, inbox: &mut Inbox) -> Served {
        let until = self
            .audience
            .next_showing(self.tournament.rev)
            .map_or(self.next_look, |at| at.min(self.next_look));
        let first = match timeout_at(until, inbox.recv()).await {
            Ok(None) => return Err(Exit::Closed),
            waited => waited.ok().flatten(),
        };
        let (mut decided, mut others, status) = (Vec::new(), Vec::new(), self.tournament.status);
        for letter in first
            .into_iter()
            .chain(std::iter::from_fn(|| inbox.try_recv()))
            .take(LETTERS_PER_COMMIT)
        {
            self.last_letter = Instant::now();
            match (&letter.order, &letter.socket) {
                (Order::Tournament(TournamentOrder::Act(command)), _) => {
                    decided.push((self.act(command), letter.reply))
                }
                (Order::Detach, Some(socket)) => {
                    self.audience.remove(socket);
                    decided.push((Ok(()), letter.reply));
                }
                _ => others.push(letter),
            }
        }
        self.hall.require_service()?;
        if !self.draft.is_empty() || self.next_look <= Instant::now() {
            self.go_on().await?;
            self.plan_next_look();
        }
        for (outcome, reply) in decided {
            reply.send(outcome);
        }
        if self.tournament.status != status {
            let listed = Message::TournamentListed(self.tournament.info(&self.cards));
            self.hall.post(
                &self.tournament.header.plan.lobby,
                Order::Tell(Box::new(listed), Vec::new()),
            );
        }
        for letter in others {
            let Letter {
                socket,
                order,
                reply,
            } = *letter;
            reply.answer(Ok(self.follow(order, socket).await?));
        }
        self.show_changes().await?;
        self.unload_if_unneeded().await
    }

    fn act(&mut self, command: &Command) -> Outcome {
        for event in self.at_this_moment(|tournament, moment| tournament.decide(command, moment))? {
            self.record(&event);
        }
        Ok(())
    }

    async fn follow(&mut self, order: Order, socket: Option<Arc<Socket>>) -> Outcome<Answer> {
        match (order, socket) {
            (Order::Tell(message, skip), _) => self.audience.tell(&message, skip).await,
            (Order::Tournament(TournamentOrder::Refresh(player)), _) => {
                self.read_card(player).await?
            }
            (Order::Tournament(TournamentOrder::Watch { own_only }), Some(socket)) => {
                self.welcome(socket, own_only).await?;
                let about = Some(self.tournament.info(&self.cards));
                return Ok(build!(Answer { about }));
            }
            _ => {}
        }
        Ok(Answer::default())
    }

    fn time_to_deadline(&self) -> Option<Duration> {
        self.at_this_moment(|tournament, moment| {
            let deadline = tournament.deadline(moment)?;
            Some(Duration::from_millis(deadline.saturating_sub(moment.now)))
        })
    }

    fn plan_next_look(&mut self) {
        let is_lively = self.tournament.is_lively();
        let is_held =
            self.hall.now() < self.grace_until && self.tournament.status == TournamentStatus::Open;
        let longest = if is_lively || is_held { GLANCE } else { LINGER };
        let wait = self
            .time_to_deadline()
            .map_or(longest, |wait| wait.clamp(SHORTEST_WAIT, longest));
        self.next_look = Instant::now() + wait;
        self.live_clock = is_lively.then(|| self.hall.load.live_clocks.hold(1));
    }

    async fn unload_if_unneeded(&mut self) -> Served {
        let is_needed = !self.audience.is_empty()
            || self.tournament.is_lively()
            || self.last_letter.elapsed() < LINGER
            || self
                .time_to_deadline()
                .is_some_and(|wait| wait <= 2 * SWEEP);
        if is_needed {
            return Ok(());
        }
        let deadline = self.at_this_moment(Tournament::deadline);
        self.hall
            .store
            .write(vec![set_wake(self.tournament.header.id, deadline)])
            .await?;
        Err(Exit::Idle)
    }
}
