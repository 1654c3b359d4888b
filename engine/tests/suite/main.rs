//! The engine through its public interface.

mod vectors;

mod draughts;

mod junqi;

mod morris;

mod xiangqi;
