//! Results as files write them. The first figure belongs to the side that moves first.

use std::cmp::Ordering;

use super::Ending;
use crate::Seat;
use crate::typed_text::tidy;

/// The reason of an ending of which a file gives only the score.
pub(super) const RECORDED: &str = "recorded";
pub(super) const ABORTED: &str = "aborted";
const DOUBLE_FORFEIT: &str = "double_forfeit";

pub(super) fn read(text: &str) -> Option<Ending> {
    // Every word of a file is asked, and most are moves.
    if matches!(text.as_bytes(), [b'3'..=b'9' | b'A'..=b'z', ..]) {
        return None;
    }
    let score = tidy(text)
        .replace(' ', "")
        .replace('⁄', "/")
        .replace(':', "-");
    let winner = match score.as_str() {
        "1-0" | "2-0" => Some(Seat::First),
        "0-1" | "0-2" => Some(Seat::Second),
        "1/2-1/2" | "0.5-0.5" | "1-1" => None,
        "0-0" => return Some(Ending::new(None, DOUBLE_FORFEIT)),
        _ => return in_chinese(&score),
    };
    Some(Ending::new(winner, RECORDED))
}

/// A side and its fate, such as 红胜, 黑方胜 or 紅先負, or else a draw.
fn in_chinese(text: &str) -> Option<Ending> {
    let mut symbols = text.chars();
    let side = match symbols.next()? {
        '红' | '紅' => Seat::First,
        '黑' => Seat::Second,
        '和' if matches!(symbols.as_str(), "棋" | "局") => {
            return Some(Ending::new(None, RECORDED));
        }
        _ => return None,
    };
    let winner = match symbols.as_str().trim_start_matches(['方', '先']) {
        "胜" | "勝" => Some(side),
        "负" | "負" => Some(side.other()),
        "和" => None,
        _ => return None,
    };
    Some(Ending::new(winner, RECORDED))
}

/// A `Result` tag may also hold points by another count, such as Delft's out of ten.
pub(super) fn of_tag(text: &str) -> Option<Ending> {
    read(text).or_else(|| {
        let text = tidy(text);
        let (first, second) = text.split_once(['-', ':'])?;
        let [first, second] = [first, second].map(|points| points.trim().parse::<u8>().ok());
        let winner = match first?.cmp(&second?) {
            Ordering::Greater => Some(Seat::First),
            Ordering::Less => Some(Seat::Second),
            Ordering::Equal => None,
        };
        Some(Ending::new(winner, RECORDED))
    })
}

/// On the 10x10 board a win is worth two points.
pub(super) fn write(ending: Option<&Ending>, two_points: bool) -> &'static str {
    let Some(ending) = ending else { return "*" };
    let scores = match (ending.winner, ending.reason.as_str()) {
        (Some(Seat::First), _) => ["1-0", "2-0"],
        (Some(Seat::Second), _) => ["0-1", "0-2"],
        (None, ABORTED) => ["*"; 2],
        (None, DOUBLE_FORFEIT) => ["0-0"; 2],
        (None, _) => ["1/2-1/2", "1-1"],
    };
    scores[usize::from(two_points)]
}
