//! Finds the best round of a large field without matching all of it at once.
//!
//! Most pairs of a large round are alike: they join the same two kinds of player. So a first guess
//! is improved by matching only a sample of each sort of pair, until that gains nothing.
//!
//! The result is then proved best. Suppose that the players in the sorts that were cut short had
//! met nobody, which can only allow better rounds. Pairs of one such sort are then interchangeable.
//! A chain of exchanges that passes through two of them in the same direction splits into two
//! shorter chains, and if it gains, so does one of those. Hence, if any chain gains, one does that
//! uses at most two pairs of each sort, and the sample holds it. If the sample has no gain even on
//! that supposition, the field has none. If it has, the search goes on with a larger sample.

use std::collections::BTreeMap;

use super::super::matching::{heaviest, stacked};
use super::field::{Field, Kind, PROMISES};

/// A field of up to this many is matched at once.
const SMALL_FIELD: usize = 64;

/// The pairs of each sort in the first sample. The proof needs two.
const FIRST_SAMPLE: usize = 2;

type Pairs = Vec<(usize, usize)>;

/// The two kinds of player that a pair joins, in order.
type Sort = [Kind; 2];

pub(super) fn best_pairs(field: &Field) -> Pairs {
    let mut pairs = match field.players.len() {
        ..=SMALL_FIELD => Vec::new(),
        _ => first_guess(field),
    };
    let mut per_sort = FIRST_SAMPLE;
    // An exchange that gains can often be made many times over. So after a gain, only the sorts that
    // it used up are sampled, which is far quicker.
    let mut used_up: Option<Vec<Sort>> = None;
    loop {
        let size = |sort: &Sort| match &used_up {
            Some(sorts) if !sorts.contains(sort) => 0,
            _ => per_sort,
        };
        let sample = Sample::new(field, &pairs, size);
        let best = best_among(field, &sample.members);
        let before = promises_kept(field, &sample.pairs);
        let has_gained = promises_kept(field, &best) > before;
        pairs = [&sample.others[..], &best].concat();
        if sample.others.is_empty() {
            return pairs;
        }
        if has_gained {
            used_up = Some(shrunken_sorts(field, &sample.pairs, &best));
        } else if used_up.take().is_none() {
            if sample.upper_bound(field) == before {
                return pairs;
            }
            per_sort *= 2;
        }
    }
}

pub(super) fn best_among(field: &Field, members: &[usize]) -> Pairs {
    heaviest(members, |higher, lower| weight(field, higher, lower))
}

fn weight(field: &Field, higher: usize, lower: usize) -> Option<i128> {
    (!field.have_met(higher, lower)).then(|| stacked(&field.merit(higher, lower)))
}

fn promises_kept(field: &Field, pairs: &[(usize, usize)]) -> [i64; PROMISES] {
    let mut sums = [0; PROMISES];
    for &(higher, lower) in pairs {
        for (sum, (value, _)) in sums.iter_mut().zip(field.merit(higher, lower)) {
            *sum += value;
        }
    }
    sums
}

fn by_sort(field: &Field, pairs: &[(usize, usize)]) -> BTreeMap<Sort, Pairs> {
    let mut sorts = BTreeMap::<Sort, Pairs>::new();
    for &(higher, lower) in pairs {
        let mut sort = [higher, lower].map(|index| field.players[index].kind());
        sort.sort_unstable();
        sorts.entry(sort).or_default().push((higher, lower));
    }
    sorts
}

fn shrunken_sorts(field: &Field, before: &[(usize, usize)], after: &[(usize, usize)]) -> Vec<Sort> {
    let (mut before, after) = (by_sort(field, before), by_sort(field, after));
    before.retain(|sort, pairs| after.get(sort).map_or(0, Vec::len) < pairs.len());
    before.into_keys().collect()
}

/// From the top, each takes the best opponent who is left. Among equal points, those who are barred
/// from a seat choose first, since they have the least choice.
fn first_guess(field: &Field) -> Pairs {
    let mut waiting = Vec::from_iter(0..field.players.len());
    waiting.sort_by_key(|&index| {
        let (points, _, barred) = field.players[index].kind();
        (points, barred.contains(&true), std::cmp::Reverse(index))
    });
    let mut pairs = Vec::new();
    while let Some(one) = waiting.pop() {
        let pair = |at: usize| (one.min(waiting[at]), one.max(waiting[at]));
        let choices = (0..waiting.len()).filter(|&at| !field.have_met(one, waiting[at]));
        let fit = |&at: &usize| {
            let (higher, lower) = pair(at);
            // Who has the bye is left to the search.
            let [_, _, sides, _, gap, _, _, seat, seed] = field.merit(higher, lower);
            (sides, gap, seat, seed)
        };
        if let Some(at) = choices.max_by_key(fit) {
            pairs.push(pair(at));
            waiting.remove(at);
        }
    }
    pairs
}

/// The part of a round that is matched anew.
struct Sample {
    /// The players of `pairs`, and all who are in no pair, in order.
    members: Vec<usize>,
    pairs: Pairs,
    /// The pairs that stay as they are.
    others: Pairs,
    /// For each player, whether their sort of pair was cut short.
    stands_for_more: Vec<bool>,
}

impl Sample {
    /// Takes up to `size` pairs of each sort, which is an even number.
    fn new(field: &Field, round: &[(usize, usize)], size: impl Fn(&Sort) -> usize) -> Self {
        let (mut pairs, mut others) = (Vec::new(), Vec::new());
        let mut stands_for_more = vec![false; field.players.len()];
        for (sort, mut alike) in by_sort(field, round) {
            let half = size(&sort) / 2;
            if alike.len() > 2 * half {
                // The highest and the lowest players are the ones to cross a gap or have the bye.
                alike.sort_unstable();
                alike[half..].sort_unstable_by_key(|&(_, lower)| lower);
                others.extend(alike.drain(half..alike.len() - half));
                for &(higher, lower) in &alike {
                    (stands_for_more[higher], stands_for_more[lower]) = (true, true);
                }
            }
            pairs.extend(alike);
        }
        Self {
            members: field.left_over(&others),
            pairs,
            others,
            stands_for_more,
        }
    }

    /// The best that the members could do if those who stand for more had met nobody.
    fn upper_bound(&self, field: &Field) -> [i64; PROMISES] {
        let best = heaviest(&self.members, |higher, lower| {
            let is_excused = self.stands_for_more[higher] || self.stands_for_more[lower];
            (is_excused || !field.have_met(higher, lower))
                .then(|| stacked(&field.merit(higher, lower)[..PROMISES]))
        });
        promises_kept(field, &best)
    }
}
