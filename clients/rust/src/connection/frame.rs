//! Reading a frame, and learning as much as possible from one that cannot be read.

use boardhall_protocol::Message;
use serde_json::Value;

pub struct Unreadable {
    pub cause: String,
    /// Its `type`, if it has one.
    pub kind: Option<String>,
    /// The request that it answers.
    pub re: Option<i64>,
    /// The match whose state it is.
    pub match_id: Option<String>,
}

pub fn read(frame: &[u8]) -> Result<Message, Unreadable> {
    serde_json::from_slice(frame).map_err(|fault| {
        let fields: Value = serde_json::from_slice(frame).unwrap_or_default();
        let text = |name: &str| fields[name].as_str().map(str::to_owned);
        let (kind, fault) = (text("type"), fault.to_string());
        let what = kind
            .as_deref()
            .map_or("a frame".into(), |kind| format!("a `{kind}` message"));
        Unreadable {
            cause: format!("cannot read {what} from the server: {fault:.200}"),
            re: fields["re"].as_i64(),
            match_id: text("match").filter(|_| fields["type"] == "state"),
            kind,
        }
    })
}
