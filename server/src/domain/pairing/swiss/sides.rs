//! Which seat an entrant is due, and which they must not have.

use std::cmp::Ordering;

/// The most by which an entrant's two seats may differ in number, and the most of one in a row.
const LIMIT: i32 = 2;

/// The seats that an entrant has had. The first counts as 1, and the second as -1.
#[derive(Clone, Copy, Default)]
pub(super) struct Sides {
    sum: i32,
    /// The sum of the latest seats that were all alike.
    run: i32,
}

impl Sides {
    pub(super) fn add(&mut self, is_first: bool) {
        let seat = if is_first { 1 } else { -1 };
        self.sum += seat;
        self.run = seat + if self.run * seat > 0 { self.run } else { 0 };
    }

    /// Whether the first seat, and whether the second, would pass a limit.
    pub(super) fn barred(self) -> [bool; 2] {
        [1, -1].map(|seat| self.sum * seat >= LIMIT || self.run * seat >= LIMIT)
    }

    /// How many of the two pass a limit if this one is first, and how many if the other is.
    fn breaches_by_seat(self, other: Self) -> [i64; 2] {
        let (own, others) = (self.barred(), other.barred());
        [0, 1].map(|seat| i64::from(own[seat]) + i64::from(others[1 - seat]))
    }

    /// How many of the two must pass a limit if they meet.
    pub(super) fn breaches(self, other: Self) -> i64 {
        let [as_first, as_second] = self.breaches_by_seat(other);
        as_first.min(as_second)
    }

    /// 1 if both are due the same seat, and 2 if both also need it to draw level.
    pub(super) fn clash(self, other: Self) -> i64 {
        let lean = |sides: Self| if sides.sum == 0 { sides.run } else { sides.sum };
        i64::from(lean(self) * lean(other) > 0) + i64::from(self.sum * other.sum > 0)
    }

    /// Whether this entrant, the higher of the two, has the first seat. `None` if neither has
    /// played yet.
    pub(super) fn goes_first_against(self, lower: Self) -> Option<bool> {
        let [as_first, as_second] = self.breaches_by_seat(lower);
        let own = (as_first, self.sum, self.run);
        match own.cmp(&(as_second, lower.sum, lower.run)) {
            Ordering::Equal if self.run == 0 => None,
            // Between equal claims, the higher entrant has the seat that they are due.
            Ordering::Equal => Some((self.sum, self.run) < (0, 0)),
            order => Some(order.is_lt()),
        }
    }
}
