//! The `play` command: a match in the terminal.

mod army;
mod commands;
mod drawing;
mod picking;
mod plain;
mod screen;
mod session;
mod words;

use std::io::{self, IsTerminal};

use anyhow::Result;
use boardhall_protocol::request::{Join, OnMatch};
use boardhall_protocol::{Request, build};
use clap::Args;

use crate::flags::{self, Link, Server, Wanted};
use session::Session;

#[derive(Args)]
#[command(
    after_help = "With no --game, --join or --watch, it goes on with your unfinished matches."
)]
pub struct Arguments {
    /// Draw xiangqi and Junqi pieces as Chinese characters
    #[arg(long)]
    chinese: bool,
    /// Print lines instead of filling the screen, as when input or output is a pipe
    #[arg(long)]
    plain: bool,
    #[command(flatten)]
    wanted: Wanted,
    /// Watch the match with this link or id
    #[arg(long, value_name = "LINK", value_parser = |text: &str| Link::read(text, "/m/"), conflicts_with_all = ["game", "join"])]
    watch: Option<Link>,
    #[command(flatten)]
    server: Server,
}

pub async fn run(arguments: Arguments) -> Result<()> {
    let Arguments {
        chinese,
        plain,
        wanted,
        watch,
        server,
    } = arguments;
    let variant = wanted.variant()?;
    let link = wanted.link().or(watch.as_ref());
    let connection = flags::connect(server.hall(None, link), wanted.join.as_ref()).await?;
    let lobby = connection.lobby();
    let wish = match (variant, &wanted.join, &watch) {
        (Some(variant), ..) if wanted.seek => Some(Request::Seek(wanted.to_seek(variant, lobby))),
        (Some(variant), ..) => Some(Request::Create(wanted.to_create(variant, lobby))),
        (_, Some(link), _) => Some(Request::Join(build!(Join {
            code: Some(link.key.clone())
        }))),
        (.., Some(link)) => Some(Request::Watch(build!(OnMatch {
            match_id: link.key.clone()
        }))),
        _ => None,
    };
    let mut session = Session::new(connection, server.address(link), chinese);
    let play = async {
        session.begin(wish).await?;
        match plain || !io::stdin().is_terminal() || !io::stdout().is_terminal() {
            true => plain::run(session).await,
            false => screen::run(session).await,
        }
    };
    tokio::select! {
        outcome = play => outcome,
        () = crate::interrupted() => Ok(()),
    }
}
