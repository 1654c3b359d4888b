//! A server that can be restarted, and players who do as a test says.

use std::sync::{Arc, mpsc as blocking};
use std::thread::JoinHandle;
use std::time::Duration;

use boardhall::{Server, Settings};
use boardhall_sdk::protocol::request::{Create, Join, Move, OfferKind, OnMatch, OnOffer};
use boardhall_sdk::protocol::{Answer, Opponent, Request, SeatChoice, State, Status, build};
use boardhall_sdk::{Bot, Connection, Decision, Error, Event, Failure, Hall, Report, Turn};
use tempfile::TempDir;
use tokio::sync::{mpsc, oneshot};

use crate::relay::Relay;

pub const GAMES: [&str; 4] = ["draughts", "morris", "xiangqi", "junqi"];
pub const PATIENCE: Duration = Duration::from_secs(120);

pub async fn soon<T>(future: impl Future<Output = T>) -> T {
    tokio::time::timeout(PATIENCE, future)
        .await
        .expect("it never happened")
}

#[derive(Clone, Copy, Debug)]
pub enum Stop {
    Orderly,
    /// Every task is dropped where it stands.
    Abrupt,
}

/// The real server on a runtime of its own, behind a relay that keeps its address.
pub struct Venue {
    pub relay: Arc<Relay>,
    flags: Vec<&'static str>,
    running: Option<(oneshot::Sender<Stop>, JoinHandle<()>)>,
    folder: TempDir,
}

impl Venue {
    pub async fn open(flags: &[&'static str]) -> Self {
        let (relay, folder) = (Relay::start().await, TempDir::new().unwrap());
        let mut venue = Self {
            relay,
            flags: flags.to_vec(),
            running: None,
            folder,
        };
        venue.start().await;
        venue
    }

    pub async fn start(&mut self) {
        let own = [
            "--listen",
            "127.0.0.1:0",
            "--data",
            self.folder.path().to_str().unwrap(),
        ];
        let settings = Settings::from_flags(own.into_iter().chain(self.flags.clone())).unwrap();
        let ((opened, address), (stop, stopping)) = (oneshot::channel(), oneshot::channel());
        let thread = std::thread::spawn(move || {
            let runtime = tokio::runtime::Builder::new_current_thread()
                .enable_all()
                .build()
                .unwrap();
            runtime.block_on(async {
                let server = Server::start(settings).await.unwrap();
                opened.send(server.address()).unwrap();
                if let Ok(Stop::Orderly) = stopping.await {
                    server.stop().await;
                }
            });
        });
        self.relay
            .target
            .send_replace(Some(soon(address).await.unwrap()));
        self.running = Some((stop, thread));
    }

    pub async fn stop(&mut self, how: Stop) {
        self.relay.target.send_replace(None);
        let (stop, thread) = self.running.take().unwrap();
        stop.send(how).unwrap();
        soon(tokio::task::spawn_blocking(|| thread.join().unwrap()))
            .await
            .unwrap();
    }

    /// A hall with the data of this folder opens at the same address.
    pub async fn replace(&mut self, folder: TempDir) {
        self.stop(Stop::Orderly).await;
        self.folder = folder;
        self.start().await;
    }

    pub async fn backup(&mut self) -> TempDir {
        self.stop(Stop::Orderly).await;
        let copy = TempDir::new().unwrap();
        for file in std::fs::read_dir(self.folder.path())
            .unwrap()
            .map(Result::unwrap)
        {
            std::fs::copy(file.path(), copy.path().join(file.file_name())).unwrap();
        }
        self.start().await;
        copy
    }

    pub fn hall(&self, name: &str) -> Hall {
        Hall::new(self.relay.address.to_string())
            .name(name)
            .no_token_file()
    }

    pub async fn connect(&self, name: &str) -> Connection {
        soon(self.hall(name).connect()).await.unwrap()
    }

    /// A player whose socket does not go through the relay.
    pub async fn bystander(&self) -> Person {
        let address = self.relay.target.borrow().unwrap().to_string();
        Person(
            soon(Hall::new(address).name("Ola").no_token_file().connect())
                .await
                .unwrap(),
        )
    }
}

pub fn table(game: &str, seat: SeatChoice) -> Create {
    build!(Create {
        game: game.into(),
        seat: Some(seat)
    })
}

pub fn against_house(game: &str, level: u8) -> Create {
    let mut create = table(game, SeatChoice::First);
    create.opponent = Some(build!(Opponent { house: Some(level) }));
    create
}

pub fn challenge(game: &str, name: &str) -> Create {
    let mut create = table(game, SeatChoice::Second);
    create.opponent = Some(build!(Opponent {
        player: Some(name.into())
    }));
    create
}

pub fn offer(state: &State, what: OfferKind) -> OnOffer {
    build!(OnOffer {
        match_id: state.match_id.clone(),
        what
    })
}

pub fn reason(state: &State) -> &str {
    &state.result.as_ref().unwrap().reason
}

pub fn moves(state: &State) -> Vec<&str> {
    state
        .history
        .iter()
        .flatten()
        .map(|ply| ply.text.as_str())
        .collect()
}

/// Plays the first legal move until the match has this many plies, and then resigns.
pub fn briefly(turn: &Turn, plies: u64) -> Result<Decision, Failure> {
    Ok(match turn.state().ply < plies {
        true => Decision::play(&turn.legal()[0]),
        false => Decision::resign(),
    })
}

pub struct Person(pub Connection);

impl Person {
    pub async fn ask(&self, request: Request) -> Answer {
        soon(self.0.request(request)).await.unwrap()
    }

