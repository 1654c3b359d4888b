//! `boardhall referee` and `boardhall perft`.

use std::io::{BufRead, Read, Write};
use std::time::Instant;

use boardhall_engine::Game;
use boardhall_protocol::{ErrorCode, Message};
use clap::{Args, value_parser};

use crate::base::errors;
use crate::domain::{referee, wire};

const LINE_BYTES: usize = 1 << 20;

pub fn answer_lines() -> anyhow::Result<()> {
    let (mut input, mut output) = (std::io::stdin().lock(), std::io::stdout().lock());
    loop {
        let mut line = Vec::new();
        if input
            .by_ref()
            .take(LINE_BYTES as u64 + 1)
            .read_until(b'\n', &mut line)?
            == 0
        {
            return Ok(());
        }
        let query = if line.len() > LINE_BYTES && !line.ends_with(b"\n") {
            input.skip_until(b'\n')?;
            Err(errors::too_long("line", LINE_BYTES, "bytes"))
        } else if line.trim_ascii().is_empty() {
            continue;
        } else {
            wire::from_json(&line)
        };
        let answer = match query.and_then(|query| referee::answer(&query)) {
            Ok(answer) => serde_json::to_string(&answer)?,
            Err(error) => serde_json::to_string(&Message::Error(error))?,
        };
        writeln!(output, "{answer}")?;
    }
}

#[derive(Args)]
pub struct Perft {
    /// draughts, morris, xiangqi or junqi
    game: String,
    /// How many moves deep
    #[arg(long, value_parser = value_parser!(u32).range(..=i64::from(referee::DEEPEST_PERFT)))]
    depth: u32,
    #[arg(long, default_value = "classic")]
    variant: String,
    /// The normal start by default; Junqi needs one
    #[arg(long)]
    position: Option<String>,
}

pub fn perft(arguments: Perft) -> anyhow::Result<()> {
    let variant = wire::variant(&arguments.game, Some(&arguments.variant))?;
    let game = Game::new(variant, arguments.position.as_deref())
        .map_err(|cause| wire::refusal(ErrorCode::BadMessage, cause))?;
    let started = Instant::now();
    let count = game.perft(arguments.depth);
    let seconds = started.elapsed().as_secs_f64();
    eprintln!(
        "{seconds:.3} s, {:.0} million leaves a second",
        count as f64 / seconds / 1e6
    );
    Ok(writeln!(std::io::stdout(), "{count}")?)
}
