//! What an admin does in the hall, and a lobby's owner in that lobby.

use boardhall_protocol::request::{CreateInvite, Moderate, RevokeInvite, Sanction, SetAccess};
use boardhall_protocol::{Answer, Invite, Member, Overview, build};

use super::Session;
use crate::matches::{Command, Order, house};
use crate::settings::{INVITES_PER_PLACE, LOBBY_ROWS};
use crate::socket::Signal;
use crate::store::Statement;
use crate::store::places::{self, Grant, HALL, MAIN, Place};
use crate::store::players::{self, Person};
use crate::time::unix_ms;
use crate::{MatchId, Outcome, PlayerId, errors, secrets, text};

impl Session {
    /// The lobby, or without one the hall, if the sender moderates it.
    pub(super) async fn moderated(&self, lobby: Option<&str>) -> Outcome<Place> {
        let door = match lobby {
            Some(lobby) => self.hall.lobby_door(lobby, Some(&self.person)).await?,
            None => self.hall.door(HALL, Some(&self.person)).await?,
        };
        Some(door.place)
            .filter(|place| place.is_moderated_by(&self.person))
            .ok_or_else(errors::not_a_moderator)
    }

    pub(super) async fn overview(&self, lobby: Option<&str>) -> Outcome<Answer> {
        let (store, place) = (&self.hall.store, self.moderated(lobby).await?);
        let mut people = Vec::new();
        if place.id == HALL || place.id == MAIN {
            for id in self.hall.people.present(LOBBY_ROWS) {
                people.extend(store.person(id).await?);
            }
        }
        let mut others = store.members(&place.id).await?;
        others.retain(|other| !people.iter().any(|person| person.id == other.id));
        let mut members = Vec::new();
        for person in people.into_iter().chain(others) {
            let (standing, mut player) = (store.standing(&place.id, &person).await?, person.card());
            player.online = Some(self.hall.people.is_present(person.id));
            let registered = person.password_hash.is_some();
            members.push(build!(Member {
                player,
                registered,
                admin: person.admin,
                muted: standing.muted,
                banned: standing.banned
            }));
        }
        members.sort_by_key(|member| member.player.online != Some(true));
        let mut tables = Vec::new();
        for waiting in [false, true] {
            for summary in store.unfinished_in(&place.id, waiting, LOBBY_ROWS).await? {
                tables.push(store.table(&summary).await?);
            }
        }
        let overview = build!(Overview {
            private: place.private,
            has_password: self.hall.has_password(&place),
            fixed: place.id == HALL && self.hall.has_fixed_access(),
            members,
            tables,
            invites: store.invites(&place.id).await?,
        });
        Ok(build!(Answer {
            overview: Some(overview)
        }))
    }

    pub(super) async fn create_invite(&self, request: CreateInvite) -> Outcome<Answer> {
        let place = self.moderated(request.lobby.as_deref()).await?;
        let label = request
            .label
            .filter(|label| !label.trim().is_empty())
            .map(|label| text::chat(&label))
            .transpose()?
            .unwrap_or_default();
        if request.uses == Some(0) {
            return Err(errors::bad_field("uses", "must be at least 1"));
        }
        if self.hall.store.invites(&place.id).await?.len() >= INVITES_PER_PLACE {
            return Err(errors::too_many(
                "invites_per_place",
                INVITES_PER_PLACE as u64,
            ));
        }
        let (secret, uses) = (secrets::code::<26>(), request.uses.map(u64::from));
        let grant = Grant {
            id: secrets::code::<12>(),
            place: place.id,
            opens_hall: self.person.admin,
            makes_admin: false,
        };
        self.hall
            .store
            .write(vec![grant.insert(&secret, &label, uses)])
            .await?;
        let url = self
            .hall
            .settings
            .public_url()
            .map(|root| format!("{root}/invite#{secret}"));
        let invite = build!(Invite {
            id: grant.id,
            label,
            uses,
            created_at: unix_ms(),
            secret: Some(secret),
            url
        });
        Ok(build!(Answer {
            invite: Some(invite)
        }))
    }

    pub(super) async fn revoke_invite(&self, request: RevokeInvite) -> Outcome {
        let grant = self
            .hall
            .store
            .grant(&secrets::typed_code(&request.invite))
            .await?
            .ok_or_else(errors::unknown_invite)?;
        self.moderated(Some(grant.place.as_str()).filter(|&place| place != HALL))
            .await?;
        let expel = request.expel == Some(true);
        let statements = places::revoke_invite(&grant.id, expel);
        if !expel {
            return Ok(self.hall.store.write(statements).await.map(drop)?);
        }
        let place = if grant.opens_hall { HALL } else { &grant.place };
        self.expel(statements, place).await
    }

    pub(super) async fn set_access(&self, request: SetAccess) -> Outcome {
        let place = self.moderated(request.lobby.as_deref()).await?;
        self.hall.throttle.account_changes.take(self.person.id)?;
        let mut statements = Vec::new();
        if request.private.is_some() || request.password.is_some() {
            match place.id.as_str() {
                MAIN => return Err(errors::main_stays_open()),
                HALL if self.hall.has_fixed_access() => return Err(errors::fixed_access()),
                _ => {}
            }
            let (private, hash) = match (request.password.as_deref(), request.private) {
                (Some(""), private) | (None, private @ Some(false)) => {
                    (private.unwrap_or(place.private), None)
                }
                (Some(_), Some(false)) => {
                    return Err(errors::bad_field("password", "needs `private`"));
                }
                (Some(password), _) => (true, Some(secrets::hash_password(password).await?)),
                (None, _) => (true, place.password_hash),
            };
            statements.push(places::set_access(&place.id, private, hash));
        }
        if request.expel != Some(true) {
            return self.change_door(statements).await;
        }
        statements.push(places::expel_all(&place.id));
        self.expel(statements, &place.id).await
    }

