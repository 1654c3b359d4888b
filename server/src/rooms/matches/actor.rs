//! A loaded match, reading its letters. It never waits on a socket.

use std::pin::pin;
use std::sync::Arc;

use boardhall_protocol::{Answer, Message, build};
use tokio::time::{Instant, sleep};

use super::audience::{Audience, Showing, States};
use super::effort;
use super::house_bot::Bot;
use super::timekeeping::LINGER;
use crate::base::count::Counted;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::PlayerId;
use crate::domain::matches::{Cards, Command, Event, Match, Offer, Situation};
use crate::runtime::hall::Hall;
use crate::runtime::orders::{MatchOrder, Order};
use crate::runtime::rooms::{Exit, Inbox, Letter};
use crate::runtime::socket::{Delivery, Reply, Socket};
use crate::services::starting::{self, Against};
use crate::services::summary;

/// Anything but `Ok` stops the actor.
pub type Served = Result<(), Exit>;

pub struct Actor<'a> {
    pub hall: &'a Arc<Hall>,
    pub audience: &'a mut Audience,
    pub game: Match,
    pub cards: Cards,
    pub bot: Option<Bot>,
    /// Until when the store says that the match may stay unloaded. Zero if it may not.
    pub stored_wake: u64,
    /// The step at which the mover was last told that their time is low.
    pub warned_at: Option<u64>,
    pub live_clock: Option<Counted>,
    pub kept_histories: Option<Counted>,
    _loaded: Counted,
}

impl<'a> Actor<'a> {
    pub async fn load(hall: &'a Arc<Hall>, audience: &'a mut Audience) -> Result<Box<Self>, Exit> {
        let is_first_load = audience.shown.is_none();
        if is_first_load {
            audience.skipped = hall.store.clock.skipped();
        }
        let summary = summary(hall, audience.id).await?;
        let events = hall.store.events(&summary.header).await?;
        let cards = hall.store.cards(&summary.header).await?;
        let game = effort::replay(hall, summary.header, events).await?;
        hall.require_service()?;
        let may_land_late = audience.unconfirmed_rev == Some(game.rev + 1);
        let mut actor = Box::new(Self {
            bot: Bot::at(&game),
            stored_wake: summary.wake.unwrap_or(0),
            // A match sleeps past its warning only once it has given it.
            warned_at: (summary.wake.zip(game.time_is_low_at()))
                .and_then(|(wake, low_at)| (wake > low_at).then_some(game.step)),
            live_clock: None,
            kept_histories: None,
            _loaded: hall.load.matches.hold(1),
            hall,
            audience,
            game,
            cards,
        });
        // Taking its revision settles it, before anyone's clock can run on a move that nobody saw.
        if may_land_late {
            actor
                .commit(vec![Event::Excused { since: hall.now() }])
                .await?;
        }
        if is_first_load {
            actor.excuse_the_restart().await?;
        }
        match actor.audience.shown {
            Some(shown) if shown.rev == actor.game.rev => {
                actor.check_presence(Showing::ToNewcomers).await?
            }
            None if actor.game.ending.is_some() => {
                actor.check_presence(Showing::ToNewcomers).await?
            }
            _ => actor.publish(Showing::Full).await?,
        }
        actor.count_live_clock();
        Ok(actor)
    }

