//! Seeks games of morris, and looks four plies ahead in them.

use boardhall_sdk::engine::Rules;
use boardhall_sdk::engine::morris::{Board, Morris};
use boardhall_sdk::protocol::build;
use boardhall_sdk::protocol::request::Seek;
use boardhall_sdk::{Bot, Failure, Hall, Turn};

const WIN: i32 = 1000;

/// What the board is worth to the side that moves next, unless that is `enough` or more.
fn worth(board: Board, depth: i32, mut best: i32, enough: i32) -> i32 {
    let mover = board.turn();
    if let Some(outcome) = board.outcome() {
        // The mover has lost, and the sooner the worse.
        return outcome.winner.map_or(0, |_| -WIN - depth);
    }
    if depth == 0 {
        let lead = board.total(mover) as i32 - board.total(mover.other()) as i32;
        return 50 * lead + board.count_moves().min(20) as i32;
    }
    board.for_each_move(|legal| {
        if best < enough {
            let mut next = board;
            next.play(legal);
            best = best.max(-worth(next, depth - 1, -enough, -best));
        }
    });
    best
}

/// The move that leaves the opponent the least.
pub fn choose(turn: &Turn) -> Result<String, Failure> {
    let game: Morris = turn.rules()?;
    let mut moves = Vec::new();
    game.for_each_move(|legal| moves.push(legal));
    let best = moves.into_iter().min_by_key(|&legal| {
        let mut next = game.board();
        next.play(legal);
        worth(next, 3, -2 * WIN, 2 * WIN)
    });
    Ok(game.write_move(best.ok_or("there is no move")?))
}

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    let url = std::env::args().nth(1).unwrap_or("127.0.0.1:8080".into());
    let connection = Hall::new(url).name("Miller").bot().connect().await?;
    let game = "morris".into();
    let bot = Bot::new(choose).seek(build!(Seek { game }));
    Ok(bot.run(connection).await?)
}
