//! Boardhall's WebSocket and HTTP messages, and their JSON Schema.
//!
//! The crate knows no rules: positions and moves are text. Durations are milliseconds, and
//! dates are milliseconds since 1970. Every type may gain fields and cases, so make values
//! with [`build!`]:
//!
//! ```
//! use boardhall_protocol::{Request, build, request};
//!
//! let seek = Request::Seek(build!(request::Seek { game: "morris".into() }));
//! assert_eq!(seek.to_frame(None), r#"{"type":"seek","game":"morris"}"#);
//! ```

mod error;
mod file;
mod hall;
mod learning;
mod message;
mod push;
mod record;
pub mod request;
mod schema;
mod state;
mod study;
mod tournament;

pub use error::*;
pub use file::*;
pub use hall::*;
pub use learning::*;
pub use message::*;
pub use push::*;
pub use record::*;
pub use request::{Request, RequestId};
pub use schema::schema;
pub use state::*;
pub use study::*;
pub use tournament::*;

/// The protocol number that `hello` names.
pub const PROTOCOL: u32 = 1;

/// Makes a value from some of its fields, and leaves the rest at their defaults.
#[macro_export]
macro_rules! build {
    ($type:path { $($field:ident $(: $value:expr)?),* $(,)? }) => {{
        let mut built = <$type>::default();
        $(built.$field = $crate::build!(@value $field $(: $value)?);)*
        built
    }};
    (@value $field:ident) => { $field };
    (@value $field:ident : $value:expr) => { $value };
}

fn is_false(value: &bool) -> bool {
    !value
}
