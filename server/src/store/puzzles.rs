//! Puzzles, who has tried them, and the solvers' ratings.

use boardhall_engine::Variant;
use serde::Serialize;
use skillratings::glicko2::Glicko2Rating;

use super::{Row, Statement, Store, StoreError, StoreResult, sql};
use crate::base::ids::PlayerId;
use crate::base::time::unix_ms;
use crate::domain::puzzles::Puzzle;
use crate::domain::ratings::Rating;

macro_rules! select_puzzles {
    ($rest:literal) => {
        concat!(
            "SELECT id, game, variant, position, steps, rating, deviation, volatility, tries, source
             FROM puzzles ",
            $rest
        )
    };
}

/// Those on one side of a rating, the nearest first.
macro_rules! select_near {
    ($side:literal, $order:literal) => {
        concat!(
            select_puzzles!("WHERE game = ?1 AND variant = ?2 AND is_mined = ?3 AND rating "),
            $side,
            " ?4 AND NOT EXISTS (SELECT 1 FROM puzzle_tries WHERE player = ?5 AND puzzle = id)
             ORDER BY rating ",
            $order,
            " LIMIT ?6"
        )
    };
}

fn read_rating(row: &mut Row) -> StoreResult<Rating> {
    Ok(Rating {
        glicko: Glicko2Rating {
            rating: row.take()?,
            deviation: row.take()?,
            volatility: row.take()?,
        },
        matches: row.take()?,
    })
}

fn read_puzzle(row: &mut Row) -> StoreResult<Puzzle> {
    let unreadable = || StoreError::Unreadable("puzzle".into());
    Ok(Puzzle {
        id: row.take()?,
        variant: Variant::find(&row.take::<String>()?, &row.take::<String>()?)
            .map_err(|_| unreadable())?,
        position: row.take()?,
        steps: serde_json::from_str(&row.take::<String>()?).map_err(|_| unreadable())?,
        rating: read_rating(row)?,
        source: row.take()?,
    })
}

/// A position that the hall has keeps its rating. As a starter it becomes everyone's.
pub fn add(puzzle: &Puzzle) -> Statement {
    let (variant, glicko) = (puzzle.variant, puzzle.rating.glicko);
    sql!(
        "INSERT INTO puzzles VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8, 0, ?9, ?10)
         ON CONFLICT (id) DO UPDATE SET steps = ?5, is_mined = 0, source = NULL WHERE excluded.is_mined = 0",
        puzzle.id.as_str(), variant.game().name, variant.name(), puzzle.position.as_str(),
        serde_json::to_string(&puzzle.steps).expect("a step has string keys"),
        glicko.rating, glicko.deviation, glicko.volatility, puzzle.source.is_some(), puzzle.source
    )
}

pub fn note_starters(digest: &str) -> Statement {
    sql!("UPDATE hall SET starter_puzzles = ?1", digest)
}

/// What a first try does. A conflict means that it was not the first, or that another try of the
/// solver's came between. Others may try the puzzle meanwhile, so its rating moves by a difference.
pub fn rate(player: PlayerId, puzzle: &Puzzle, solved: bool, after: [Rating; 2]) -> [Statement; 3] {
    let ([solver, own], variant, id) = (after, puzzle.variant, puzzle.id.as_str());
    [
        sql!(
            "INSERT INTO puzzle_tries VALUES (?1, ?2, ?3, ?4)",
            player,
            id,
            solved,
            unix_ms()
        ),
        sql!(
            "INSERT INTO solver_ratings VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (player, game, variant) DO UPDATE
             SET rating = ?4, deviation = ?5, volatility = ?6, tries = ?7, updated_at = ?8
             WHERE solver_ratings.tries = ?7 - 1",
            player,
            variant.game().name,
            variant.name(),
            solver.glicko.rating,
            solver.glicko.deviation,
            solver.glicko.volatility,
            solver.matches,
            unix_ms()
        )
        .must_change(),
        sql!(
            "UPDATE puzzles SET rating = rating + ?2, deviation = ?3, volatility = ?4, tries = tries + 1 WHERE id = ?1",
            id,
            own.glicko.rating - puzzle.rating.glicko.rating,
            own.glicko.deviation,
            own.glicko.volatility
        ),
    ]
}

/// A player's puzzles, as their account's export has them.
#[derive(Serialize)]
pub struct Solving {
    ratings: Vec<serde_json::Value>,
    tries: Vec<serde_json::Value>,
}

impl Store {
    pub async fn has_starters(&self, digest: &str) -> StoreResult<bool> {
        let query = "SELECT COUNT(*) FROM hall WHERE starter_puzzles = ?1";
        Ok(self.count(sql!(query, digest)).await? > 0)
    }

    pub async fn puzzle(&self, id: &str) -> StoreResult<Option<Puzzle>> {
        let query = sql!(select_puzzles!("WHERE id = ?1"), id);
        self.one(query, read_puzzle).await
    }

    /// A few on each side of a rating, of the mined ones or of the starters.
    pub async fn puzzles_near(
        &self,
        (variant, is_mined): (Variant, bool),
        rating: f64,
        untried_by: Option<PlayerId>,
        each: usize,
    ) -> StoreResult<Vec<Puzzle>> {
        let (game, mut near) = (variant.game().name, Vec::new());
        for side in [select_near!(">=", "ASC"), select_near!("<", "DESC")] {
            let query = sql!(
                side,
                game,
                variant.name(),
                is_mined,
                rating,
                untried_by,
                each
            );
            near.extend(self.all(query, read_puzzle).await?);
        }
        Ok(near)
    }

    /// Whether the player's first try solved it, if they have made one.
    pub async fn first_try(&self, player: PlayerId, puzzle: &str) -> StoreResult<Option<bool>> {
        let query = "SELECT solved FROM puzzle_tries WHERE player = ?1 AND puzzle = ?2";
        self.one(sql!(query, player, puzzle), Row::take).await
    }

    pub async fn solver_rating(&self, player: PlayerId, variant: Variant) -> StoreResult<Rating> {
        let query = "SELECT rating, deviation, volatility, tries, updated_at FROM solver_ratings
                     WHERE player = ?1 AND game = ?2 AND variant = ?3";
        let query = sql!(query, player, variant.game().name, variant.name());
        let read = |row: &mut Row| {
            let stored = read_rating(row)?;
            Ok(stored.after_rest(unix_ms().saturating_sub(row.take()?)))
        };
        Ok(self.one(query, read).await?.unwrap_or_default())
    }

    pub async fn solving_of(&self, player: PlayerId) -> StoreResult<Solving> {
        let ratings = "SELECT game, variant, rating, tries FROM solver_ratings WHERE player = ?1";
        let rating = |row: &mut Row| {
            let (game, variant): (String, String) = (row.take()?, row.take()?);
            let (rating, tries) = (row.take::<f64>()?.round() as i32, row.take::<u64>()?);
            Ok(
                serde_json::json!({"game": game, "variant": variant, "rating": rating, "tries": tries}),
            )
        };
        let tries = "SELECT puzzle, solved, at FROM puzzle_tries WHERE player = ?1 ORDER BY at";
        let tried = |row: &mut Row| {
            let (puzzle, solved, at): (String, bool, u64) = (row.take()?, row.take()?, row.take()?);
            Ok(serde_json::json!({"puzzle": puzzle, "solved": solved, "at": at}))
        };
        Ok(Solving {
            ratings: self.all(sql!(ratings, player), rating).await?,
            tries: self.many(sql!(tries, player), tried).await?,
        })
    }
}
