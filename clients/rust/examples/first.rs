//! Plays one game of morris against the house, at random.

use boardhall_sdk::protocol::request::Create;
use boardhall_sdk::protocol::{Opponent, build};
use boardhall_sdk::{Bot, Failure, Hall};

#[tokio::main(flavor = "current_thread")]
async fn main() -> Result<(), Failure> {
    let url = std::env::args().nth(1).unwrap_or("127.0.0.1:8080".into());
    let connection = Hall::new(url).name("Dice").bot().connect().await?;
    let opponent = Some(build!(Opponent { house: Some(1) }));
    Bot::new(|turn| Ok(turn.legal()[fastrand::usize(..turn.legal().len())].clone()))
        .create(build!(Create {
            game: "morris".into(),
            opponent
        }))
        .run(connection)
        .await?;
    Ok(())
}
