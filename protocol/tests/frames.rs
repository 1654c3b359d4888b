//! Frames as clients of other releases and languages write them.

use boardhall_protocol::{ErrorCode, Message, Request, RequestId, SeatChoice, Status, schema};

fn refusal(frame: &str) -> String {
    let error = Request::from_frame(frame).1.unwrap_err();
    assert_eq!(error.code, ErrorCode::BadMessage);
    error.message
}

#[test]
fn a_request_survives_its_own_frame() {
    let frame = r#"{"type":"move","match":"m","move":"d2","step":3,"id":"a"}"#;
    let (id, request) = Request::from_frame(frame);
    assert_eq!(request.unwrap().to_frame(id.as_ref()), frame);
}

#[test]
fn a_move_reads_the_same_with_a_space_before_it() {
    // The space takes it past the short way for plain moves.
    for fields in [
        r#""type":"move","match":"m","move":"d2""#,
        r#""id":7,"step":null,"move":"d\u0032","match":"m","type":"move""#,
        r#""type":"move","match":"m","move":"d2","step":3,"id":null"#,
        r#""type":"move","match":"m","move":"d2","step":-1,"id":"a""#,
        r#""type":"move","match":"m","move":"d2","id":1.5"#,
        r#""type":"move","match":"m","move":"d2","move":"a1""#,
        r#""type":"move","match":"m","move":"d2","steps":1"#,
        r#""type":"resign","match":"m","move":"d2""#,
    ] {
        let [plain, spaced] =
            ["", " "].map(|lead| Request::from_frame(&format!("{lead}{{{fields}}}")));
        assert_eq!(plain, spaced, "{fields}");
    }
    assert!(refusal(r#"["move",null,"m","d2",3]"#).contains("JSON object"));
}

#[test]
fn a_refusal_names_the_field_and_keeps_the_id() {
    let frame = r#"{"type":"hello","protocol":1,"pasword":"x","id":7}"#;
    assert_eq!(Request::from_frame(frame).0, Some(RequestId::Number(7)));
    assert!(refusal(frame).contains("pasword"));
    let negative = r#"{"type":"create","game":"morris","clock":{"initial_ms":-1}}"#;
    assert!(refusal(negative).contains("clock.initial_ms"));
    assert!(refusal(r#"{"type":"move","match":"m"}"#).contains("`move`"));
    assert!(refusal(r#"{"type":"dance"}"#).contains("dance"));
    assert!(refusal("[1]").contains("JSON object"));
}

#[test]
fn messages_from_a_later_release_still_read() {
    let read = |frame| serde_json::from_str::<Message>(frame).unwrap();
    assert_eq!(read(r#"{"type":"fireworks","colour":1}"#), Message::Unknown);
    let Message::Ok(answer) = read(r#"{"type":"ok","status":"adjourned","novel":1}"#) else {
        panic!("not an ok");
    };
    assert_eq!(answer.status, Some(Status::Unknown));
}

#[test]
fn parts_that_requests_share_are_lenient_only_in_messages() {
    let create = |fields| format!(r#"{{"type":"create","game":"morris",{fields}}}"#);
    let (clock, opponent, seat) = (
        r#""clock":{"per_move_ms":5,"delay_ms":1}"#,
        r#""opponent":{"house":1,"team":"x"}"#,
        r#""seat":"loser""#,
    );
    assert!(refusal(&create(clock)).starts_with("`clock.delay_ms`: unknown field"));
    assert!(refusal(&create(opponent)).starts_with("`opponent.team`: unknown field"));
    assert!(refusal(&create(seat)).starts_with("`seat`: unknown variant `loser`"));
    for kind in ["seek", "unseek"] {
        assert!(refusal(&create(clock).replace("create", kind)).contains("delay_ms"));
    }
    let rest = r#""game":"morris","variant":"classic","rated":false,"spectators":true"#;
    let frame = format!(r#"{{"type":"ok","options":{{{clock},{opponent},{seat},{rest}}}}}"#);
    let Message::Ok(answer) = serde_json::from_str(&frame).unwrap() else {
        panic!("not an ok");
    };
    let options = answer.options.unwrap();
    assert_eq!(options.clock.unwrap().per_move_ms, Some(5));
    assert_eq!(options.opponent.unwrap().house, Some(1));
    assert_eq!(options.seat, SeatChoice::Unknown);
}

#[test]
fn only_requests_and_queries_are_closed_in_the_schema() {
    for (name, definition) in schema()["definitions"].as_object().unwrap() {
        let is_asked = name.ends_with("Request")
            || name.ends_with("Query")
            || [
                "Login",
                "PushKeys",
                "GameTree",
                "TreeLine",
                "NewStudy",
                "PuzzleTry",
            ]
            .contains(&&**name);
        let is_closed = definition["additionalProperties"] == false;
        assert!(
            definition["properties"].is_null() || is_closed == is_asked,
            "{name}"
        );
    }
}

#[test]
fn the_published_schema_is_the_generated_one() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/schema.json");
    let generated = format!("{:#}\n", schema());
    if std::env::var_os("UPDATE_SCHEMA").is_some() {
        std::fs::write(path, &generated).unwrap();
    }
    let published = std::fs::read_to_string(path).unwrap();
    assert!(published == generated, "run this test with UPDATE_SCHEMA=1");
}
