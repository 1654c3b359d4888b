//! Everyone but the timed players: spectators, people in the lobby, and the house's opponents.

use std::collections::HashSet;
use std::rc::Rc;

use boardhall_protocol::{Message, State, Status};
use serde_json::json;
use tokio::sync::watch;
use tokio::time::timeout;

use super::link::{Guest, Link, parse};
use super::run::{Fault, Outcome, Persistence, Run, Stage};
use super::script::SPECTATOR;
use super::sitting::Sitting;

/// So many of the lobby's people read each batch. The rest only count them, to stay cheap.
const LOBBY_READERS: usize = 20;
const STRONGEST_HOUSE: u8 = 5;

/// Plays a part to its end, on as many sockets as that takes.
async fn attend(
    run: &Run,
    number: usize,
    mut part: impl AsyncFnMut(&mut Link, &mut Persistence) -> Outcome,
) -> Outcome {
    let (mut guest, mut persistence) = (Guest::at(number), Persistence::default());
    loop {
        let played = async {
            let turn = run.door.acquire().await;
            let mut link = guest.connect(run, None).await?;
            drop(turn);
            part(&mut link, &mut persistence).await
        };
        match played.await {
            Ok(()) => return Ok(()),
            Err(fault) => persistence.bear(run, fault).await?,
        }
    }
}

/// Watches each of a table's matches to its end, and then the one that is being played by then.
pub async fn spectate(
    run: Rc<Run>,
    number: usize,
    mut billing: watch::Receiver<Option<Rc<Sitting>>>,
) -> Outcome {
    let mut watched: Option<Rc<Sitting>> = None;
    attend(&run, number, async |link, persistence| {
        loop {
            if let Some(sitting) = &watched {
                watch_match(&run, link, sitting, persistence).await?;
                link.send(json!({"type": "unwatch", "match": sitting.id}))
                    .await?;
            }
            watched = None;
            tokio::select! {
                biased;
                changed = billing.changed() => if changed.is_err() { return Ok(()) },
                fault = ignore_frames(link) => return Err(fault),
            }
            watched = billing.borrow_and_update().clone();
        }
    })
    .await
}

async fn ignore_frames(link: &mut Link) -> Fault {
    loop {
        if let Err(fault) = link.next().await {
            return fault;
        }
    }
}

async fn watch_match(
    run: &Run,
    link: &mut Link,
    sitting: &Sitting,
    persistence: &mut Persistence,
) -> Outcome {
    let (mut known, mut is_first) = (sitting.shown.get(), true);
    link.send(json!({"type": "watch", "match": sitting.id}))
        .await?;
    loop {
        let Ok(frame) = timeout(run.arguments.patience, link.next()).await else {
            if is_first || sitting.shown.get() > known {
                return Err(Fault::Lost(format!(
                    "a spectator of match {} was left behind",
                    sitting.id
                )));
            }
            continue;
        };
        let frame = frame?;
        if !frame.is_state_of(&sitting.id) {
            continue;
        }
        let progress = sitting.check(&frame, SPECTATOR, known)?;
        if !is_first && progress.ply > known.ply {
            let latency = sitting.owed_since.borrow()[known.ply].elapsed();
            run.measure(|tally| tally.spectator_latency.record(latency));
        }
        persistence.sit_down(run, 1);
        if progress.is_over {
            return Ok(());
        }
        (known, is_first) = (progress, false);
    }
}

pub async fn sit_in_lobby(run: Rc<Run>, number: usize) -> Outcome {
    attend(&run, number, async |link, persistence| {
        link.send(json!({"type": "enter", "lobby": "main"})).await?;
        run.in_time("the lobby", link.next()).await?;
        persistence.sit_down(&run, 1);
        tokio::select! {
            biased;
            () = run.reaches(Stage::Leaving) => Ok(()),
            read = read_lobby(&run, link, number < LOBBY_READERS) => read,
        }
    })
    .await
}

async fn read_lobby(run: &Run, link: &mut Link, is_reader: bool) -> Outcome {
    let mut tables = HashSet::new();
    loop {
        let bytes = link.next_raw().await?;
        run.measure(|tally| tally.lobby_frames += 1);
        let Some(Message::LobbyChanges(changes)) = is_reader.then(|| parse(&bytes)).transpose()?
        else {
            continue;
        };
        for gone in &changes.tables_gone {
            tables.remove(gone);
        }
        for table in changes.tables {
            let asked_at = run.asked_at.borrow().get(&table.match_id).copied();
            let is_new = tables.insert(table.match_id);
            if let Some(asked_at) =
                asked_at.filter(|&asked_at| is_new && asked_at >= run.began.get())
            {
                run.measure(|tally| tally.lobby_latency.record(asked_at.elapsed()));
            }
        }
    }
}

/// Answers each of the house's moves at once, so that it is always thinking.
pub async fn oppose_house(run: Rc<Run>, number: usize) -> Outcome {
    let mut round = 0;
    attend(&run, number, async |link, persistence| {
        loop {
            let mut request = run.create_request(round);
            request["opponent"] = json!({"house": STRONGEST_HOUSE});
            let (id, _) = run.in_time("a new match", link.create(request)).await?;
            link.send(json!({"type": "sync", "match": id})).await?;
            persistence.sit_down(&run, 1);
            play_house(&run, link, &id).await?;
            if run.is_at(Stage::Leaving) {
                return Ok(());
            }
            round += 1;
        }
    })
    .await
}

/// It resigns only on its own turn, when the match cannot end otherwise.
async fn play_house(run: &Run, link: &mut Link, id: &str) -> Outcome {
    let mut answered = None;
    loop {
        let frame = run.in_time("the house's move", link.next()).await?;
        if !frame.is_state_of(id)
            || answered.replace((frame.status, frame.step)) == Some((frame.status, frame.step))
        {
            continue;
        }
        match (
            frame.status,
            fastrand::choice(parse::<State>(&frame.bytes)?.legal),
        ) {
            (Status::Finished, _) => return Ok(()),
            (Status::Setup, _) => {
                link.send(json!({"type": "setup", "match": id, "layout": "random"}))
                    .await?
            }
            (_, Some(_)) if run.is_at(Stage::Leaving) => {
                link.send(json!({"type": "resign", "match": id})).await?
            }
            (_, Some(text)) => {
                run.measure(|tally| tally.house_moves += 1);
                link.send_move(id, &text, frame.step).await?;
            }
            (_, None) => {}
        }
    }
}
