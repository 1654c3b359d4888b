//! The engine through its public interface.

mod vectors;

mod draughts;

mod junqi;
mod junqi_secrecy;

mod morris;

mod xiangqi;
