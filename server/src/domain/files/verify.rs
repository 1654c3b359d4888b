//! Checks that a record agrees with itself and with the rules.

use anyhow::{Context, anyhow, bail, ensure};
use boardhall_engine::record::Ending;
use boardhall_engine::{Game, Seat, Setup, Variant, Viewer};
use boardhall_protocol::{MatchResult, Ply, Record, Status};

use crate::base::digest::commitment;
use crate::domain::matches::Reason;
use crate::domain::wire;

/// Describes a sound record, or names the first thing that is wrong with it.
pub fn verify(record: &Record) -> anyhow::Result<String> {
    let variant = Variant::find(&record.game, &record.variant)?;
    let mut game = opening(record, variant)?;
    ensure!(
        game.position(Viewer::Referee) == record.start,
        "`start` should be {}",
        game.position(Viewer::Referee)
    );
    for (number, ply) in (1..).zip(&record.history) {
        replay(&mut game, ply, record.match_id.is_some())
            .with_context(|| format!("ply {number} ({:?})", ply.text))?;
    }
    ensure!(
        record.result.is_some() == (record.status == Status::Finished),
        "a record has a result exactly when it is finished"
    );
    match record.match_id {
        Some(_) => check_match_result(record, &game)?,
        None => check_imported_result(record, &game)?,
    }
    let result = record.result.as_ref();
    let kept = variant.game().setup.map_or("", |_| ", commitments kept");
    Ok(format!(
        "{} {}, {} plies, {}{kept}",
        variant.game().name,
        variant.name(),
        record.history.len(),
        result.map_or("unfinished".to_owned(), in_words)
    ))
}

fn in_words(result: &MatchResult) -> String {
    let winner = match result.winner.map(wire::engine_seat) {
        Some(Seat::First) => "first",
        Some(Seat::Second) => "second",
        None => "nobody",
    };
    format!("{winner} won ({})", result.reason.escape_debug())
}

fn opening(record: &Record, variant: Variant) -> anyhow::Result<Game> {
    let position = match (variant.game().setup, &record.match_id) {
        (Some(setup), _) => Some(committed_position(record, setup)?),
        (None, None) => Some(record.start.clone()),
        (None, Some(_)) => record.options.clone().and_then(|options| options.position),
    };
    Game::new(variant, position.as_deref()).context("the first position")
}

fn committed_position(record: &Record, setup: &Setup) -> anyhow::Result<String> {
    let (Some(layouts), Some(salts), Some(commitments)) =
        (&record.layouts, &record.salts, &record.commitments)
    else {
        bail!(
            "it lacks `layouts`, `salts` or `commitments`, which a match shows once it is finished"
        );
    };
    for (name, seat) in ["first", "second"]
        .into_iter()
        .zip(Seat::BOTH.map(wire::seat))
    {
        let layout = layouts.get(seat);
        setup
            .check(layout)
            .with_context(|| format!("the layout of {name}"))?;
        ensure!(
            commitment(salts.get(seat), layout).eq_ignore_ascii_case(commitments.get(seat)),
            "the layout and salt of {name} do not give its commitment"
        );
    }
    Ok(setup.position(
        [Some(&layouts.first), Some(&layouts.second)],
        Viewer::Referee,
    )?)
}

/// Over the board, play may go on after a draw was due; in a match it cannot.
fn replay(game: &mut Game, written: &Ply, is_match: bool) -> anyhow::Result<()> {
    if let Some(outcome) = game.outcome().filter(|_| is_match) {
        bail!("the game was already over ({})", outcome.reason);
    }
    let truth = wire::play_for_history(game, &written.text, Viewer::Referee)?;
    let (truth, written) = (serde_json::to_value(truth)?, serde_json::to_value(written)?);
    let differs = |field: &&str| match (*field, &written[field]) {
        // A later release may know more systems than the one that wrote the record.
        ("notation", serde_json::Value::Object(systems)) => systems
            .iter()
            .any(|(system, text)| truth[field].get(system).is_some_and(|own| own != text)),
        ("notation" | "seat", serde_json::Value::Null) => false,
        (_, value) => *value != truth[field],
    };
    let fields = [
        "move",
        "seat",
        "outcome",
        "captured",
        "announces",
        "position",
        "notation",
    ];
    match fields.into_iter().find(differs) {
        Some(field) => Err(anyhow!("`{field}` should be {}", truth[field])),
        None => Ok(()),
    }
}

fn ruled(game: &Game) -> Option<MatchResult> {
    game.outcome()
        .map(|end| wire::result(end.winner, end.reason))
}

fn check_match_result(record: &Record, game: &Game) -> anyhow::Result<()> {
    if let Some(ruled) = ruled(game) {
        ensure!(
            record.result.as_ref() == Some(&ruled),
            "by the rules, {}",
            in_words(&ruled)
        );
        return Ok(());
    }
    let Some(result) = &record.result else {
        return Ok(());
    };
    let has_moved = |seat| {
        record
            .history
            .iter()
            .any(|ply| ply.seat != Some(wire::seat(seat)))
    };
    // A takeback can undo both first moves.
    let is_rated = record.options.as_ref().is_some_and(|options| options.rated);
    let in_tournament = record
        .options
        .as_ref()
        .is_some_and(|options| options.tournament.is_some());
    let allows_takebacks = !is_rated && !in_tournament && !game.variant().game().hidden_pieces;
    let both_have_moved = allows_takebacks || Seat::BOTH.into_iter().all(has_moved);
    let is_possible = match (
        Reason::named(&result.reason),
        result.winner.map(wire::engine_seat),
    ) {
        (Reason::Aborted, None) => true,
        (Reason::Agreement, None) | (Reason::Resigned, Some(_)) => both_have_moved || in_tournament,
        (Reason::Forfeit, Some(winner)) => {
            in_tournament && !both_have_moved && winner != game.turn()
        }
        (Reason::Timeout, None) => both_have_moved && !game.can_win(game.turn().other()),
        (Reason::Timeout | Reason::Abandoned, Some(winner)) => {
            both_have_moved && winner != game.turn()
        }
        _ => false,
    };
    ensure!(
        is_possible,
        "these moves cannot end in \"{}\"",
        in_words(result)
    );
    Ok(())
}

fn check_imported_result(record: &Record, game: &Game) -> anyhow::Result<()> {
    if let Some(ruled) = ruled(game) {
        let is_final = game.perft(1) == 0;
        if is_final || record.result.as_ref() == Some(&ruled) {
            ensure!(
                record.result.as_ref() == Some(&ruled),
                "by the rules, {}",
                in_words(&ruled)
            );
            return Ok(());
        }
    }
    let tag = record
        .tags
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case("result"));
    if let Some(scored) = tag.and_then(|(_, score)| Ending::from_score(score)) {
        let winner = record.result.as_ref().map(|result| result.winner);
        ensure!(
            winner == Some(scored.winner.map(wire::seat)),
            "the result is not that of the `Result` tag"
        );
    }
    Ok(())
}
