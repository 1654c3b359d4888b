//! A xiangqi file.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| boardhall_fuzz::check_file(bytes, Some("xiangqi")));
