//! A frame of the protocol, in either direction.
#![no_main]

use boardhall_protocol::{ErrorCode, Message, Request};

libfuzzer_sys::fuzz_target!(|frame: &str| {
    match Request::from_frame(frame) {
        (id, Ok(request)) => {
            let again = Request::from_frame(&request.to_frame(id.as_ref()));
            assert_eq!(again, (id, Ok(request)));
        }
        (_, Err(error)) => {
            assert_eq!(error.code, ErrorCode::BadMessage);
            assert!((1..=300).contains(&error.message.len()));
        }
    }
    if let Ok(message) = serde_json::from_str::<Message>(frame) {
        serde_json::to_string(&message).expect("what was read can be written");
    }
});
