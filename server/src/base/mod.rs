//! What every layer needs: ids, errors, text, time and settings.

pub mod count;
pub mod digest;
pub mod errors;
pub mod ids;
pub mod limits;
pub mod metrics;
pub mod secrets;
pub mod settings;
pub mod spool;
pub mod text;
pub mod time;
pub mod web_push;
