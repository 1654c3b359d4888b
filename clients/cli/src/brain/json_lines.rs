//! A program that reads a state and writes its answer, a line each.

use anyhow::{Context, Result};
use boardhall_protocol::{Message, Status};
use boardhall_sdk::{Decision, Turn};
use serde_json::Value;

use super::process::{Process, excerpt};

pub fn choose(process: &Process, turn: &Turn) -> Result<Decision> {
    let answer = ask(process, turn)?;
    if answer["resign"] == true || answer["type"] == "resign" {
        return Ok(Decision::resign());
    }
    Ok(Decision::play(text(&answer, "move")?).accepting_draw(answer["accept_draw"] == true))
}

pub fn layout(process: &Process, turn: &Turn) -> Result<String> {
    text(&ask(process, turn)?, "layout")
}

fn ask(process: &Process, turn: &Turn) -> Result<Value> {
    process.write(&serde_json::to_string(&Message::State(
        turn.state().clone(),
    ))?);
    let awaited = if turn.state().status == Status::Setup {
        "layout"
    } else {
        "move"
    };
    let line = process.read(awaited, || turn.is_over(), |line| Some(line.to_owned()))?;
    if !line.starts_with(['{', '"']) {
        return Ok(line.into());
    }
    serde_json::from_str(&line)
        .with_context(|| format!("the program wrote `{}`, which is not JSON", excerpt(&line)))
}

fn text(answer: &Value, field: &str) -> Result<String> {
    let text = answer
        .as_str()
        .or(answer[field].as_str())
        .map(str::to_owned);
    text.with_context(|| {
        format!(
            "the program wrote `{}`, which has no text under \"{field}\"",
            excerpt(&answer.to_string())
        )
    })
}
