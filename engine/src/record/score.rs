//! Results as files write them. The first figure belongs to the side that moves first.

use super::Ending;
use crate::Seat;
use crate::typed_text::tidy;

/// The reason of an ending of which a file gives only the score.
pub(super) const RECORDED: &str = "recorded";
pub(super) const ABORTED: &str = "aborted";
const DOUBLE_FORFEIT: &str = "double_forfeit";

pub(super) fn read(text: &str) -> Option<Ending> {
    let score = tidy(text)
        .replace(' ', "")
        .replace('⁄', "/")
        .replace(':', "-");
    let winner = match score.as_str() {
        "1-0" | "2-0" | "红胜" | "紅勝" | "红先胜" | "紅先勝" => Some(Seat::First),
        "0-1" | "0-2" | "黑胜" | "黑勝" | "红先负" | "紅先負" => Some(Seat::Second),
        "1/2-1/2" | "0.5-0.5" | "1-1" | "和棋" | "红先和" | "紅先和" => None,
        "0-0" => return Some(Ending::new(None, DOUBLE_FORFEIT)),
        _ => return None,
    };
    Some(Ending::new(winner, RECORDED))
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
