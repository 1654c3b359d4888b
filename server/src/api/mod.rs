//! The WebSocket and HTTP: decode a request, call a service or a room, and encode the answer.

pub mod http;
pub mod session;
