//! The options that make a match fair between unequal players, or keep it brisk.

use boardhall_engine::{Seat, Variant};
use boardhall_protocol::request::Create;

use super::Pace;
use super::options::{DAY_MS, SHORTEST_CLOCK_MS};
use crate::base::errors::{self, Outcome};

#[derive(Clone, Default, Debug, PartialEq)]
pub struct Terms {
    /// The creator's seat and clock, if that is not the match's own.
    pub creators_pace: Option<(Seat, Pace)>,
    /// In milliseconds, on top of a clock for the whole game.
    pub move_limit: Option<u64>,
    /// The first seat gives it.
    pub handicap: Option<String>,
}

impl Terms {
    /// The creator is taken to sit first, until the seats are dealt.
    pub fn from_wire(request: &Create, variant: Variant, pace: Pace) -> Outcome<Self> {
        let own = request.creator_clock.as_ref();
        let own = own.map(|clock| Pace::from_wire(Some(clock))).transpose()?;
        let kind = |pace: Pace| (std::mem::discriminant(&pace), pace.is_live());
        if own.is_some_and(|own| kind(own) != kind(pace)) {
            return Err(errors::bad_clock(
                "`creator_clock` needs a `clock` of the same kind",
            ));
        }
        if let Some(limit) = request.move_limit_ms {
            if !matches!(pace, Pace::Increment { .. }) {
                return Err(errors::bad_clock(
                    "`move_limit_ms` needs a `clock` with `initial_ms`",
                ));
            }
            if !(SHORTEST_CLOCK_MS..=DAY_MS).contains(&limit) {
                let range = format!("`move_limit_ms` must be from {SHORTEST_CLOCK_MS} to {DAY_MS}");
                return Err(errors::bad_clock(&range));
            }
        }
        let handicap = request.handicap.as_deref();
        let handicap = handicap
            .map(|typed| find_handicap(variant, typed))
            .transpose()?;
        if handicap.is_some() && request.position.is_some() {
            return Err(errors::bad_field("handicap", "cannot go with `position`"));
        }
        Ok(Self {
            creators_pace: own.filter(|&own| own != pace).map(|own| (Seat::First, own)),
            move_limit: request.move_limit_ms,
            handicap: handicap.map(|(name, _)| name.to_owned()),
        })
    }

    /// The start that the handicap makes.
    pub fn position(&self, variant: Variant) -> Option<&'static str> {
        Some(find_handicap(variant, self.handicap.as_deref()?).ok()?.1)
    }
}

fn find_handicap(variant: Variant, typed: &str) -> Outcome<(&'static str, &'static str)> {
    let known = variant.game().handicaps;
    let found = known
        .iter()
        .find(|(name, _)| name.eq_ignore_ascii_case(typed.trim()));
    found.copied().ok_or_else(|| {
        let defect = match Vec::from_iter(known.iter().map(|(name, _)| *name)).join(", ") {
            names if names.is_empty() => format!("is not for {}", variant.game().name),
            names => format!("must be one of {names}"),
        };
        errors::bad_field("handicap", &defect)
    })
}
