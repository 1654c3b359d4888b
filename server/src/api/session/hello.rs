//! From `hello` to a session, and on from where the player left off.

use std::net::IpAddr;
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::request::Hello;
use boardhall_protocol::{Answer, Message, PROTOCOL, Request, RequestId, Welcome, build};

use super::{RESEND_WEIGHT, Session, parse};
use crate::api::http::edition;
use crate::base::errors::{self, Outcome, refusal_in};
use crate::base::ids::{LobbyId, MatchId};
use crate::base::limits::WATCHES_PER_SOCKET;
use crate::runtime::hall::Hall;
use crate::runtime::socket::{Reply, Signal, Socket, refusal};
use crate::services::entry::{self, Entered};
use crate::services::{pushes, tables};

/// The next match is sent once no more than this is unsent, so that a slow line is not overrun.
const UNSENT_BYTES: usize = 256 << 10;
const SEND_POLL: Duration = Duration::from_millis(10);

/// What a `hello` is still owed after its `welcome`.
pub struct Resumption {
    id: Option<RequestId>,
    matches: Vec<String>,
    is_new_player: bool,
    lobby: Option<LobbyId>,
}

impl Session {
    /// On refusal, gives the message to send before closing.
    pub async fn open(
        hall: &Arc<Hall>,
        address: IpAddr,
        frame: Option<&str>,
    ) -> Result<(Box<Self>, Resumption), Box<Message>> {
        let (id, request) = parse(frame);
        let opening = async {
            if frame.is_some_and(speaks_another_protocol) {
                return Err(errors::unsupported_protocol());
            }
            let Request::Hello(hello) = request? else {
                return Err(errors::hello_first());
            };
            let (session, lobby) = Self::welcome(hall, address, &hello).await?;
            let resumption = Resumption {
                id: id.clone(),
                is_new_player: hello.token.is_none() && hello.login.is_none(),
                matches: hello.matches.unwrap_or_default(),
                lobby,
            };
            Ok((session, resumption))
        };
        opening
            .await
            .map_err(|error| Box::new(refusal(error, id, None)))
    }

    async fn welcome(
        hall: &Arc<Hall>,
        address: IpAddr,
        hello: &Hello,
    ) -> Outcome<(Box<Self>, Option<LobbyId>)> {
        if hello
            .matches
            .as_ref()
            .is_some_and(|matches| matches.len() > WATCHES_PER_SOCKET)
        {
            return Err(errors::too_long(
                "list of matches",
                WATCHES_PER_SOCKET,
                "matches",
            ));
        }
        hall.require_service()?;
        let push_key = pushes::public_key(hall).await;
        let signals_sent = hall.presence.signals_sent();
        let Entered {
            caller,
            token,
            lobby,
        } = entry::let_in(hall, address, hello).await?;
        let (person, socket) = (&caller.person, Socket::new(caller.person.id));
        socket.send(&Message::Welcome(build!(Welcome {
            player: person.card(),
            token,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            limits: hall.settings.published_limits(),
            registered: person.is_registered(),
            admin: person.admin,
            push_key,
            edition: Some(edition().to_owned()),
        })));
        hall.add_socket(&socket);
        if hall.is_stopping() {
            socket.signal(Signal::Stop);
        } else if hall.presence.signals_sent() != signals_sent {
            socket.signal(Signal::Recheck);
        }
        let session = Self {
            caller,
            socket,
            lag: 0,
            over_rate: 0,
            watched: Vec::new(),
            entered: Vec::new(),
            with_boards: Vec::new(),
            seeks: Vec::new(),
            tournaments: Vec::new(),
        };
        Ok((Box::new(session), lobby))
    }

    /// Sends the player's matches and challenges. If any is missing, the socket closes.
    /// `note_progress` is called as the client takes them, since no frame is read meanwhile.
    pub async fn resume(&mut self, resumption: Resumption, note_progress: impl Fn()) {
        self.heed_signals().await;
        if self.socket.is_closed() {
            return;
        }
        let reply = Reply::to_client(&self.socket, resumption.id.clone(), None);
        let resumed = self.send_matches(&resumption, note_progress).await;
        let failed = resumed.is_err();
        let lobby = resumption.lobby.map(|lobby| lobby.to_string());
        reply.answer(resumed.map(|()| build!(Answer { lobby })));
        if failed {
            self.socket.close();
        }
    }

    async fn send_matches(&mut self, resumption: &Resumption, note_progress: impl Fn()) -> Outcome {
        let mut own = Vec::new();
        if !resumption.is_new_player {
            self.pace(RESEND_WEIGHT).await;
            own = self
                .caller
                .hall
                .store
                .unfinished_of(self.caller.person.id)
                .await?;
            own.sort_by_key(|summary| !summary.header.options.pace.is_live());
        }
        let own = Vec::from_iter(own.iter().map(|summary| summary.header.id));
        let asked_for = resumption.matches.iter().map(|text| MatchId::typed(text));
        let others = asked_for.filter(|id| !id.as_ref().is_ok_and(|id| own.contains(id)));
        for id in Vec::from_iter(own.iter().copied().map(Ok).chain(others)) {
            self.wait_for_room().await?;
            note_progress();
            let sent = match id.clone() {
                Ok(id) if own.contains(&id) => self.attach(id).await,
                Ok(id) => self.watch(id).await,
                Err(error) => Err(error),
            };
            if let Some(error) = refusal_in(sent)? {
                self.socket.send(&refusal(error, None, id.ok()));
            }
        }
        match resumption.is_new_player {
            true => Ok(()),
            false => self.send_challenges().await,
        }
    }

    async fn wait_for_room(&mut self) -> Outcome {
        self.pace(1).await;
        self.pace_answers().await;
        while self.socket.queued_bytes() > UNSENT_BYTES && !self.socket.is_closed() {
            tokio::time::sleep(SEND_POLL).await;
            self.heed_signals().await;
        }
        match self.socket.is_closed() {
            true => Err(errors::unavailable()),
            false => Ok(()),
        }
    }

    pub(super) async fn send_challenges(&self) -> Outcome {
        for challenge in tables::pending_challenges(&self.caller).await? {
            self.socket.send(&challenge);
        }
        Ok(())
    }
}

/// Asked first, since a later protocol's `hello` may have fields that this one refuses.
fn speaks_another_protocol(frame: &str) -> bool {
    #[derive(serde::Deserialize)]
    struct AnyHello {
        protocol: u64,
    }
    serde_json::from_str(frame).is_ok_and(|hello: AnyHello| hello.protocol != u64::from(PROTOCOL))
}