    async fn change_door(&self, statements: Vec<Statement>) -> Outcome {
        let written = self.hall.store.write(statements).await;
        self.hall.signal(None, &Signal::Recheck);
        Ok(written.map(drop)?)
    }

    /// The player, and then their bots.
    async fn household(&self, person: Person) -> Outcome<Vec<Person>> {
        let bots = self.hall.store.bots_of(person.id).await?;
        Ok([person].into_iter().chain(bots).collect())
    }

    pub(super) async fn moderate(&self, request: Moderate) -> Outcome {
        let place = self.moderated(request.lobby.as_deref()).await?;
        let target = self.person_named(&request.player).await?;
        if place.is_moderated_by(&target) || house::level_of(target.id).is_some() {
            return Err(errors::protected_player());
        }
        let (id, household) = (target.id, self.household(target).await?);
        let (statements, signal) = match request.action {
            Sanction::Mute | Sanction::Unmute => (
                vec![places::set_muted(
                    &place.id,
                    id,
                    request.action == Sanction::Mute,
                )],
                Signal::Recheck,
            ),
            Sanction::Ban | Sanction::Unban => (
                vec![places::set_banned(
                    &place.id,
                    id,
                    request.action == Sanction::Ban,
                )],
                Signal::Recheck,
            ),
            _ => (
                household
                    .iter()
                    .map(|person| places::expel(&place.id, person.id))
                    .collect(),
                Signal::Kick(place.id.clone()),
            ),
        };
        let written = self.hall.store.write(statements).await;
        household
            .iter()
            .for_each(|person| self.hall.signal(Some(person.id), &signal));
        tracing::info!(moderator = %self.person.id, player = %id, action = ?request.action, place = place.id, "moderated");
        written?;
        for person in household
            .iter()
            .filter(|_| matches!(request.action, Sanction::Ban | Sanction::Kick))
        {
            self.clear_tables(person.id, &place.id).await?;
        }
        Ok(())
    }

    /// So that nobody sits down opposite a player who cannot come.
    async fn clear_tables(&self, player: PlayerId, place: &str) -> Outcome {
        for summary in self.hall.store.unfinished_of(player).await? {
            let is_there = place == HALL || summary.header.options.lobby.as_deref() == Some(place);
            if summary.waiting && is_there {
                self.end_match(summary.header.id, Order::Act(player, Command::Abort))
                    .await?;
            }
        }
        Ok(())
    }

    /// Changes the door, and aborts the waiting matches there of all whom it now shuts out.
    async fn expel(&self, statements: Vec<Statement>, place: &str) -> Outcome {
        self.change_door(statements).await?;
        for summary in self
            .hall
            .store
            .unfinished_in(place, true, usize::MAX)
            .await?
        {
            if !self.hall.creator_is_inside(&summary).await? {
                let abort = Order::Act(summary.header.creator, Command::Abort);
                self.end_match(summary.header.id, abort).await?;
            }
        }
        Ok(())
    }

    pub(super) async fn abort_match(&self, id: MatchId) -> Outcome<Answer> {
        let summary = self.summary(id).await?;
        self.moderated(summary.header.options.lobby.as_deref())
            .await?;
        // Otherwise a lobby's owner could escape any loss.
        if summary.seats(self.person.id) && !self.person.admin {
            return Err(errors::moderator_plays());
        }
        self.ask_match(id, Order::Act(self.person.id, Command::CallOff))
            .await
    }

    pub(super) async fn reset_password(&self, name: &str) -> Outcome<Answer> {
        self.moderated(None).await?;
        let (store, target) = (&self.hall.store, self.person_named(name).await?);
        if target.id == self.person.id
            || target.owner.is_some()
            || house::level_of(target.id).is_some()
        {
            return Err(errors::protected_player());
        }
        let (id, password) = (target.id, secrets::code::<16>());
        let household = self.household(target).await?;
        let mut statements = vec![players::set_password(
            id,
            &secrets::hash_password(&password).await?,
        )];
        statements.extend(
            household
                .iter()
                .map(|person| players::revoke_tokens(person.id, None)),
        );
        let written = store.write(statements).await;
        household
            .iter()
            .for_each(|person| self.hall.signal(Some(person.id), &Signal::Recheck));
        written?;
        // The admin learns the password only once it opens no hidden piece of a running match.
        for person in &household {
            for summary in store.unfinished_of(person.id).await? {
                if summary.header.options.variant.game().hidden_pieces {
                    self.end_match(
                        summary.header.id,
                        Order::Act(self.person.id, Command::CallOff),
                    )
                    .await?;
                }
            }
        }
        tracing::info!(moderator = %self.person.id, player = %id, "password reset");
        Ok(build!(Answer {
            password: Some(password)
        }))
    }
}
