//! Glicko-2 ratings, one for each player and variant.

use boardhall_engine::Seat;
use skillratings::Outcomes;
use skillratings::glicko2::{Glicko2Config, Glicko2Rating, decay_deviation, glicko2};

/// Each such time without a rated match makes a rating less certain.
const PERIOD_MS: u64 = 7 * 86_400_000;

/// The default is a newcomer's.
#[derive(Clone, Copy, Default)]
pub struct Rating {
    pub glicko: Glicko2Rating,
    pub matches: u64,
}

impl Rating {
    pub fn shown(&self) -> i32 {
        self.glicko.rating.round() as i32
    }

    pub fn after_rest(mut self, rest_ms: u64) -> Self {
        for _ in 0..rest_ms / PERIOD_MS {
            self.glicko = decay_deviation(&self.glicko);
        }
        self
    }
}

/// The ratings of the first and the second seat after a match.
pub fn after_match(before: [Rating; 2], winner: Option<Seat>) -> [Rating; 2] {
    let outcome = match winner {
        Some(Seat::First) => Outcomes::WIN,
        Some(Seat::Second) => Outcomes::LOSS,
        None => Outcomes::DRAW,
    };
    let [first, second] = before.map(|rating| rating.glicko);
    let after: [_; 2] = glicko2(&first, &second, &outcome, &Glicko2Config::new()).into();
    [0, 1].map(|seat| Rating {
        glicko: after[seat],
        matches: before[seat].matches + 1,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_first_result_moves_newcomers_by_162_points_and_a_draw_by_none() {
        let shown = |winner| after_match(Default::default(), winner).map(|rating| rating.shown());
        assert_eq!(shown(Some(Seat::First)), [1662, 1338]);
        assert_eq!(shown(Some(Seat::Second)), [1338, 1662]);
        assert_eq!(shown(None), [1500, 1500]);
    }

    #[test]
    fn only_whole_weeks_of_rest_widen_the_deviation() {
        let [rating, _] = after_match(Default::default(), None);
        let deviation = |rest| rating.after_rest(rest).glicko.deviation;
        assert_eq!(deviation(PERIOD_MS - 1), rating.glicko.deviation);
        assert!(deviation(PERIOD_MS) > rating.glicko.deviation);
        assert_eq!(deviation(5000 * PERIOD_MS), 350.0);
    }
}
