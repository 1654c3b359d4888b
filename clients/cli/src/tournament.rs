//! The `tournament` command: what an organiser does, from a terminal or a script.

use std::io::{self, Write};
use std::time::{Duration, SystemTime, UNIX_EPOCH};

use anyhow::{Context, Result, bail, ensure};
use boardhall_protocol::request::{CreateInvite, CreateTournament, OnTournament, WatchTournament};
use boardhall_protocol::{
    Message, OpenTo, Request, TimeControl, Tournament, TournamentFormat, TournamentStatus, build,
};
use boardhall_sdk::{Connection, Event};
use clap::{Args, Subcommand};

use crate::flags::{self, Link, Server, millis};
use crate::printable;

#[derive(Args)]
pub struct Arguments {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    /// Create a tournament, and print its link
    Create(Box<Plan>),
    /// Start it
    Start {
        /// First wait until this many have entered
        #[arg(long, value_name = "N")]
        entrants: Option<u32>,
        #[command(flatten)]
        target: Target,
    },
    /// Print its standings
    Standings {
        /// First wait until it has ended
        #[arg(long)]
        wait: bool,
        #[command(flatten)]
        target: Target,
    },
    /// Cancel it, and abort its matches
    Cancel(Target),
}

#[derive(Args)]
struct Target {
    /// The tournament's link or id
    #[arg(value_parser = Link::of_tournament, allow_hyphen_values = true)]
    link: Link,
    #[command(flatten)]
    server: Server,
}

#[derive(Args)]
struct Plan {
    /// What the tournament is called
    title: String,
    /// draughts, morris, xiangqi or junqi
    #[arg(long)]
    game: String,
    /// One of the game's variants
    #[arg(long, default_value = "classic")]
    variant: String,
    /// Minutes and seconds of increment, as in 5+3, or a time for each move, as in 30s or 2d
    #[arg(long, value_parser = flags::clock, default_value = "5+3")]
    clock: TimeControl,
    /// How it is paired
    #[arg(long, value_parser = ["swiss", "round_robin", "knockout", "arena"], default_value = "swiss")]
    format: String,
    /// The rounds of a Swiss [default: 5]
    #[arg(long, value_name = "N")]
    rounds: Option<u32>,
    /// The length of an arena [default: 30]
    #[arg(long, value_name = "N")]
    minutes: Option<u32>,
    /// Go twice round in a round robin
    #[arg(long)]
    twice: bool,
    /// The games of each pairing, with sides swapped [default: 1]
    #[arg(long, value_name = "N")]
    games: Option<u32>,
    /// Who may enter
    #[arg(long, value_parser = ["all", "people", "bots"], default_value = "all")]
    open_to: String,
    /// Start by itself after this time, such as 10m
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    starts_in: Option<Duration>,
    /// The rest between rounds [default: 15s, and none for bots or an arena]
    #[arg(long, value_name = "TIME", value_parser = humantime::parse_duration)]
    pause: Option<Duration>,
    /// Let the results change ratings
    #[arg(long)]
    rated: bool,
    /// Hold it in this lobby: its name, id or link
    #[arg(long, value_parser = Link::of_lobby)]
    lobby: Option<Link>,
    /// Let the link open a closed hall or lobby, which takes one of its moderators
    #[arg(long)]
    invite: bool,
    #[command(flatten)]
    server: Server,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    match arguments.action {
        Action::Create(plan) => create(*plan).await,
        Action::Start { entrants, target } => {
            let mut connection = target.connect().await?;
            let is_due = |shown: &Tournament| {
                shown.status != TournamentStatus::Open || shown.entrants >= entrants.unwrap_or(0)
            };
            target.watch_until(&mut connection, is_due).await?;
            let start = Request::StartTournament(target.named());
            Ok(connection.request(start).await.map(drop)?)
        }
        Action::Standings { wait, target } => {
            let mut connection = target.connect().await?;
            let is_due = |shown: &Tournament| !wait || shown.status == TournamentStatus::Finished;
            let shown = target.watch_until(&mut connection, is_due).await?;
            print_standings(&shown, &target.server.address(Some(&target.link)))?;
            ensure!(!shown.cancelled, "the tournament was cancelled");
            Ok(())
        }
        Action::Cancel(target) => {
            let cancel = Request::CancelTournament(target.named());
            Ok(target.connect().await?.request(cancel).await.map(drop)?)
        }
    }
}

