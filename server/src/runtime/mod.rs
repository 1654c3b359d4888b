//! What every running hall has: rooms and their letters, sockets, limits and the compute pool.

pub mod alone;
pub mod cluster;
pub mod compute;
pub mod hall;
pub mod orders;
pub mod presence;
pub mod rooms;
pub mod socket;
mod supervisor;
pub mod throttle;
pub mod turns;
