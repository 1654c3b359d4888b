//! The results so far, as tables or JSON.

use std::collections::BTreeMap;

use boardhall_protocol::Seat;
use ratatui::text::Span;
use serde_json::{Value, json};

use super::game::Played;
use super::statistics::{Estimate, Tally, ratings};

pub struct Standings {
    names: Vec<String>,
    tallies: Vec<Tally>,
    failures: Vec<u32>,
    endings: BTreeMap<String, u32>,
    seat_wins: [u32; 2],
    plies: Vec<u64>,
}

impl Standings {
    pub fn new(names: Vec<String>, pairs: &[[usize; 2]]) -> Self {
        Self {
            tallies: pairs
                .iter()
                .map(|&bots| Tally {
                    bots,
                    ..Tally::default()
                })
                .collect(),
            failures: vec![0; names.len()],
            names,
            endings: BTreeMap::new(),
            seat_wins: [0; 2],
            plies: Vec::new(),
        }
    }

    pub fn add(&mut self, played: &Played) {
        let is_theirs = |tally: &&mut Tally| played.bots.iter().all(|bot| tally.bots.contains(bot));
        if let Some(tally) = self.tallies.iter_mut().find(is_theirs) {
            match played.winner() {
                None => tally.drawn += 1,
                Some(winner) if winner == tally.bots[0] => tally.won += 1,
                Some(_) => tally.lost += 1,
            }
        }
        if let Some(winner) = played.winner() {
            self.seat_wins[usize::from(winner != played.bots[0])] += 1;
        }
        if let Some((seat, _)) = played.failure {
            self.failures[played.bots[usize::from(seat == Seat::Second)]] += 1;
        }
        *self.endings.entry(played.ending().to_owned()).or_default() += 1;
        self.plies.push(played.state.ply);
    }

    pub fn games(&self) -> usize {
        self.plies.len()
    }

    fn played(&self) -> impl Iterator<Item = &Tally> {
        self.tallies.iter().filter(|tally| tally.games() > 0)
    }

    /// Each bot's rating, games and points, the strongest first.
    fn ranking(&self) -> Vec<(usize, Estimate, u32, f64)> {
        let row = |(bot, rating)| {
            let own = self
                .tallies
                .iter()
                .filter(|tally| tally.bots.contains(&bot));
            let points = |tally: &Tally| match tally.bots[0] == bot {
                true => tally.points(),
                false => f64::from(tally.games()) - tally.points(),
            };
            (
                bot,
                rating,
                own.clone().map(Tally::games).sum(),
                own.map(points).sum(),
            )
        };
        let mut rows: Vec<_> = ratings(self.names.len(), &self.tallies)
            .into_iter()
            .enumerate()
            .map(row)
            .collect();
        rows.sort_by(|one, other| other.1.value.total_cmp(&one.1.value));
        rows
    }

    /// The shortest, the median and the longest game.
    fn lengths(&self) -> [u64; 3] {
        let mut plies = self.plies.clone();
        plies.sort_unstable();
        [0, plies.len() / 2, plies.len().saturating_sub(1)]
            .map(|index| plies.get(index).copied().unwrap_or(0))
    }

    pub fn to_text(&self) -> String {
        let percent = |share: f64| format!("{:.1}%", 100.0 * share);
        let elo = |lead: f64| format!("{:+.0}", lead.round() + 0.0);
        let pairing = |tally: &Tally| {
            let (score, lead) = (tally.score(), tally.elo());
            [
                format!(
                    "{} v {}",
                    self.names[tally.bots[0]], self.names[tally.bots[1]]
                ),
                tally.won.to_string(),
                tally.drawn.to_string(),
                tally.lost.to_string(),
                percent(score.value),
                format!("{} to {}", percent(score.low), percent(score.high)),
                elo(lead.value),
                format!("{} to {}", elo(lead.low), elo(lead.high)),
            ]
        };
        let standing = |(bot, rating, games, points): (usize, Estimate, u32, f64)| {
            [
                self.names[bot].clone(),
                games.to_string(),
                format!("{points:.1}"),
                self.failures[bot].to_string(),
                elo(rating.value),
                match bot {
                    0 => "the anchor".into(),
                    _ => format!("{} to {}", elo(rating.low), elo(rating.high)),
                },
            ]
        };
        let pairings = table(
            [
                "Pairing",
                "Won",
                "Drawn",
                "Lost",
                "Score",
                "95% interval",
                "Elo",
                "95% interval",
            ],
            self.played().map(pairing),
        );
        let bots = table(
            ["Bot", "Games", "Points", "Failed", "Elo", "95% interval"],
            self.ranking().into_iter().map(standing),
        );
        let endings: Vec<_> = self
            .endings
            .iter()
            .map(|(ending, count)| format!("{ending} {count}"))
            .collect();
        let ([first, second], [shortest, median, longest]) = (self.seat_wins, self.lengths());
        format!(
            "{pairings}\n{bots}\nEndings: {}\nWins by seat: first {first}, second {second}\nPlies: {shortest} to {longest}, median {median}",
            endings.join(", ")
        )
    }

    /// An infinite figure becomes null.
    pub fn to_json(&self) -> Value {
        let interval = |estimate: Estimate| json!({"value": estimate.value, "low": estimate.low, "high": estimate.high});
        let pairing = |tally: &Tally| {
            json!({
                "bot": self.names[tally.bots[0]], "opponent": self.names[tally.bots[1]],
                "won": tally.won, "drawn": tally.drawn, "lost": tally.lost,
                "score": interval(tally.score()), "elo": interval(tally.elo()),
            })
        };
        let standing = |(bot, rating, games, points): (usize, Estimate, u32, f64)| {
            json!({
                "name": self.names[bot], "games": games, "points": points,
                "failed": self.failures[bot], "elo": interval(rating),
            })
        };
        let ([first, second], [shortest, median, longest]) = (self.seat_wins, self.lengths());
        json!({
            "pairings": self.played().map(pairing).collect::<Value>(),
            "bots": self.ranking().into_iter().map(standing).collect::<Value>(),
            "endings": self.endings,
            "wins_by_seat": {"first": first, "second": second},
            "plies": {"shortest": shortest, "median": median, "longest": longest},
        })
    }
}

/// Names to the left and figures to the right, by their width on the screen.
fn table<const N: usize>(head: [&str; N], body: impl Iterator<Item = [String; N]>) -> String {
    let rows: Vec<_> = std::iter::once(head.map(str::to_owned))
        .chain(body)
        .collect();
    let width = |cell: &String| Span::raw(cell).width();
    let widths: [usize; N] = std::array::from_fn(|column| {
        rows.iter()
            .map(|row| width(&row[column]))
            .max()
            .unwrap_or(0)
    });
    let mut text = String::new();
    for row in &rows {
        for (column, cell) in row.iter().enumerate() {
            let padding = " ".repeat(widths[column] - width(cell));
            text += &if column == 0 {
                format!("{cell}{padding}")
            } else {
                format!("  {padding}{cell}")
            };
        }
        text.push('\n');
    }
    text
}
