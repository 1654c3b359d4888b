//! One arena game, played over two real sockets.

use std::collections::HashMap;
use std::sync::{Arc, mpsc};

use anyhow::{Context, Result};
use boardhall_protocol::request::{Create, Join};
use boardhall_protocol::{Record, Request, Seat, State, build};
use boardhall_sdk::{Connection, Hall, Report};
use indicatif::ProgressBar;

use super::schedule::Fixture;
use crate::brain::{Brain, Spec};

pub struct Played {
    pub number: usize,
    pub bots: [usize; 2],
    /// The last state, which shows everything.
    pub state: Arc<State>,
    /// The seat whose bot failed, and how.
    pub failure: Option<(Seat, String)>,
}

impl Played {
    /// None for a draw. A bot that fails or quits before both have moved loses too, though the
    /// server calls that `aborted`.
    pub fn winner(&self) -> Option<usize> {
        let result = self.state.result.as_ref()?;
        let is_first = match (result.winner, &self.failure) {
            (Some(winner), _) => winner == Seat::First,
            (None, Some((failed, _))) if result.reason == "aborted" => *failed != Seat::First,
            (None, _) => return None,
        };
        Some(self.bots[usize::from(!is_first)])
    }

    pub fn half_points(&self, bot: usize) -> usize {
        self.winner()
            .map_or(1, |winner| 2 * usize::from(winner == bot))
    }

    pub fn ending(&self) -> &str {
        match &self.failure {
            Some(_) => "failed",
            None => self
                .state
                .result
                .as_ref()
                .map_or("aborted", |result| &result.reason),
        }
    }

    pub fn record(&self, specs: &[Spec]) -> Record {
        let state = State::clone(&self.state);
        let mut players = [state.players.first, state.players.second];
        for (player, &bot) in players.iter_mut().flatten().zip(&self.bots) {
            (player.name, player.online) = (specs[bot].name.clone(), None);
        }
        build!(Record {
            match_id: Some(state.match_id),
            game: state.game,
            variant: state.variant,
            status: state.status,
            players: players.into(),
            start: state.start.unwrap_or_default(),
            history: state.history.unwrap_or_default(),
            result: state.result,
            options: state.options,
            commitments: state.commitments,
            layouts: state.layouts,
            salts: state.salts,
        })
    }
}

/// Plays one game at a time, as guests of its own.
pub struct Court {
    hall: Hall,
    create: Create,
    specs: Arc<[Spec]>,
    progress: ProgressBar,
    tokens: HashMap<usize, String>,
}

impl Court {
    pub fn new(hall: Hall, create: Create, specs: Arc<[Spec]>, progress: ProgressBar) -> Self {
        Self {
            hall,
            create,
            specs,
            progress,
            tokens: HashMap::new(),
        }
    }

    async fn connect(&mut self, bot: usize) -> Result<Connection> {
        let hall = match self.tokens.get(&bot) {
            Some(token) => self.hall.clone().token(token),
            None => self.hall.clone().name(&self.specs[bot].name),
        };
        let connection = hall.connect().await?;
        self.tokens.insert(bot, connection.welcome().token.clone());
        Ok(connection)
    }

    pub async fn play(&mut self, fixture: Fixture) -> Result<Played> {
        let Fixture {
            number,
            bots,
            scripts,
        } = fixture;
        let (first, second) = (self.connect(bots[0]).await?, self.connect(bots[1]).await?);
        let mut create = self.create.clone();
        create.lobby = first.lobby().map(str::to_owned);
        let code = first.request(Request::Create(create)).await?.code;
        second.request(Request::Join(build!(Join { code }))).await?;

        let (reported, reports) = mpsc::channel();
        let [first_bot, second_bot] = [0, 1].map(|seat| {
            let brain = Brain::new(self.specs[bots[seat]].clone()).following(scripts[seat].clone());
            let (reported, progress) = (reported.clone(), self.progress.clone());
            let listen = move |report| match report {
                Report::Disconnected { .. } => {
                    super::say(&progress, &format!("game {number}: {report}"))
                }
                report => drop(reported.send(report)),
            };
            brain
                .into_bot(listen)
                .accept_challenges(|_| false)
                .matches(1)
        });
        tokio::try_join!(first_bot.run(first), second_bot.run(second))?;

        let (mut state, mut failure) = (None, None);
        for report in reports.try_iter() {
            match report {
                Report::Finished(last) => state = Some(last),
                Report::Failed { state, cause, .. } => {
                    failure = failure.or(state.you.zip(Some(cause)))
                }
                _ => {}
            }
        }
        let state = state.context("a game ended without a result")?;
        if failure.is_none()
            && state
                .result
                .as_ref()
                .is_some_and(|result| result.reason == "aborted")
        {
            let history = state.history.as_deref().unwrap_or_default();
            let first_has_moved = history.iter().any(|ply| ply.seat == Some(Seat::First));
            let idle = if first_has_moved {
                Seat::Second
            } else {
                Seat::First
            };
            failure = Some((idle, "the game was aborted before its first move".into()));
        }
        Ok(Played {
            number,
            bots,
            state,
            failure,
        })
    }
}