async fn create(plan: Plan) -> Result<()> {
    let connection = flags::connect(plan.server.hall(None, plan.lobby.as_ref()), None).await?;
    let lobby = connection.lobby().map(str::to_owned);
    let now = millis(SystemTime::now().duration_since(UNIX_EPOCH)?);
    let create = build!(CreateTournament {
        name: plan.title.clone(),
        format: serde_json::from_value::<TournamentFormat>(plan.format.into())?,
        game: plan.game,
        variant: Some(plan.variant),
        clock: Some(plan.clock),
        rounds: plan.rounds,
        minutes: plan.minutes,
        twice: plan.twice.then_some(true),
        games: plan.games,
        open_to: Some(serde_json::from_value::<OpenTo>(plan.open_to.into())?),
        starts_at: plan.starts_in.map(|time| now.saturating_add(millis(time))),
        pause_ms: plan.pause.map(millis),
        rated: Some(plan.rated),
        lobby: lobby.clone(),
    });
    let created = connection
        .request(Request::CreateTournament(create))
        .await?;
    let tournament = created
        .tournament
        .context("the server named no tournament")?;
    let mut link = format!(
        "{}/t/{tournament}",
        plan.server.address(plan.lobby.as_ref())
    );
    if plan.invite {
        let invite = Request::CreateInvite(build!(CreateInvite {
            lobby: lobby.filter(|lobby| lobby != "main"),
            label: Some(plan.title),
        }));
        match connection.request(invite).await {
            Ok(answer) => {
                let secret = answer.invite.and_then(|invite| invite.secret);
                link = format!("{link}#{}", secret.context("the server gave no invite")?);
            }
            Err(cause) => {
                let cancel = Request::CancelTournament(build!(OnTournament { tournament }));
                connection.request(cancel).await?;
                bail!("cannot make an invite, so the tournament is cancelled: {cause}");
            }
        }
    }
    Ok(writeln!(io::stdout(), "{}", printable(&link))?)
}

impl Target {
    async fn connect(&self) -> Result<Connection> {
        flags::connect(self.server.hall(None, Some(&self.link)), None).await
    }

    fn named(&self) -> OnTournament {
        build!(OnTournament {
            tournament: self.link.key.clone()
        })
    }

    async fn watch_until(
        &self,
        connection: &mut Connection,
        is_due: impl Fn(&Tournament) -> bool,
    ) -> Result<Tournament> {
        loop {
            match connection.next().await? {
                Event::Connected => {
                    let tournament = self.link.key.clone();
                    let watch = Request::WatchTournament(build!(WatchTournament { tournament }));
                    connection.request(watch).await?;
                }
                Event::Message(message) => match *message {
                    Message::Tournament(shown) if is_due(&shown) => return Ok(shown),
                    _ => {}
                },
                Event::Unreadable { cause, .. } => bail!(cause),
                _ => {}
            }
        }
    }
}

fn print_standings(shown: &Tournament, address: &str) -> io::Result<()> {
    let mut output = io::stdout().lock();
    writeln!(output, "Rank  Points  Player")?;
    for standing in &shown.standings {
        let (rank, points, name) = (standing.rank, standing.points, &standing.player.name);
        writeln!(output, "{rank:4}  {points:6}  {}", printable(name))?;
    }
    if shown.standings.len() < shown.entrants as usize {
        let route = printable(&format!("{address}/api/tournaments/{}", shown.tournament));
        writeln!(output, "All {} are in {route}?format=csv", shown.entrants)?;
    }
    Ok(())
}
