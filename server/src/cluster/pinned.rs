//! Pins how the notes are written, so that none changes unless `MESSAGE_VERSION` does.

use std::collections::BTreeSet;

use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use super::bus::packet;
use super::note::{MESSAGE_VERSION, Note};
use crate::base::digest::digest;
use crate::base::ids::{PlaceId, RoomId};
use crate::domain::matches::{Command, Offer, Pace};
use crate::domain::pushes::Attention;
use crate::domain::tournaments;
use crate::runtime::orders::{LobbyOrder, MatchOrder, Order, TournamentOrder};
use crate::runtime::presence::Addressee;
use crate::runtime::socket::Signal;

/// A note or an order on each line, with every case among them.
const SAMPLES: &str = include_str!("pinned.jsonl");
/// The samples' digest under each version. A line is added for a new one, and never changed.
const VERSIONS: &[(i32, &str)] = &[(2, "f6916ea1a0f7aa90")];

fn written_again<T: DeserializeOwned + serde::Serialize>(line: &str) -> Option<Value> {
    serde_json::to_value(serde_json::from_str::<T>(line).ok()?).ok()
}

/// Serde lists an enum's cases when it refuses another.
fn cases<T: DeserializeOwned>() -> Vec<String> {
    let refusal = serde_json::from_value::<T>(json!("?"))
        .err()
        .unwrap()
        .to_string();
    let names = Vec::from_iter(refusal.split('`').skip(3).step_by(2).map(str::to_owned));
    assert!(names.len() > 1, "{refusal}");
    names
}

#[test]
fn every_case_is_written_as_its_sample() {
    for line in SAMPLES.lines() {
        let again = written_again::<Note>(line).or_else(|| written_again::<Order>(line));
        assert_eq!(again, line.parse().ok(), "mend pinned.jsonl: {line}");
    }
    let words: BTreeSet<_> = SAMPLES.split('"').collect();
    let all = [
        cases::<Note>,
        cases::<Order>,
        cases::<MatchOrder>,
        cases::<LobbyOrder>,
        cases::<Command>,
        cases::<TournamentOrder>,
        cases::<tournaments::Command>,
        cases::<Offer>,
        cases::<Signal>,
        cases::<Addressee>,
        cases::<RoomId>,
        cases::<PlaceId>,
        cases::<Pace>,
        cases::<Attention>,
    ];
    for case in all.iter().flat_map(|cases| cases()) {
        assert!(
            words.contains(&*case),
            "add a sample of {case} to pinned.jsonl"
        );
    }
}

#[test]
fn the_samples_are_those_of_this_version() {
    let framing = hex::encode(packet(1, 2, b"3"));
    let digest = digest(&SAMPLES.lines().chain([&*framing]).collect::<String>());
    assert_eq!(
        VERSIONS.last(),
        Some(&(MESSAGE_VERSION, &digest[..16])),
        "the messages have changed: raise MESSAGE_VERSION, and add it to VERSIONS"
    );
    assert!(VERSIONS.is_sorted_by(|earlier, later| earlier.0 < later.0));
}
