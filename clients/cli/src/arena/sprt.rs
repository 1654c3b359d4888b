//! A sequential test of one bot's lead over another, on pairs of games that share an opening.

use std::collections::HashMap;
use std::ffi::OsString;
use std::str::FromStr;

use serde_json::{Value, json};

/// The chance of each wrong verdict, when the true lead is at a bound.
const ERROR_RATE: f64 = 0.05;
const WIDEST_LEAD: f64 = 1000.0;

/// The two leads in Elo that the test decides between.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    low: f64,
    high: f64,
}

impl FromStr for Bounds {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let lead = |part: &str| {
            let lead = part.trim().parse::<f64>().ok();
            lead.filter(|lead| lead.abs() <= WIDEST_LEAD)
        };
        let leads = text.split_once(',');
        match leads.and_then(|(low, high)| lead(low).zip(lead(high))) {
            Some((low, high)) if low < high => Ok(Self { low, high }),
            _ => Err(format!(
                "write two leads in Elo within {WIDEST_LEAD} of 0, the lower first, as in 0,20"
            )),
        }
    }
}

/// Turns `--sprt -5,0` into `--sprt=-5,0`. Left to itself, clap would take a negative bound for a
/// flag, or a bot that follows a bare `--sprt` for its bounds.
pub fn attach_bounds(words: impl IntoIterator<Item = OsString>) -> Vec<OsString> {
    let mut attached: Vec<OsString> = Vec::new();
    for word in words {
        let is_figure = word.to_str().is_some_and(|word| {
            word.trim_start_matches(['-', '+', '.', ' '])
                .starts_with(|first: char| first.is_ascii_digit())
        });
        match attached.last_mut() {
            Some(flag) if is_figure && flag == "--sprt" => flag.extend(["=".into(), word]),
            _ => attached.push(word),
        }
    }
    attached
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Verdict {
    Passed,
    Failed,
}

pub struct Sprt {
    bounds: Bounds,
    /// The bot that is tested, and its opponent.
    names: [String; 2],
    /// How many pairs brought 0, ½, 1, 1½ and 2 points.
    pairs: [u32; 5],
    /// The half points of games that ended before an earlier one, by their number.
    early: HashMap<usize, usize>,
}

impl Sprt {
    pub fn new(bounds: Bounds, names: [String; 2]) -> Self {
        Self {
            bounds,
            names,
            pairs: [0; 5],
            early: HashMap::new(),
        }
    }

    /// Pairs count in the order in which they began, or short games would have the first word.
    pub fn add(&mut self, number: usize, half_points: usize) {
        self.early.insert(number, half_points);
        while !self.has_decided() {
            let next = [1, 2].map(|game| 2 * self.counted() as usize + game);
            let [Some(one), Some(other)] = next.map(|game| self.early.get(&game).copied()) else {
                return;
            };
            self.early.retain(|game, _| !next.contains(game));
            self.pairs[one + other] += 1;
        }
    }

    pub fn has_decided(&self) -> bool {
        self.verdict().is_some()
    }

    fn counted(&self) -> u32 {
        self.pairs.iter().sum()
    }

    /// The log of how much likelier the results are at the high bound than at the low one.
    fn llr(&self) -> f64 {
        misfit(self.pairs, self.bounds.low) - misfit(self.pairs, self.bounds.high)
    }

    fn verdict(&self) -> Option<Verdict> {
        match self.llr() {
            llr if llr >= threshold() => Some(Verdict::Passed),
            llr if llr <= -threshold() => Some(Verdict::Failed),
            _ => None,
        }
    }

    pub fn progress(&self) -> String {
        format!("LLR {:+.2} of ±{:.2}", self.llr(), threshold())
    }

    pub fn to_text(&self) -> String {
        let ([bot, opponent], Bounds { low, high }) = (&self.names, self.bounds);
        let (word, finding) = match self.verdict() {
            Some(Verdict::Passed) => ("passed", format!("is more than {low}")),
            Some(Verdict::Failed) => ("failed", format!("is less than {high}")),
            None => ("undecided", format!("may still be {low} or {high}")),
        };
        format!(
            "Pairs with 0, 0.5, 1, 1.5 and 2 points: {}\nSPRT {word} after {} pairs, {}: the lead of {bot} over {opponent} {finding} Elo",
            self.pairs.map(|count| count.to_string()).join(", "),
            self.counted(),
            self.progress(),
        )
    }

    pub fn to_json(&self) -> Value {
        let verdict = match self.verdict() {
            Some(Verdict::Passed) => "passed",
            Some(Verdict::Failed) => "failed",
            None => "undecided",
        };
        json!({
            "verdict": verdict, "bot": self.names[0], "opponent": self.names[1],
            "bounds": [self.bounds.low, self.bounds.high], "alpha": ERROR_RATE, "beta": ERROR_RATE,
            "llr": self.llr(), "threshold": threshold(), "pairs": self.pairs,
        })
    }
}

/// Wald's.
fn threshold() -> f64 {
    ((1.0 - ERROR_RATE) / ERROR_RATE).ln()
}

/// The log-likelihood that is lost by holding the five outcomes' chances to the score of this lead.
///
/// The best such chances are the observed shares, each over `1 + tilt * gap`, for the tilt that
/// maximises the sum below. That is exact, so unlike the normal approximation it needs no variance,
/// and holds for a few pairs or a run of draws.
fn misfit(pairs: [u32; 5], lead: f64) -> f64 {
    let score = 1.0 / (1.0 + 10_f64.powf(-lead / 400.0));
    let outcomes = (0..5).zip(pairs).filter(|&(_, count)| count > 0);
    let gaps = outcomes
        .map(|(half_points, count)| (f64::from(half_points) / 4.0 - score, f64::from(count)));
    // Beyond these, an outcome would have a negative chance.
    let (mut least, mut most) = (-1.0 / (1.0 - score), 1.0 / score);
    for _ in 0..50 {
        let tilt = f64::midpoint(least, most);
        let slope = |(gap, count): (f64, f64)| count * gap / (1.0 + tilt * gap);
        match gaps.clone().map(slope).sum::<f64>() > 0.0 {
            true => least = tilt,
            false => most = tilt,
        }
    }
    let tilt = f64::midpoint(least, most);
    gaps.map(|(gap, count)| count * (tilt * gap).ln_1p()).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn sprt(bounds: &str) -> Sprt {
        Sprt::new(bounds.parse().unwrap(), ["new", "old"].map(String::from))
    }

    /// SciPy's SLSQP gave these, by maximising each likelihood over the five chances themselves.
    #[test]
    fn the_ratio_is_that_of_a_general_optimiser() {
        for (pairs, bounds, llr) in [
            ([10, 40, 100, 55, 15], "0,20", 1.6075),
            ([30, 60, 90, 45, 12], "0,20", -6.4091),
            ([39, 2226, 31451, 2412, 40], "0,5", -68.7187),
            ([0, 3, 20, 9, 0], "-10,10", 1.7311),
            ([7, 0, 11, 0, 14], "0,50", 1.0416),
            ([25, 12, 3, 0, 0], "-300,-200", -4.4439),
        ] {
            let found = Sprt {
                pairs,
                ..sprt(bounds)
            }
            .llr();
            assert!((found - llr).abs() < 1e-3, "{pairs:?}: {found}");
        }
    }

    /// At 20 Elo the score is 0.52875. So a pair of wins adds ln(0.52875 / 0.5), and an even or a
    /// lost pair ln(0.47125 / 0.5), until the sum passes ln 19.
    #[test]
    fn a_run_of_one_result_ends_when_the_closed_form_says() {
        for (half_points, pairs, verdict) in [
            (2, 53, Verdict::Passed),
            (1, 50, Verdict::Failed),
            (0, 50, Verdict::Failed),
        ] {
            let mut test = sprt("0,20");
            assert_eq!((test.llr(), test.verdict()), (0.0, None));
            (1..=200).for_each(|number| test.add(number, half_points));
            assert_eq!((test.counted(), test.verdict()), (pairs, Some(verdict)));
        }
    }

    #[test]
    fn a_pair_waits_for_those_before_it() {
        let mut test = sprt("0,20");
        for (number, half_points) in [(3, 2), (4, 2), (2, 1), (6, 0)] {
            test.add(number, half_points);
        }
        assert_eq!(test.pairs, [0; 5]);
        test.add(1, 0);
        assert_eq!(test.pairs, [0, 1, 0, 0, 1]);
    }

    /// The second shape is that of openings which favour a seat, so that most pairs end even.
    #[test]
    fn at_either_bound_one_verdict_in_twenty_is_wrong() {
        let mut random = fastrand::Rng::with_seed(1);
        for shape in [[0.1, 0.2, 0.4, 0.2, 0.1], [0.02, 0.15, 0.66, 0.15, 0.02]] {
            // 70 Elo is a score of 0.5994. Moving a share from 0.5 to 1.5 points adds half of it.
            let mut ahead = shape;
            (ahead[1], ahead[2]) = (ahead[1] - 0.1, ahead[2] - 0.0988);
            (ahead[3], ahead[4]) = (ahead[3] + 0.1, ahead[4] + 0.0988);
            for (chances, wrong) in [(shape, Verdict::Passed), (ahead, Verdict::Failed)] {
                let mut trial = || {
                    let mut test = sprt("0,70");
                    loop {
                        let mut left = random.f64();
                        let outcome = chances.iter().position(|chance| {
                            left -= chance;
                            left < 0.0
                        });
                        test.pairs[outcome.unwrap_or(4)] += 1;
                        if let Some(verdict) = test.verdict() {
                            return verdict;
                        }
                    }
                };
                let errors = (0..400).filter(|_| trial() == wrong).count();
                assert!((4..=30).contains(&errors), "{chances:?}: {errors}");
            }
        }
    }

    #[test]
    fn bounds_are_two_finite_leads_in_order() {
        assert_eq!(
            " -2.5, +5".parse(),
            Ok(Bounds {
                low: -2.5,
                high: 5.0
            })
        );
        for text in ["", "5", "5,5", "20,0", "0,nan", "0,inf", "0,2000", "0,5,9"] {
            assert!(text.parse::<Bounds>().is_err(), "{text}");
        }
    }
}
