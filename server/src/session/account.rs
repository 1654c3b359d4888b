//! What players do to themselves: names, passwords, tokens, bots and blocks.

use boardhall_protocol::request::{ChangePassword, Register};
use boardhall_protocol::{Account, Answer, ErrorCode, build};

use super::Session;
use crate::hall::Hall;
use crate::matches::{Command, Order};
use crate::settings::{BLOCKS_PER_PLAYER, BOTS_PER_PLAYER};
use crate::socket::{Reply, Signal};
use crate::store::places::HALL;
use crate::store::players::{self, Person};
use crate::store::{Statement, StoreError};
use crate::{Outcome, PlayerId, errors, secrets, text};

const SHORTEST_PASSWORD: usize = 8;

async fn hash_new_password(password: &str) -> Outcome<String> {
    if password.chars().count() < SHORTEST_PASSWORD {
        return Err(errors::short_password());
    }
    secrets::hash_password(password).await
}

impl Hall {
    pub async fn account(&self, person: &Person) -> Outcome<Account> {
        Ok(build!(Account {
            player: person.card(),
            registered: person.password_hash.is_some(),
            admin: person.admin,
            muted: self.store.standing(HALL, person).await?.muted,
            blocked: self.store.blocked_by(person.id).await?,
            bots: self.store.bots_with_tokens(person.id).await?,
        }))
    }
}

impl Session {
    pub(super) async fn account(&mut self) -> Outcome<Answer> {
        self.person = self
            .hall
            .store
            .person(self.person.id)
            .await?
            .ok_or_else(errors::signed_out)?;
        Ok(build!(Answer {
            account: Some(self.hall.account(&self.person).await?)
        }))
    }

    /// A bot's token plays, and leaves the rest to the bot's owner.
    fn begin_change(&self) -> Outcome {
        if self.person.owner.is_some() {
            return Err(errors::bot_token());
        }
        self.hall.throttle.account_changes.take(self.person.id)
    }

    /// Stores a change to a player, and has their sessions read them again.
    async fn change(&self, player: PlayerId, statements: Vec<Statement>) -> Outcome {
        let written = self.hall.store.write(statements).await;
        // Even a commit that reports a failure may have gone through.
        self.hall.signal(Some(player), &Signal::Recheck);
        match written {
            Err(StoreError::Conflict) => Err(errors::name_taken()),
            written => Ok(written.map(drop)?),
        }
    }

    pub(super) async fn rename(&mut self, typed: &str) -> Outcome<Answer> {
        self.begin_change()?;
        self.change(
            self.person.id,
            vec![players::rename(self.person.id, &text::name(typed)?)],
        )
        .await?;
        self.show_new_name().await
    }

    async fn show_new_name(&mut self) -> Outcome<Answer> {
        self.recheck().await?;
        for summary in self.hall.store.unfinished_of(self.person.id).await? {
            self.hall
                .ask_match(summary.header.id, None, Order::Refresh)
                .await?;
        }
        self.account().await
    }

    pub(super) async fn register(&mut self, request: Register) -> Outcome<Answer> {
        self.begin_change()?;
        if self.person.password_hash.is_some() {
            return Err(errors::already_registered());
        }
        let name = request
            .name
            .as_deref()
            .map(text::name)
            .transpose()?
            .filter(|name| *name != self.person.name);
        let mut statements = vec![players::set_password(
            self.person.id,
            &hash_new_password(&request.password).await?,
        )];
        statements.extend(
            name.as_ref()
                .map(|name| players::rename(self.person.id, name)),
        );
        self.change(self.person.id, statements).await?;
        if name.is_some() {
            self.show_new_name().await
        } else {
            self.account().await
        }
    }

    async fn confirm(&self, password: Option<&str>, hash: &str) -> Outcome {
        let check = async {
            let is_right = secrets::verify_password(password.unwrap_or_default(), hash).await?;
            is_right.then_some(()).ok_or_else(errors::wrong_password)
        };
        self.hall.throttle.guess(self.address, check).await
    }

    pub(super) async fn change_password(&self, request: ChangePassword) -> Outcome {
        self.begin_change()?;
        let (id, hash) = (
            self.person.id,
            self.person
                .password_hash
                .as_deref()
                .ok_or_else(errors::account_needed)?,
        );
        self.confirm(Some(&request.password), hash).await?;
        let new_hash = hash_new_password(&request.new_password).await?;
        self.change(
            id,
            vec![
                players::set_password(id, &new_hash),
                players::revoke_tokens(id, Some(&self.token_digest)),
            ],
        )
        .await
    }

