//! A loaded match. It stores each change, then shows it, and never waits on a socket.

/// Borrows only the fields that it needs, so that the company can change meanwhile.
macro_rules! scene {
    ($actor:ident) => {
        &$crate::matches::view::Scene {
            now: $actor.hall.now(),
            limits: &$actor.hall.settings.deadlines,
            cards: &$actor.cards,
            away_since: $actor.company.away_since,
        }
    };
}

mod commit;
mod publish;

use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::Message;
use tokio::time::{Instant, sleep};

use super::company::{Company, Showing};
use super::decide::Context;
use super::house::Bot;
use super::life::Exit;
use super::{Command, Event, Match, Order, naming};
use crate::cluster::Room;
use crate::hall::{Hall, SWEEP};
use crate::metrics::Counted;
use crate::rooms::{Inbox, Letter};
use crate::socket::{Delivery, Reply, Socket};
use crate::store::matches::{self as stored, Cards};
use crate::{MatchId, Outcome, PlayerId, errors, secrets};

/// A match that nobody needs unloads after a quiet spell of this length.
const LINGER: Duration = Duration::from_secs(5);

pub struct Actor<'a> {
    hall: &'a Arc<Hall>,
    company: &'a mut Company,
    game: Match,
    cards: Cards,
    bot: Option<Bot>,
    /// Whether the store says that the match may stay unloaded until its deadline.
    may_sleep: bool,
    live_clock: Option<Counted>,
    _loaded: Counted,
}

impl<'a> Actor<'a> {
    pub async fn load(
        hall: &'a Arc<Hall>,
        id: MatchId,
        company: &'a mut Company,
    ) -> Result<Box<Self>, Exit> {
        let summary = hall
            .store
            .summary(id)
            .await?
            .ok_or_else(errors::unknown_match)?;
        let (game, cards) = hall.store.replay(summary.header).await?;
        hall.require_service()?;
        let may_land_late = company.doubted_rev == Some(game.rev + 1);
        let mut actor = Box::new(Self {
            bot: Bot::at(&game),
            may_sleep: summary.wake.is_some_and(|wake| wake > 0),
            live_clock: None,
            _loaded: Counted::new(&hall.metrics.matches_loaded),
            hall,
            company,
            game,
            cards,
        });
        match actor.company.shown {
            Some(shown) if shown.rev == actor.game.rev => {
                actor.check_presence(Showing::ToNewcomers)
            }
            None if actor.game.ending.is_some() => actor.check_presence(Showing::ToNewcomers),
            _ => actor.publish(Showing::Full),
        }
        actor.count_live_clock();
        // Taking its revision settles it, before anyone's clock can run on a move that nobody saw.
        if may_land_late {
            actor
                .commit(vec![Event::Excused { since: hall.now() }])
                .await?;
        }
        Ok(actor)
    }

    pub async fn serve(&mut self, inbox: &mut Inbox<Order>) -> Exit {
        let mut timer = pin!(sleep(LINGER));
        let mut was_quiet = false;
        loop {
            if self.bot.is_some()
                && let Err(exit) = Box::pin(self.attend_to_bot()).await
            {
                return exit;
            }
            // A timer that rings early is set again, which is cheaper than moving it at each move.
            let due = Instant::now() + self.patience();
            if timer.is_elapsed() || due < timer.deadline() {
                timer.as_mut().reset(due);
            }
            let thought = async {
                match &mut self.bot {
                    Some(bot) => (bot.player, bot.thought(&self.game).await),
                    None => std::future::pending().await,
                }
            };
            let served = tokio::select! {
                biased;
                (player, command) = thought => Box::pin(self.act_for_bot(player, command)).await,
                letter = inbox.recv() => match letter {
                    Some(letter) => {
                        was_quiet = false;
                        self.read(letter).await
                    }
                    None => Err(Exit::Left),
                },
                () = &mut timer => Box::pin(self.tick(std::mem::replace(&mut was_quiet, true), inbox)).await,
            };
            if let Err(exit) = served {
                return exit;
            }
        }
    }

