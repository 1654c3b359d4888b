//! The rules of morris.
