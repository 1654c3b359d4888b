//! Servers that send more than this release knows, or what it cannot read.

use serde_json::Value;
use tokio::runtime::Runtime;

use crate::relay::{Relay, from_a_later_server, with_unreadable_xiangqi};
use crate::support::*;

fn through(rewrite: fn(Value) -> Vec<String>, arguments: &str, input: &str) -> Ended {
    let (hall, runtime) = (Hall::open(&[]), Runtime::new().unwrap());
    let relay = runtime.block_on(Relay::start());
    let server = hall.url.trim_start_matches("http://").parse();
    relay.target.send_replace(server.ok());
    relay.rewrite(rewrite);
    let (home, url) = (Home::new(), relay.address);
    let arguments = format!("{arguments} --url {url} --house 1 --seat first --clock 10m");
    home.start(&arguments, input).end()
}

#[test]
fn a_fifth_game_is_drawn_from_its_published_sides_and_points() {
    through(from_a_later_server, "play --game morris", "a7\nresign\n")
        .well()
        .saying(&[
            "Wheat ",
            "Brown ",
            " 7    W ",
            "8 in hand",
            "You lost: resigned.",
        ]);
}

#[test]
fn a_board_that_the_server_does_not_describe_is_shown_as_text() {
    let renamed = |message: Value| vec![message.to_string().replace("morris", "go")];
    through(renamed, "play --game morris", "a7\nresign\n")
        .well()
        .saying(&["W../.../", "First ", "You lost: resigned."]);
}

#[test]
fn an_unreadable_state_ends_play_and_a_bot_with_the_cause() {
    for (command, input) in [("play", "h2e2\ne2e6\n"), ("bot random", "")] {
        through(
            with_unreadable_xiangqi,
            &format!("{command} --game xiangqi"),
            input,
        )
        .badly("cannot read a `state` message");
    }
}
