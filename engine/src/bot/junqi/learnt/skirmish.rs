//! Features of the attacks that one side has, and of how its pieces stand.

use super::position::{Field, OWN, Position};
use super::{ByRank, sum, times};
use crate::junqi::geometry::{CAMPS, Point, half, points, reach, reach_of_any};
use crate::junqi::{Fight, Kind, Rank};

pub(super) const SKIRMISH_FEATURES: usize = 26;

/// By variant, attacking side and the rank of the bot's piece: whether the attacker falls, and
/// whether the defender does, for each rank of the enemy's piece.
static FALLEN: [[[[ByRank; 2]; 12]; 2]; 2] = [fallen(Kind::Classic), fallen(Kind::Chinese)];

const fn fallen(kind: Kind) -> [[[ByRank; 2]; 12]; 2] {
    let mut table = [[[[0.0; 12]; 2]; 12]; 2];
    let mut pair = 0;
    while pair < 12 * 12 {
        let (attacker, defender) = (pair / 12, pair % 12);
        if Rank::ALL[attacker].moves() && defender != Rank::Flag.index() {
            let falls = Fight::between(Rank::ALL[attacker], Rank::ALL[defender], kind).fallen();
            let mut fighter = 0;
            while fighter < 2 {
                table[0][attacker][fighter][defender] = falls[fighter] as u8 as f32;
                table[1][defender][fighter][attacker] = falls[fighter] as u8 as f32;
                fighter += 1;
            }
        }
        pair += 1;
    }
    table
}

/// What the attacker gains on average, and the same with its losses left out.
#[inline]
fn gains(
    field: &Field<'_>,
    position: &Position,
    side: usize,
    from: Point,
    to: Point,
) -> (f32, f32) {
    let (own, enemy) = if side == OWN { (from, to) } else { (to, from) };
    let own = field.piece(position, own).rank.index();
    let [attacker_falls, defender_falls] = &FALLEN[field.kind as usize][side][own];
    let worth = [[position.worth[OWN][own]; 12], position.worth[1 - OWN]];
    let (won, lost) = (
        times(defender_falls, &worth[1 - side]),
        times(attacker_falls, &worth[side]),
    );
    let net = std::array::from_fn(|rank| won[rank] - lost[rank]);
    let weighted = times(&net, &field.piece(position, enemy).chances);
    (sum(weighted), sum(weighted.map(|gain| larger(gain, 0.0))))
}

/// Quicker than `f32::max`, which has to think of NaN.
#[inline]
pub(super) fn larger(one: f32, other: f32) -> f32 {
    if one > other { one } else { other }
}

/// `reached` has the points that each side can get to in one straight move.
#[inline]
pub(super) fn features(
    field: &Field<'_>,
    position: &Position,
    side: usize,
    reached: [u64; 2],
) -> [f32; SKIRMISH_FEATURES] {
    let (movers, occupied) = (position.movers[side], position.occupied());
    let prey = position.sides[1 - side] & !CAMPS;
    let abroad = half(field.seats[1 - side]);
    let piece = |point| field.piece(position, point);
    let within = |set: u64, point: Point| f32::from(set & point.bit() != 0);

    let [
        mut camped,
        mut invading,
        mut exposed,
        mut exposed_in_open,
        mut shown_engineers,
    ] = [0.0; 5];
    let (mut champion, mut top_strength, mut engineers) = (None, -1.0, 0);
    for point in points(movers) {
        let piece = piece(point);
        let shown = f32::from(piece.is_exposed()) * piece.strength;
        camped += within(CAMPS, point) * piece.strength;
        invading += within(abroad, point) * piece.strength;
        exposed += shown;
        exposed_in_open += within(!CAMPS, point) * shown;
        shown_engineers += f32::from(piece.record.has_turned_corner);
        engineers |= u64::from(piece.turns_corners()) << point.index();
        if piece.strength > top_strength {
            (champion, top_strength) = (Some(point), piece.strength);
        }
    }

    let [
        mut best,
        mut second,
        mut best_uncovered,
        mut best_on_exposed,
        mut trap,
    ] = [0.0; 5];
    let [
        mut hope,
        mut hopes,
        mut hope_on_exposed,
        mut hope_by_exposed,
    ] = [0.0; 4];
    for from in points(movers & (engineers | reach_of_any(prey & reached[side], occupied))) {
        for to in points(prey & reach(from, occupied, engineers & from.bit() != 0)) {
            let (mean, upside) = gains(field, position, side, from, to);
            let is_exposed = f32::from(piece(to).is_exposed());
            second = larger(second, -larger(-mean, -best));
            best = larger(best, mean);
            best_uncovered = larger(best_uncovered, mean * within(!reached[1 - side], to));
            best_on_exposed = larger(best_on_exposed, mean * is_exposed);
            trap = larger(trap, -mean * (1.0 - is_exposed) * piece(from).strength);
            hope = larger(hope, upside);
            hopes += upside;
            hope_on_exposed = larger(hope_on_exposed, upside * is_exposed);
            hope_by_exposed = larger(
                hope_by_exposed,
                upside * f32::from(piece(from).is_exposed()),
            );
        }
    }

    // The strongest piece: what it can hunt in two moves, and what can hunt it.
    let [mut hunts, mut hunted, mut hunted_exposed, mut room] = [0.0; 4];
    if let Some(champion) = champion {
        let exits = reach(champion, occupied, false) & !occupied;
        let near = reach_of_any(exits, occupied ^ champion.bit());
        room = exits.count_ones().min(4) as f32 / 4.0;
        for to in points(near & prey) {
            hunts = larger(hunts, gains(field, position, side, champion, to).0);
        }
        if CAMPS & champion.bit() == 0 {
            for from in points(near & position.movers[1 - side]) {
                hunted = larger(hunted, gains(field, position, 1 - side, from, champion).1);
            }
            hunted_exposed = hunted * f32::from(piece(champion).is_exposed());
        }
    }

    let count = |set: u64| set.count_ones() as f32;
    let foe_bombs = position.counts[1 - side][Rank::Bomb.index()].min(1.0);
    [
        3.0 * best,
        3.0 * second,
        3.0 * best_uncovered,
        3.0 * best_on_exposed,
        3.0 * trap,
        3.0 * hope,
        hopes,
        3.0 * hope_on_exposed,
        3.0 * hope_by_exposed,
        3.0 * hunts,
        3.0 * hunted,
        3.0 * hunted_exposed,
        room - 0.5,
        camped - 0.5,
        invading,
        exposed,
        exposed * foe_bombs,
        exposed_in_open * foe_bombs,
        shown_engineers / 2.0,
        count(prey & reached[side]) / 4.0,
        count(reached[side] & !occupied) / 12.0 - 1.0,
        count(reached[side] & !occupied & abroad) / 8.0,
        count(movers & CAMPS & !abroad) / 2.0 - 1.0,
        count(movers & CAMPS & abroad) / 2.0,
        count(movers & abroad) / 2.0,
        count(reached[side] & CAMPS & !occupied) / 3.0,
    ]
}