    fn time_to_deadline(&self) -> Option<Duration> {
        let deadline = self.game.deadline(&self.hall.settings.deadlines)?;
        Some(Duration::from_millis(
            deadline.at.saturating_sub(self.hall.now()),
        ))
    }

    fn patience(&self) -> Duration {
        let longest = if self.is_needed() { SWEEP } else { LINGER };
        match self.time_to_deadline() {
            Some(wait) if wait < LINGER && self.hall.store.clock.is_stopped() => {
                wait.max(Duration::from_millis(100))
            }
            Some(wait) => wait.min(longest),
            None => longest,
        }
    }

    fn is_needed(&self) -> bool {
        let is_active = || {
            self.company.has_players()
                || self.live_clock.is_some()
                || self.bot.as_ref().is_some_and(Bot::is_thinking)
                || self
                    .time_to_deadline()
                    .is_some_and(|wait| wait <= 2 * SWEEP)
        };
        !self.company.gallery.is_empty() || (self.game.ending.is_none() && is_active())
    }

    async fn tick(&mut self, was_quiet: bool, inbox: &Inbox<Order>) -> Result<(), Exit> {
        self.expire().await?;
        if !was_quiet || self.is_needed() {
            return Ok(());
        }
        if let Some(deadline) = self
            .game
            .deadline(&self.hall.settings.deadlines)
            .filter(|_| !self.may_sleep)
        {
            self.may_sleep = true;
            self.hall
                .store
                .write(vec![stored::set_wake(self.game.header.key, deadline.at)])
                .await?;
        }
        let (hall, id) = (self.hall, self.game.header.id);
        if let Some(cluster) = &hall.cluster {
            self.company.release();
            hall.store.release(&Room::Match(id), cluster.node).await?;
        }
        match hall.matches.close(&id, inbox, || self.company.release()) {
            true => Err(Exit::Left),
            false if hall.cluster.is_some() => Err(Exit::Reload),
            false => Ok(()),
        }
    }

    /// Comes before every other step, so that each sees what time has done.
    async fn expire(&mut self) -> Result<(), Exit> {
        if self.hall.cluster.is_some() {
            Box::pin(self.excuse_skipped_time()).await?;
        }
        match self
            .game
            .expiry(self.hall.now(), &self.hall.settings.deadlines)
        {
            Some(ending) => Ok(Box::pin(self.commit(vec![ending])).await?),
            None => Ok(()),
        }
    }

    async fn excuse_skipped_time(&mut self) -> Result<(), Exit> {
        self.hall.require_service()?;
        let skipped = self.hall.store.clock.skipped();
        let owed = skipped - self.company.skipped;
        if owed > 0 && self.live_clock.is_some() {
            let since = self.hall.now().saturating_sub(owed);
            self.commit(vec![Event::Excused { since }]).await?;
        }
        self.company.skipped = skipped;
        Ok(())
    }

    async fn read(&mut self, letter: Box<Letter<Order>>) -> Result<(), Exit> {
        // A closed socket goes first, so that it is gone even if the store fails.
        if let (Order::Detach, Some(socket)) = (&letter.order, &letter.socket) {
            self.company.drop_socket(socket, Reply::default());
        }
        self.expire().await?;
        let Letter {
            socket,
            order,
            reply,
            ..
        } = *letter;
        match (order, socket) {
            (Order::Act(player, command), _) => return self.act(player, &command, reply).await,
            (Order::Wake, _) => reply.answer(Ok(naming(self.game.header.id))),
            (Order::Detach, _) => self.check_presence(Showing::ToNewcomers),
            (Order::Refresh, _) => {
                self.cards = Box::pin(self.hall.store.cards(&self.game.header)).await?;
                self.company.listed = None;
                self.check_presence(Showing::Change);
                reply.send(Ok(()));
            }
            (Order::Tell(message, skip), socket) => self.tell(&message, skip, socket, reply),
            (Order::Unwatch, Some(socket)) => {
                self.company
                    .gallery
                    .remove(socket.id, Some(self.game.header.id), reply)
            }
            (order, Some(socket)) => self.receive(&order, socket, reply),
            (_, None) => reply.send(Err(errors::not_following())),
        }
        Ok(())
    }

