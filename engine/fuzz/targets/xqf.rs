//! An XQF file. The input is the header's start and then the moves, without the room between.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let (header, moves) = bytes.split_at(bytes.len().min(50));
    let mut file = [&b"XQ"[..], header].concat();
    file.extend(moves.iter().cycle().take(1024 - file.len()));
    boardhall_fuzz::check_file(&[&file[..], moves].concat(), None);
});
