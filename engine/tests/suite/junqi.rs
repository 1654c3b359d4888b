//! The rules of junqi.