    /// Serves `Attach`, `Watch`, `Sync` and `CatchUp`.
    fn receive(&mut self, order: &Order, socket: Arc<Socket>, reply: Reply) {
        let (may_watch, afresh) = match *order {
            Order::CatchUp { rev, is_watching } => (is_watching, rev != self.game.rev),
            _ => (
                matches!(order, Order::Watch),
                !matches!(order, Order::Attach),
            ),
        };
        let is_watching = self.company.gallery.holds(&socket);
        if let Some(seat) = self.game.seat_of(socket.player) {
            self.company.seat(&socket, seat, afresh);
            self.check_presence(Showing::ToNewcomers);
            reply.send(Ok(()));
        } else if is_watching && !afresh {
            reply.send(Ok(()));
        } else if may_watch || is_watching {
            self.check_presence(Showing::ToNewcomers);
            self.company
                .add_spectator(socket, &self.game, scene!(self), reply);
        } else {
            reply.send(Err(errors::not_following()));
        }
    }

    fn tell(
        &self,
        message: &Message,
        skip: Vec<PlayerId>,
        from: Option<Arc<Socket>>,
        reply: Reply,
    ) {
        let delivery = Delivery {
            skip,
            ..Delivery::of(message)
        };
        let is_aside =
            matches!(message, Message::Chat(line) if line.spectator) && self.game.ending.is_none();
        for &player in self.game.seats.iter().flatten().filter(|_| !is_aside) {
            self.hall
                .people
                .sockets_of(player)
                .iter()
                .for_each(|socket| socket.deliver(&delivery));
        }
        self.company.gallery.send(|| delivery);
        match from.is_some_and(|socket| self.company.gallery.holds(&socket)) {
            true => self.company.gallery.answer(reply),
            false => reply.send(Ok(())),
        }
    }

    fn decide(&self, player: PlayerId, command: &Command) -> Outcome<Vec<Event>> {
        let (limits, away_since) = (&self.hall.settings.deadlines, self.company.away_since);
        self.game.decide(
            player,
            command,
            &mut Context {
                now: self.hall.now(),
                limits,
                away_since,
                entropy: &mut secrets::entropy,
            },
        )
    }

    async fn act(&mut self, player: PlayerId, command: &Command, reply: Reply) -> Result<(), Exit> {
        match self.decide(player, command) {
            Ok(events) if events.is_empty() => {}
            Ok(events) => self.commit(events).await.map_err(|_| Exit::Reload)?,
            Err(refusal) => {
                reply.send(Err(refusal));
                return Ok(());
            }
        }
        match self
            .game
            .rematch
            .filter(|_| matches!(command, Command::Offer(..) | Command::Accept(..)))
        {
            Some(next) => self.hall.post_match(next, None, Order::Wake, reply),
            // The sender may be among the spectators, whose state is still on its way.
            None if self.game.seat_of(player).is_none() && !self.company.gallery.is_empty() => {
                self.company.gallery.answer(reply);
            }
            None => reply.send(Ok(())),
        }
        Ok(())
    }

    async fn attend_to_bot(&mut self) -> Result<(), Exit> {
        while let Some((player, command)) = self
            .bot
            .as_ref()
            .and_then(|bot| Some((bot.player, bot.reflex(&self.game)?)))
        {
            match self.decide(player, &command) {
                Ok(events) if !events.is_empty() => self.commit(events).await?,
                _ => break,
            }
        }
        if let Some(bot) = &mut self.bot {
            bot.attend(&self.game, &self.hall.house, self.hall.now());
        }
        Ok(())
    }

    async fn act_for_bot(&mut self, player: PlayerId, command: Command) -> Result<(), Exit> {
        self.expire().await?;
        match self
            .decide(player, &command)
            .or_else(|_| self.decide(player, &Command::Resign))
        {
            Ok(events) if !events.is_empty() => Ok(self.commit(events).await?),
            _ => Ok(()),
        }
    }
}
