//! The engine through its public interface.

mod vectors;

mod analysis;

mod bot;

mod coach;

mod draughts;

mod hints;

mod junqi;
mod junqi_bot;
mod junqi_secrecy;

mod learning;

mod morris;
mod morris_endings;

mod record;
mod record_archives;
mod record_formats;
mod record_notes;
mod record_readings;
mod record_trees;

mod open_bots;

mod xiangqi;
