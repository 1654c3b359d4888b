//! Creating a match, and taking its free seat.

use boardhall_engine::bot::Level;
use boardhall_protocol::request::{Create, Join};
use boardhall_protocol::{Answer, Challenge, ErrorCode, Message, Opponent, Player, build};

use super::{Session, match_id};
use crate::matches::{Command, Header, Options, Order, Pace, custom_position, house};
use crate::settings::KEY_CHARS;
use crate::store::StoreError;
use crate::store::matches::{self as stored, Summary};
use crate::{Outcome, PlayerId, errors, secrets, wire};

fn challenge(header: &Header, from: Player) -> Message {
    Message::Challenge(build!(Challenge {
        match_id: header.id.to_string(),
        from,
        options: header.options.to_wire()
    }))
}

impl Session {
    pub(super) async fn create(&mut self, request: Create) -> Outcome<Answer> {
        // Its digest is stored, since a key may hold what a database cannot.
        let key = match &request.key {
            Some(key) if key.chars().count() > KEY_CHARS => {
                return Err(errors::too_long("key", KEY_CHARS, "characters"));
            }
            key => key.as_deref().map(secrets::digest),
        };
        if let Some(answer) = self.created_before(key.as_deref()).await? {
            return Ok(answer);
        }
        let mut header = Header::new(self.person.id, self.options(&request).await?);
        header.code = Some(secrets::code::<12>());
        let opponent = header.options.opponent;
        self.check_new_match(opponent).await?;
        let bot = opponent.filter(|&player| house::level_of(player).is_some());
        match self
            .hall
            .store
            .write(stored::insert(
                &header,
                key.as_deref(),
                header.deal_seats(bot),
                self.hall.now(),
            ))
            .await
        {
            Err(StoreError::Conflict) => {
                return self
                    .created_before(key.as_deref())
                    .await?
                    .ok_or_else(errors::unavailable);
            }
            written => drop(written?),
        }
        let answer = self.show_created(&header).await?;
        if let Some(challenged) = opponent.filter(|_| bot.is_none()) {
            self.hall
                .people
                .tell(challenged, &challenge(&header, self.person.card()));
        }
        Ok(answer)
    }

    async fn created_before(&self, key: Option<&str>) -> Outcome<Option<Answer>> {
        let Some(key) = key else {
            return Ok(None);
        };
        match self
            .hall
            .store
            .summary_by_request(self.person.id, key)
            .await?
        {
            Some(summary) => self.show_created(&summary.header).await.map(Some),
            None => Ok(None),
        }
    }

    async fn show_created(&self, header: &Header) -> Outcome<Answer> {
        self.ask_match(header.id, Order::Attach).await?;
        Ok(build!(Answer {
            match_id: Some(header.id.to_string()),
            code: header.code.clone()
        }))
    }

    async fn options(&self, request: &Create) -> Outcome<Options> {
        let variant = wire::variant(&request.game, request.variant.as_deref())?;
        let options = Options {
            variant,
            seat: request.seat.unwrap_or_default(),
            pace: Pace::from_wire(request.clock.as_ref())?,
            position: request
                .position
                .as_deref()
                .map(|typed| custom_position(variant, typed))
                .transpose()?,
            lobby: request.lobby.clone(),
            opponent: self.opponent(request.opponent.as_ref()).await?,
            rated: request.rated == Some(true),
            spectators: request.spectators != Some(false),
        };
        if options.rated
            && (options.position.is_some() || options.opponent.and_then(house::level_of).is_some())
        {
            return Err(errors::unrated_only());
        }
        if let Some(lobby) = &options.lobby {
            self.hall.require_lobby(lobby, Some(&self.person)).await?;
            if let Some(challenged) = options.opponent.filter(|&id| house::level_of(id).is_none()) {
                let challenged = self.hall.store.person(challenged).await?;
                self.hall
                    .require_lobby(lobby, challenged.as_ref())
                    .await
                    .map_err(|error| match error.code {
                        ErrorCode::Forbidden => errors::members_only(),
                        _ => error,
                    })?;
            }
        }
        Ok(options)
    }

    async fn opponent(&self, asked: Option<&Opponent>) -> Outcome<Option<PlayerId>> {
        match asked.map(|asked| (asked.house, asked.player.as_deref())) {
            None => Ok(None),
            Some((Some(level), None)) => Ok(Some(house::player(
                Level::new(level).map_err(|_| errors::bad_level())?,
            ))),
            Some((None, Some(name))) => match self.person_named(name).await?.id {
                id if id == self.person.id => Err(errors::own_challenge()),
                id => Ok(Some(id)),
            },
            Some(_) => Err(errors::one_of("opponent.house", "opponent.player")),
        }
    }

    /// The limits and blocks that stand before any further match.
    pub(super) async fn check_new_match(&self, against: Option<PlayerId>) -> Outcome {
        let (store, limits) = (&self.hall.store, &self.hall.settings.limits);
        if let Some(opponent) = against
            && store
                .estranged_from(self.person.id)
                .await?
                .contains(&opponent)
        {
            return Err(errors::blocked());
        }
        let most = limits.matches_per_player.into();
        if !limits.no_rate_limits && store.count_unfinished(self.person.id).await? >= most {
            return Err(errors::too_many("matches_per_player", most));
        }
        self.hall.throttle.matches.take(self.person.id)
    }

    async fn summary_by_code(&self, typed: &str) -> Outcome<Summary> {
        self.hall
            .store
            .summary_by_code(&secrets::typed_code(typed))
            .await?
            .ok_or_else(errors::unknown_code)
    }

    pub(super) async fn peek(&self, code: &str) -> Outcome<Answer> {
        let summary = self.summary_by_code(code).await?;
        self.hall
            .require_reach(&summary, Some(&self.person))
            .await?;
        let table = self.hall.store.table(&summary).await?;
        let creator = summary.header.creator.to_string();
        Ok(build!(Answer {
            match_id: Some(table.match_id),
            creator: [table.players.first, table.players.second]
                .into_iter()
                .flatten()
                .find(|card| card.id == creator),
            status: Some(table.status),
            options: Some(table.options),
        }))
    }

    pub(super) async fn join(&mut self, request: Join) -> Outcome<Answer> {
        let summary = match (&request.code, &request.match_id) {
            (Some(code), None) => self.summary_by_code(code).await?,
            (None, Some(id)) => self.summary(match_id(id)?).await?,
            _ => return Err(errors::one_of("code", "match")),
        };
        self.hall
            .require_reach(&summary, Some(&self.person))
            .await?;
        let (id, is_seated) = (summary.header.id, summary.seats(self.person.id));
        if summary.waiting && !is_seated {
            self.check_new_match(Some(summary.header.creator)).await?;
        }
        self.ask_match(
            id,
            Order::Act(
                self.person.id,
                Command::Join {
                    has_code: request.code.is_some(),
                },
            ),
        )
        .await?;
        self.watched.retain(|&watched| watched != id);
        self.ask_match(id, Order::Attach).await?;
        self.send_chat_history(id).await?;
        Ok(build!(Answer {
            match_id: Some(id.to_string())
        }))
    }

    pub(super) async fn send_challenges(&self) -> Outcome {
        let store = &self.hall.store;
        for summary in store.challenges_to(self.person.id).await?.iter().rev() {
            let is_welcome = !store
                .estranged_from(self.person.id)
                .await?
                .contains(&summary.header.creator);
            if let Some(from) = store
                .person(summary.header.creator)
                .await?
                .filter(|_| is_welcome)
            {
                self.socket.send(&challenge(&summary.header, from.card()));
            }
        }
        Ok(())
    }
}
