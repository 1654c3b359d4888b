//! A file of which nothing is known, grown from an engine's `position` command.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boardhall_fuzz::check_file(bytes, None));
