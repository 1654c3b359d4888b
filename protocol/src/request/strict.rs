//! Strict readers for the parts that requests share with messages.
//!
//! The parts themselves accept what they do not know, so that a client survives a later server.
//! In a request, that would let a misspelt field pass in silence.

use schemars::{JsonSchema, Schema, schema_for};
use serde::{Deserialize, Deserializer};
use serde_json::json;

use crate::{Opponent, SeatChoice, TimeControl};

#[derive(Deserialize)]
#[serde(
    remote = "TimeControl",
    deny_unknown_fields,
    expecting = "`initial_ms` with `increment_ms`, or `per_move_ms`, in an object"
)]
struct StrictClock {
    initial_ms: Option<u64>,
    increment_ms: Option<u64>,
    per_move_ms: Option<u64>,
}

#[derive(Deserialize)]
#[serde(remote = "Opponent", deny_unknown_fields)]
struct StrictOpponent {
    house: Option<u8>,
    player: Option<String>,
}

#[derive(Deserialize)]
#[serde(remote = "SeatChoice", rename_all = "snake_case")]
enum StrictSeat {
    Random,
    First,
    Second,
}

macro_rules! reader {
    ($name:ident, $part:ty, $strict:literal) => {
        pub fn $name<'de, D: Deserializer<'de>>(input: D) -> Result<Option<$part>, D::Error> {
            #[derive(Deserialize)]
            #[serde(transparent)]
            struct Present(#[serde(with = $strict)] $part);
            Ok(Option::deserialize(input)?.map(|Present(part)| part))
        }
    };
}
reader!(clock, TimeControl, "StrictClock");
reader!(opponent, Opponent, "StrictOpponent");
reader!(seat, SeatChoice, "StrictSeat");

/// Says the same in the schema of a request's field.
pub fn only_fields_of<Part: JsonSchema>(field: &mut Schema) {
    let part = schema_for!(Part).to_value();
    let fields = part["properties"].as_object().into_iter().flatten();
    let names: Vec<_> = fields.map(|(name, _)| name).collect();
    field.insert("propertyNames".into(), json!({"enum": names}));
}
