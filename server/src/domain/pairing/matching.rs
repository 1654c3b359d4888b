//! The way into the library that finds a matching of the greatest weight.

/// The pairs among `members` whose weights have the greatest sum. Each pair keeps the order of
/// `members`. Two whose weight is `None` are never paired, and other weights must be positive.
///
/// Time grows with the cube of the members and memory with their square, and the library keeps
/// that memory for the life of the thread. So callers hand over a large field in parts.
pub(super) fn heaviest(
    members: &[usize],
    weight: impl Fn(usize, usize) -> Option<i128>,
) -> Vec<(usize, usize)> {
    let count = members.len();
    let mut weights = vec![0; count * count];
    for (row, &one) in members.iter().enumerate() {
        for (column, &other) in members.iter().enumerate().skip(row + 1) {
            weights[row * count + column] = weight(one, other).unwrap_or(0);
        }
    }
    let mates = integer_blossom::max_weight_matching(&weights, count);
    let pair = |(index, mate): (usize, Option<usize>)| {
        let mate = mate.filter(|&mate| index < mate)?;
        Some((members[index], members[mate]))
    };
    mates.into_iter().enumerate().filter_map(pair).collect()
}

/// One weight for several criteria, the weightiest first. Each is a value, and the bits that hold
/// the most by which two matchings can differ in it, so that it never outweighs an earlier one.
pub(super) fn stacked(criteria: &[(i64, u32)]) -> i128 {
    let stack = |weight: i128, &(value, bits): &(i64, u32)| (weight << bits) + i128::from(value);
    criteria.iter().fold(0, stack)
}