    pub async fn serve(&mut self, inbox: &mut Inbox) -> Exit {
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
                    None => Err(Exit::Closed),
                },
                () = &mut timer => Box::pin(self.tick(std::mem::replace(&mut was_quiet, true))).await,
            };
            if let Err(exit) = served {
                return exit;
            }
        }
    }

    pub fn situation(&self) -> Situation {
        Situation {
            now: self.hall.now(),
            deadlines: self.hall.settings.deadlines,
            away_since: self.audience.away_since,
            grace: self.audience.grace,
        }
    }

    async fn read(&mut self, letter: Box<Letter>) -> Served {
        // A closed socket goes first, so that it is gone even if the store fails.
        if let (Order::Detach, Some(socket)) = (&letter.order, &letter.socket) {
            self.audience.drop_socket(socket, Reply::default());
            self.note_cut_off(socket.player, socket.lost_for());
        }
        self.catch_up_with_time().await?;
        let Letter {
            socket,
            order,
            reply,
        } = *letter;
        match order {
            Order::Match(MatchOrder::Act(player, command)) => {
                self.act(player, command, reply).await
            }
            order => Box::pin(self.follow(order, socket, reply)).await,
        }
    }

    async fn follow(&mut self, order: Order, socket: Option<Arc<Socket>>, reply: Reply) -> Served {
        let id = self.game.header.id;
        match (order, socket) {
            (Order::Wake, _) => reply.answer(Ok(build!(Answer {
                match_id: Some(id.to_string())
            }))),
            (Order::Detach, _) => {
                self.check_presence(Showing::ToNewcomers).await?;
                self.catch_up_with_time().await?;
                reply.send(Ok(()));
            }
            (Order::Tell(message, skip), socket) => self.tell(&message, skip, socket, reply),
            (Order::Match(MatchOrder::Refresh), _) => {
                self.cards = self.hall.store.cards(&self.game.header).await?;
                self.audience.listed = None;
                self.check_presence(Showing::Change).await?;
                reply.send(Ok(()));
            }
            (Order::Match(MatchOrder::ShowBoard(room)), _) => {
                let mut state = self.game.state(None, &self.cards, &self.situation());
                state.hints = None;
                self.hall.post(room, Order::Board(Box::new(state)));
                reply.send(Ok(()));
            }
            (Order::Match(MatchOrder::Unwatch), Some(socket)) => {
                self.audience.spectators.remove(socket.id, Some(id), reply);
            }
            (Order::Match(order), Some(socket)) => self.receive(&order, socket, reply).await?,
            _ => reply.send(Err(errors::not_following())),
        }
        Ok(())
    }

    /// Serves `Attach`, `Watch`, `Sync` and `CatchUp`.
    async fn receive(&mut self, order: &MatchOrder, socket: Arc<Socket>, reply: Reply) -> Served {
        let (may_watch, afresh) = match *order {
            MatchOrder::CatchUp { rev, is_watching } => (is_watching, rev != self.game.rev),
            _ => (
                matches!(order, MatchOrder::Watch),
                !matches!(order, MatchOrder::Attach),
            ),
        };
        let is_watching = self.audience.spectators.holds(&socket);
        if let Some(seat) = self.game.seat_of(socket.player) {
            self.audience.seat(&socket, seat, afresh);
            self.check_presence(Showing::ToNewcomers).await?;
            reply.send(Ok(()));
        } else if is_watching && !afresh {
            reply.send(Ok(()));
        } else if may_watch || is_watching {
            self.check_presence(Showing::ToNewcomers).await?;
            self.prepare(vec![None]).await?;
            let states = States::new(&self.game, &self.cards, self.situation());
            self.audience.add_spectator(socket, states, reply);
            self.limit_kept_histories();
        } else {
            reply.send(Err(errors::not_following()));
        }
        Ok(())
    }

    fn tell(
        &self,
        message: &Message,
        skip: Vec<PlayerId>,
        from: Option<Arc<Socket>>,
        reply: Reply,
    ) {
        let (spectators, delivery) = (
            &self.audience.spectators,
            Delivery {
                skip,
                ..Delivery::of(message)
            },
        );
        let is_aside =
            matches!(message, Message::Chat(line) if line.spectator) && self.game.ending.is_none();
        for &player in self.game.seats.iter().flatten().filter(|_| !is_aside) {
            for socket in self.hall.presence.sockets_of(player) {
                socket.deliver(&delivery);
            }
        }
        spectators.send(|| delivery);
        match from.is_some_and(|socket| spectators.holds(&socket)) {
            true => spectators.answer(reply),
            false => reply.send(Ok(())),
        }
    }

    async fn act(&mut self, player: PlayerId, command: Command, reply: Reply) -> Served {
        let may_rematch = matches!(command, Command::Offer(..) | Command::Accept(..));
        match self.decide(player, command).await? {
            Ok(events) if events.is_empty() => {}
            Ok(events) => self.commit(events).await.map_err(|_| Exit::Reload)?,
            Err(refusal) => {
                reply.send(Err(refusal));
                return Ok(());
            }
        }
        let spectators = &self.audience.spectators;
        match self.game.rematch.filter(|_| may_rematch) {
            Some(next) => self
                .hall
                .deliver(next.into(), Letter::new(None, Order::Wake, reply)),
            // The sender may be among the spectators, whose state is still on its way.
            None if self.game.seat_of(player).is_none() && !spectators.is_empty() => {
                spectators.answer(reply)
            }
            None => reply.send(Ok(())),
        }
        Ok(())
    }

    async fn attend_to_bot(&mut self) -> Served {
        while let Some((player, command)) = self.bots_reflex().await? {
            match self.decide(player, command).await? {
                Ok(events) if !events.is_empty() => self.commit(events).await?,
                _ => break,
            }
        }
        if let Some(bot) = &mut self.bot {
            bot.attend(&self.game, self.hall);
        }
        Ok(())
    }

    async fn bots_reflex(&self) -> Outcome<Option<(PlayerId, Command)>> {
        let Some((bot, mut command)) = self
            .bot
            .as_ref()
            .and_then(|bot| Some((bot, bot.reflex(&self.game)?)))
        else {
            return Ok(None);
        };
        if matches!(command, Command::Accept(Offer::Rematch, _))
            && refusal_in(starting::check(self.hall, bot.opponent, Against::Anyone).await)?
                .is_some()
        {
            command = Command::Decline(Offer::Rematch, None);
        }
        Ok(Some((bot.player, command)))
    }

    async fn act_for_bot(&mut self, player: PlayerId, command: Command) -> Served {
        self.catch_up_with_time().await?;
        let decided = match self.decide(player, command).await? {
            // Its flag is about to fall, which is a loss on time like anyone's.
            Err(refusal) if refusal == errors::time_up() => return Ok(()),
            Err(_) => self.decide(player, Command::Resign).await?,
            decided => decided,
        };
        match decided {
            Ok(events) if !events.is_empty() => self.commit(events).await,
            _ => Ok(()),
        }
    }
}
