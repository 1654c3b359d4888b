//! The addresses and names that people paste into `--url` and `--lobby`.

use serde_json::Value;

use crate::support::*;

const KEEPER: &str = r#"read -r state; printf '%s' "$state" >state.json; echo '{"resign": true}'"#;

fn lobby_played_in(home: &Home, flags: &str) -> Value {
    home.write("keep.sh", KEEPER);
    home.run(&format!(
        "bot 'exec:sh keep.sh' --game morris --house 1 {flags}"
    ))
    .well();
    let state = std::fs::read(home.path().join("state.json")).unwrap();
    serde_json::from_slice::<Value>(&state).unwrap()["options"]["lobby"].take()
}

#[test]
fn a_lobby_is_named_by_the_address_or_by_its_name_id_or_link() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let (id, url) = (hall.create_lobby("Chess Club", None), &hall.url);
    for flags in [
        format!("--url {url}/l/{id}"),
        format!("--url {url} --lobby 'chess club'"),
        format!("--url {url}/l/main --lobby {id}"),
        format!("--url {url} --lobby {url}/l/{id}/"),
    ] {
        assert_eq!(lobby_played_in(&home, &flags), id, "{flags}");
    }
    assert!(lobby_played_in(&home, &format!("--url {url}/host#secret")).is_null());

    let created = home.run(&format!(
        "tournament create Cup --game morris --url {url}/l/{id}"
    ));
    assert!(created.well().output.starts_with(&format!("{url}/t/")));
    home.run(&format!(
        "arena --game morris random house:3 --games 1 --url {url}/l/{id}"
    ))
    .well();
    assert_eq!(home.records(1)[0]["options"]["lobby"], id);
}

#[test]
fn a_locked_lobby_takes_its_password_and_its_members_meet_there() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let url = format!(
        "--url {}/l/{}",
        hall.url,
        hall.create_lobby("Club", Some("sesame"))
    );
    let bot = format!("bot random --game morris --matches 1 {url}");
    home.run(&bot).badly("a password in --lobby-password");
    let bot = home.start(&format!("{bot} --lobby-password sesame"), "");
    let play = format!("play --game morris --seek --lobby-password sesame {url}");
    home.start(&play, "resign\n").end().well();
    bot.end().well();
}