    pub async fn join(&self, code: Option<String>) {
        self.ask(Request::Join(build!(Join { code }))).await;
    }

    pub async fn until(&mut self, holds: impl Fn(&State) -> bool) -> Arc<State> {
        loop {
            match soon(self.0.next()).await.unwrap() {
                Event::State(state) if holds(&state) => return state,
                _ => {}
            }
        }
    }

    pub async fn finished(&mut self) -> Arc<State> {
        self.until(|state| state.status == Status::Finished).await
    }

    /// Waits for that many plies, and adds one.
    pub async fn play_at(&mut self, ply: u64) -> Arc<State> {
        let state = self
            .until(|state| state.ply == ply && !state.legal.is_empty())
            .await;
        self.play(&state).await;
        state
    }

    pub async fn play(&self, state: &State) {
        let (match_id, text) = (state.match_id.clone(), state.legal[0].clone());
        self.ask(Request::Move(build!(Move {
            match_id,
            text,
            step: Some(state.step)
        })))
        .await;
    }

    pub async fn resign(&self, state: &State) {
        self.ask(Request::Resign(build!(OnMatch {
            match_id: state.match_id.clone()
        })))
        .await;
    }
}

/// A call of a bot's function, which blocks until the test answers it.
pub struct Call {
    pub state: State,
    answer: blocking::Sender<Decision>,
}

impl Call {
    pub fn decide(self, decision: Decision) {
        self.answer.send(decision).unwrap();
    }

    pub fn play(self) {
        let decision = Decision::play(&self.state.legal[0]);
        self.decide(decision);
    }
}

pub struct Calls(pub mpsc::UnboundedReceiver<Call>);

impl Calls {
    pub async fn next(&mut self) -> Call {
        soon(self.0.recv()).await.unwrap()
    }
}

pub fn puppet() -> (Bot, Calls) {
    let (called, calls) = mpsc::unbounded_channel();
    let bot = Bot::new(move |turn| {
        let (answer, answered) = blocking::channel();
        called.send(Call {
            state: turn.state().clone(),
            answer,
        })?;
        Ok(answered.recv()?)
    });
    (bot, Calls(calls))
}

pub struct Running {
    pub task: tokio::task::JoinHandle<Result<(), Error>>,
    reports: mpsc::UnboundedReceiver<Report>,
}

impl Running {
    pub fn start(bot: Bot, connection: Connection) -> Self {
        let (reported, reports) = mpsc::unbounded_channel();
        let bot = bot.on_report(move |report| drop(reported.send(report)));
        Self {
            task: tokio::spawn(bot.run(connection)),
            reports,
        }
    }

    pub async fn until<T>(&mut self, pick: impl Fn(Report) -> Option<T>) -> T {
        loop {
            if let Some(picked) = pick(soon(self.reports.recv()).await.expect("the bot has ended"))
            {
                return picked;
            }
        }
    }

    pub async fn connected(&mut self) {
        self.until(|report| matches!(report, Report::Connected(_)).then_some(()))
            .await;
    }

    /// Waits for the bot to end well, and gives the matches and failures not yet looked at.
    pub async fn end(mut self) -> (Vec<Arc<State>>, Vec<String>) {
        soon(self.task).await.unwrap().unwrap();
        let (mut finished, mut failures) = (Vec::new(), Vec::new());
        while let Ok(report) = self.reports.try_recv() {
            match report {
                Report::Finished(state) => finished.push(state),
                Report::Failed { cause, .. } => failures.push(cause),
                _ => {}
            }
        }
        (finished, failures)
    }
}
