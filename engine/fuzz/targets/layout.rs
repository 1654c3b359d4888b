//! A secret arrangement, offered to every variant that has a set-up.
#![no_main]

use boardhall_engine::{Game, Variant, Viewer};
use boardhall_fuzz::check_refusal;

libfuzzer_sys::fuzz_target!(|text: &str| {
    for variant in Variant::all() {
        let Some(setup) = variant.game().setup else {
            continue;
        };
        let start = |layout| setup.position([Some(layout); 2], Viewer::Referee);
        match setup.check(text) {
            Ok(layout) => {
                assert_eq!(setup.check(&layout).as_ref(), Ok(&layout));
                assert_eq!(start(text), start(&layout));
                Game::new(variant, Some(&start(text).unwrap())).unwrap();
            }
            Err(refusal) => {
                check_refusal(&refusal);
                assert!(start(text).is_err());
            }
        }
    }
});
