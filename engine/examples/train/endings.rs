//! Solves morris with three or four men a side, backwards from the ends of games.

use std::collections::{HashMap, HashSet};

use boardhall_engine::Seat;
use boardhall_engine::bot::practice::{canonical, entry, morris_ending};

use crate::Outcome;

/// The mover's men, and the other side's.
type Men = (u32, u32);

/// The file of lost positions.
pub fn solve(diagonals: bool) -> Outcome<Vec<u8>> {
    let moves_from = |(own, other): Men| {
        let (board, mut all) = (morris_ending(own, other, diagonals), Vec::new());
        board.for_each_move(|legal| {
            let mut next = board;
            next.play(legal);
            all.push(canonical(next.men(Seat::Second), next.men(Seat::First)));
        });
        all
    };
    let positions = all_positions();
    let places: HashMap<Men, u32> = positions.iter().copied().zip(0..).collect();
    let mut parents = vec![Vec::new(); positions.len()];
    // For each position, the moves that are not yet known to lose.
    let mut hopes = vec![0; positions.len()];
    let (mut lost, mut won) = (Vec::new(), Vec::new());
    for (place, &men) in positions.iter().enumerate() {
        let children = moves_from(men);
        if children.is_empty() {
            lost.push(place);
        } else if children.iter().any(|child| child.0.count_ones() < 3) {
            won.push(place);
        } else {
            hopes[place] = children.len();
            for child in children {
                parents[places[&child] as usize].push(place as u32);
            }
        }
    }

    let (mut entries, mut plies) = (Vec::new(), 0);
    while !(lost.is_empty() && won.is_empty()) {
        for place in lost.drain(..) {
            let (own, other) = positions[place];
            entries.push(entry(own, other, plies).ok_or("a loss is too long for the file")?);
            for &parent in &parents[place] {
                if std::mem::take(&mut hopes[parent as usize]) > 0 {
                    won.push(parent as usize);
                }
            }
        }
        for &parent in won.drain(..).flat_map(|place| &parents[place]) {
            let hopes = &mut hopes[parent as usize];
            if *hopes == 1 {
                lost.push(parent as usize);
            }
            *hopes = hopes.saturating_sub(1);
        }
        plies += 2;
    }
    let (count, all, longest) = (entries.len(), positions.len(), plies - 2);
    eprintln!("{count} of {all} positions are lost, the longest in {longest} plies");
    entries.sort_unstable();
    Ok(entries.into_iter().flat_map(u32::to_le_bytes).collect())
}

/// One of each family of positions that are the same but for how the board lies.
fn all_positions() -> Vec<Men> {
    let sets: Vec<u32> = (0..1 << 24)
        .filter(|set: &u32| matches!(set.count_ones(), 3 | 4))
        .collect();
    let owns: HashSet<u32> = sets.iter().map(|&own| canonical(own, 0).0).collect();
    let pairs = (owns.into_iter()).flat_map(|own| sets.iter().map(move |&other| (own, other)));
    pairs
        .filter(|&(own, other)| own & other == 0 && canonical(own, other) == (own, other))
        .collect()
}