    pub(super) async fn sign_out(&self, everywhere: bool) -> Outcome {
        let revoke = match everywhere {
            true => players::revoke_tokens(self.person.id, None),
            false => players::revoke_token(&self.token_digest),
        };
        self.change(self.person.id, vec![revoke]).await
    }

    pub(super) async fn delete_account(&self, password: Option<&str>) -> Outcome {
        self.begin_change()?;
        if let Some(hash) = &self.person.password_hash {
            self.confirm(password, hash).await?;
        }
        let bots = self.hall.store.bots_of(self.person.id).await?;
        for player in bots.iter().map(|bot| bot.id).chain([self.person.id]) {
            let unfinished = self.hall.store.unfinished_of(player).await?;
            for summary in &unfinished {
                self.end_match(summary.header.id, Order::Act(player, Command::Resign))
                    .await?;
            }
            self.change(player, players::erase(player).into()).await?;
            for summary in &unfinished {
                self.hall
                    .post_match(summary.header.id, None, Order::Refresh, Reply::default());
            }
        }
        Ok(())
    }

    /// It does not matter if the match has ended by itself meanwhile.
    pub(super) async fn end_match(&self, id: crate::MatchId, order: Order) -> Outcome {
        match self.hall.ask_match(id, None, order).await {
            Err(error) if error.code != ErrorCode::WrongStatus => Err(error),
            _ => Ok(()),
        }
    }

    pub(super) async fn create_bot_token(&self, typed: &str) -> Outcome<Answer> {
        self.begin_change()?;
        if self.person.password_hash.is_none() {
            return Err(errors::account_needed());
        }
        let (name, token) = (text::name(typed)?, secrets::token());
        let bots = self.hall.store.bots_of(self.person.id).await?;
        let (bot, first) = match bots
            .iter()
            .find(|bot| text::name_key(&bot.name) == text::name_key(&name))
        {
            Some(bot) => (bot.clone(), players::revoke_tokens(bot.id, None)),
            None if bots.len() >= BOTS_PER_PLAYER => {
                return Err(errors::too_many("bots_per_player", BOTS_PER_PLAYER as u64));
            }
            None => {
                let bot = Person::new(name, true, Some(self.person.id));
                let insert = bot.insert();
                (bot, insert)
            }
        };
        self.change(bot.id, vec![first, players::add_token(bot.id, &token)])
            .await?;
        Ok(build!(Answer {
            player: Some(bot.card()),
            token: Some(token)
        }))
    }

    pub(super) async fn revoke_bot_token(&self, name: &str) -> Outcome {
        let bot = Some(self.person_named(name).await?)
            .filter(|bot| bot.owner == Some(self.person.id))
            .ok_or_else(errors::bot_token)?;
        self.change(bot.id, vec![players::revoke_tokens(bot.id, None)])
            .await
    }

    pub(super) async fn block(&self, name: &str, blocked: bool) -> Outcome {
        let (store, other) = (&self.hall.store, self.person_named(name).await?);
        if other.id == self.person.id {
            return Err(errors::protected_player());
        }
        if blocked && store.blocked_by(self.person.id).await?.len() >= BLOCKS_PER_PLAYER {
            return Err(errors::too_many(
                "blocks_per_player",
                BLOCKS_PER_PLAYER as u64,
            ));
        }
        Ok(store
            .write(vec![players::set_block(self.person.id, other.id, blocked)])
            .await
            .map(drop)?)
    }

    pub(super) async fn redeem(&mut self, invite: &str) -> Outcome<Answer> {
        let redeem = async {
            let admission = self.hall.admission(&self.person, invite, true).await?;
            match self.hall.store.write(admission.statements).await {
                Err(StoreError::Conflict) => Err(errors::bad_invite()),
                written => Ok(written.map(|_| admission.lobby)?),
            }
        };
        let lobby = self.hall.throttle.guess(self.address, redeem).await?;
        self.hall.signal(Some(self.person.id), &Signal::Recheck);
        let mut answer = self.account().await?;
        answer.lobby = lobby;
        Ok(answer)
    }
}
