//! A CBR record, alone and in a library. The input is its version, its position and its moves.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some((&version, game)) = bytes.split_first() else {
        return;
    };
    let mut record = [&b"CCBridge Record\0\0\0\0"[..], &[version]].concat();
    record.resize(if version == 1 { 1856 } else { 2112 }, 0);
    record.extend(game);
    boardhall_fuzz::check_file(&record, None);
    if version > 2 {
        let mut library = [&b"CCBridgeLibrary\0"[..], game].concat();
        library.resize(66_624, 0);
        boardhall_fuzz::check_file(&[&library[..], game, &record].concat(), None);
    }
});
