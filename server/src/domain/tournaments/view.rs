//! A tournament as the protocol shows it, which is the same for everyone.

use std::collections::{BTreeSet, HashMap};

use boardhall_protocol::{
    self as protocol, EntrantState, Pairing, Player, Standing, TournamentEntry, TournamentInfo,
    build,
};

use super::Tournament;
use super::event::Attendance;
use crate::base::ids::PlayerId;

/// A message holds the whole of a tournament up to this size.
const WHOLE_ENTRANTS: usize = 64;
const WHOLE_GAMES: usize = 400;
/// Beyond it, this many standings and games.
const PARTIAL_ROWS: usize = 32;

/// The organiser and the entrants.
pub type Cards = HashMap<PlayerId, Player>;

fn card(cards: &Cards, player: PlayerId) -> Player {
    let nameless = || {
        build!(Player {
            id: player.to_string()
        })
    };
    cards.get(&player).cloned().unwrap_or_else(nameless)
}

impl Tournament {
    pub fn info(&self, cards: &Cards) -> TournamentInfo {
        build!(TournamentInfo {
            tournament: self.header.id.to_string(),
            status: self.status,
            options: self.header.plan.options.clone(),
            organiser: card(cards, self.header.organiser),
            entrants: self.count_listed() as u32,
            cancelled: self.is_cancelled,
        })
    }

    /// Its cost grows with the field, so it belongs in the compute pool.
    pub fn view(&self, cards: &Cards, countdown: Option<u64>) -> protocol::Tournament {
        let info = self.info(cards);
        let mut rounds = vec![Vec::new(); self.rounds.len()];
        for (number, board) in self.boards.iter().enumerate() {
            let game = self.game(number);
            rounds[board.round].push(build!(Pairing {
                number: number as u32 + 1,
                first: self.player(game.first).to_string(),
                second: game.second.map(|second| self.player(second).to_string()),
                match_id: board.match_id.map(|id| id.to_string()),
                points: game.points,
                forfeit: game.is_forfeit,
                corrected: board.is_corrected,
            }));
        }
        build!(protocol::Tournament {
            tournament: info.tournament,
            status: info.status,
            options: info.options,
            organiser: info.organiser,
            entrants: info.entrants,
            cancelled: info.cancelled,
            created_at: self.header.created_at,
            most_entrants: self.header.plan.most_entrants() as u32,
            round: self.rounds.len() as u32,
            total_rounds: self.total_rounds().map(|rounds| rounds as u32),
            in_ms: countdown,
            entry_open: self.takes_entries() && !self.is_full(),
            paused: self.paused_at.is_some(),
            standings: self.standings(cards),
            rounds,
        })
    }

    fn standings(&self, cards: &Cards) -> Vec<Standing> {
        let seeds = self.seeds();
        let seed_of = HashMap::<usize, u32>::from_iter(seeds.iter().copied().zip(1..));
        let rows = self.ranking(&seeds).into_iter().map(|row| {
            let entrant = &self.entrants[row.entrant];
            let mut player = card(cards, entrant.player);
            player.rating = Some(entrant.rating);
            build!(Standing {
                rank: row.rank as u32,
                player,
                points: row.points,
                tiebreaks: row
                    .tiebreaks
                    .into_iter()
                    .map(|(name, value)| (name.to_owned(), value))
                    .collect(),
                seed: seed_of[&row.entrant],
                state: match entrant.attendance {
                    Attendance::Active => EntrantState::Active,
                    Attendance::Offline | Attendance::Idle => EntrantState::Absent,
                    Attendance::Resting => EntrantState::Resting,
                    Attendance::Withdrawn => EntrantState::Withdrawn,
                    Attendance::Removed => EntrantState::Removed,
                },
            })
        });
        rows.collect()
    }
}

/// What each player who has ever entered is told of their own place in `view`.
pub fn entries(
    tournament: &Tournament,
    view: &protocol::Tournament,
) -> HashMap<PlayerId, TournamentEntry> {
    let rows = HashMap::<&str, &Standing>::from_iter(
        view.standings
            .iter()
            .map(|row| (row.player.id.as_str(), row)),
    );
    let entry = |player: PlayerId| {
        let entry = build!(TournamentEntry {
            tournament: view.tournament.clone(),
            status: view.status,
            cancelled: view.cancelled,
            round: view.round,
            total_rounds: view.total_rounds,
            entrants: view.entrants,
            standing: rows.get(player.to_string().as_str()).copied().cloned(),
        });
        (player, entry)
    };
    tournament
        .entrant_numbers
        .keys()
        .copied()
        .map(entry)
        .collect()
}

/// Cuts a large tournament down to what a crowd can be sent at each change.
pub fn shorten(view: &mut protocol::Tournament) {
    if view.standings.len() <= WHOLE_ENTRANTS
        && view.rounds.iter().map(Vec::len).sum::<usize>() <= WHOLE_GAMES
    {
        return;
    }
    view.partial = true;
    let mut shown = view
        .rounds
        .last_mut()
        .map(std::mem::take)
        .unwrap_or_default();
    // An arena has one long round, whose newest games are the ones to see.
    if view.total_rounds.is_none() {
        shown.drain(..shown.len().saturating_sub(PARTIAL_ROWS));
    }
    shown.truncate(PARTIAL_ROWS);
    let seated = BTreeSet::from_iter(
        shown
            .iter()
            .flat_map(|game| game.second.iter().chain([&game.first])),
    );
    let below = view
        .standings
        .drain(PARTIAL_ROWS.min(view.standings.len())..);
    view.players = below
        .map(|row| row.player)
        .filter(|player| seated.contains(&player.id))
        .collect();
    view.rounds.fill(Vec::new());
    if let Some(latest) = view.rounds.last_mut() {
        *latest = shown;
    }
}
