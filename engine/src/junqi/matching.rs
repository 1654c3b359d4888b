//! Deals the ranks of one army out to pieces that each allow only some of them.

use super::Rank;
use super::army::{ARMY_SIZE, Ranks};

/// One way to give every piece a rank that it allows, if there is any.
pub(crate) fn deal(allowed: &[Ranks; ARMY_SIZE]) -> Option<[Rank; ARMY_SIZE]> {
    let mut dealt = [None; ARMY_SIZE];
    let mut spare = Rank::ALL.map(Rank::per_army);
    for piece in 0..ARMY_SIZE {
        let mut tried = Ranks::default();
        if !find_rank(piece, allowed, &mut dealt, &mut spare, &mut tried) {
            return None;
        }
    }
    Some(dealt.map(|rank| rank.unwrap_or(Rank::Flag)))
}

/// Gives `piece` a spare rank, or one whose holder can be given another in turn.
fn find_rank(
    piece: usize,
    allowed: &[Ranks; ARMY_SIZE],
    dealt: &mut [Option<Rank>; ARMY_SIZE],
    spare: &mut [usize; Rank::ALL.len()],
    tried: &mut Ranks,
) -> bool {
    if let Some(rank) = allowed[piece].iter().find(|rank| spare[rank.index()] > 0) {
        spare[rank.index()] -= 1;
        dealt[piece] = Some(rank);
        return true;
    }
    for rank in allowed[piece].iter() {
        if tried.contains(rank) {
            continue;
        }
        *tried = tried.union(Ranks::only(rank));
        for holder in 0..ARMY_SIZE {
            if dealt[holder] == Some(rank) && find_rank(holder, allowed, dealt, spare, tried) {
                dealt[piece] = Some(rank);
                return true;
            }
        }
    }
    false
}

/// Keeps for each piece exactly the ranks that it has in some deal.
pub(super) fn narrow(allowed: &[Ranks; ARMY_SIZE]) -> [Ranks; ARMY_SIZE] {
    let Some(dealt) = deal(allowed) else {
        return *allowed;
    };
    // A piece can take another rank if a chain of exchanges leads from that rank back to its own.
    let mut leads_to = [Ranks::default(); Rank::ALL.len()];
    for (rank, &others) in dealt.iter().zip(allowed) {
        leads_to[rank.index()] = leads_to[rank.index()].union(others);
    }
    for via in Rank::ALL {
        let onward = leads_to[via.index()];
        for ends in leads_to.iter_mut().filter(|ends| ends.contains(via)) {
            *ends = ends.union(onward);
        }
    }
    std::array::from_fn(|piece| {
        allowed[piece].filter(|rank| leads_to[rank.index()].contains(dealt[piece]))
    })
}
