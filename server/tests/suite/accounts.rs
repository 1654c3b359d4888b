//! Accounts, their tokens, bots and data.

use crate::common::*;

const SIGNED_OUT: &str = "unauthorized/signed_out";
const REVOKED: &str = "unauthorized/unknown_token";

pub fn login(name: &str, password: &str) -> Value {
    json!({"login": {"name": name, "password": password}})
}

#[test]
fn a_guest_becomes_an_account_and_keeps_their_matches() {
    let server = Server::start(&[]);
    let Duel {
        id,
        seats: [mut guest, mut wei],
        ..
    } = under_way(&server, json!({}));
    let register = |name: &str, password: &str| json!({"type": "register", "name": name, "password": password});
    guest.refused(
        register("Aleksandra", "short"),
        "bad_message/short_password",
    );
    guest.refused(register("WEI", PASSWORD), "bad_message/name_taken");
    assert_eq!(
        guest.ok(json!({"type": "account"}))["account"]["registered"],
        false
    );
    assert_eq!(
        guest.ok(register("Aleksandra", PASSWORD))["account"]["registered"],
        true
    );
    wei.wait_state(&id, |state| {
        state["players"]["first"]["name"] == "Aleksandra"
    });
    guest.refused(
        register("Again", "another one"),
        "forbidden/already_registered",
    );

    for (name, password) in [
        ("Aleksandra", "wrong one"),
        ("Wei", ""),
        ("Nobody", PASSWORD),
    ] {
        assert_eq!(
            knock(&server, login(name, password)),
            "unauthorized/wrong_login"
        );
    }
    let phone = server.hello(login("aleksandra", PASSWORD));
    assert_eq!(
        (phone.id(), &phone.state(&id)["you"]),
        (guest.id(), &json!("first"))
    );
    assert_ne!(phone.token(), guest.token());
    assert_eq!(server.guest("Ola").name(), "Ola");
}

#[test]
fn signing_out_ends_one_token_or_all() {
    let server = Server::start(&[]);
    let mut laptop = account(&server, "Ola");
    let [mut phone, mut tablet] = [(); 2].map(|()| server.hello(login("Ola", PASSWORD)));
    let mut tab = server.resume(&laptop);
    laptop.ok(json!({"type": "sign_out"}));
    assert_eq!(dismissal(&mut tab), SIGNED_OUT);
    tablet.settle();
    phone.ok(json!({"type": "sign_out", "everywhere": true}));
    for device in [&mut laptop, &mut phone, &mut tablet] {
        assert_eq!(dismissal(device), SIGNED_OUT);
        assert_eq!(knock(&server, json!({"token": device.token()})), REVOKED);
        assert_eq!(server.get("/api/games", Some(device.token())).status, 401);
    }
}

#[test]
fn changing_the_password_signs_the_other_devices_out() {
    let server = Server::start(&[]);
    let mut laptop = account(&server, "Ola");
    let mut thief = server.hello(login("Ola", PASSWORD));
    let change = |old: &str| json!({"type": "change_password", "password": old, "new_password": "battery staple"});
    laptop.refused(change("wrong one"), "unauthorized/wrong_password");
    laptop.ok(change(PASSWORD));
    assert_eq!(dismissal(&mut thief), SIGNED_OUT);
    laptop.settle();
    assert_eq!(
        knock(&server, login("Ola", PASSWORD)),
        "unauthorized/wrong_login"
    );
    assert_eq!(knock(&server, login("Ola", "battery staple")), "welcome");
}

#[test]
fn a_bot_token_plays_under_a_label_until_it_is_revoked() {
    let server = Server::start(&[]);
    let (mut owner, mut wei) = (account(&server, "Ola"), server.guest("Wei"));
    let make = json!({"type": "create_bot_token", "name": "Deep"});
    wei.refused(make.clone(), "forbidden/account_needed");
    let mut bot = server.hello(json!({"token": owner.ok(make.clone())["token"]}));
    for request in [
        make.clone(),
        json!({"type": "rename", "name": "Human"}),
        json!({"type": "delete_account"}),
    ] {
        bot.refused(request, "forbidden/bot_token");
    }
    let revoke = json!({"type": "revoke_bot_token", "player": "Deep"});
    wei.refused(revoke.clone(), "forbidden");
    let mut duel = Duel::between([bot, wei], morris(json!({})));
    assert_eq!(duel.state(1)["players"]["first"]["bot"], true);

    let renewed = owner.ok(make)["token"].clone();
    assert_eq!(dismissal(&mut duel.seats[0]), SIGNED_OUT);
    let mut bot = server.hello(json!({"token": renewed}));
    assert_eq!(bot.state(&duel.id)["you"], "first");
    assert_eq!(
        column(
            &owner.ok(json!({"type": "account"}))["account"]["bots"],
            "/name"
        ),
        ["Deep"]
    );
    owner.ok(revoke);
    assert_eq!(dismissal(&mut bot), SIGNED_OUT);
    assert_eq!(knock(&server, json!({"token": renewed})), REVOKED);
}

#[test]
fn the_bot_label_is_for_good() {
    let server = Server::start(&[]);
    let bot = server.hello(json!({"name": "Tiny", "bot": true}));
    let again = server.hello(json!({"token": bot.token(), "bot": false}));
    assert_eq!(again.welcome["player"]["bot"], true);
    assert_eq!(
        server.get("/api/players/tiny", None).ok()["player"]["bot"],
        true
    );
}

#[test]
fn a_persons_account_never_gets_the_bot_label() {
    let server = Server::start(&[]);
    let ola = account(&server, "Ola");
    let login = json!({"name": "Ola", "password": PASSWORD});
    for hello in [
        json!({"token": ola.token(), "bot": true}),
        json!({"login": login, "bot": true}),
    ] {
        assert_eq!(knock(&server, hello), "forbidden/bot_as_person");
    }
    assert_ne!(server.resume(&ola).welcome["player"]["bot"], true);
}

#[test]
fn an_export_holds_all_of_the_callers_data_and_no_secret() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut duel = Duel::between(
        [account(&server, "Ola"), server.guest("Wei")],
        morris(json!({})),
    );
    duel.act(0, json!({"type": "chat", "text": "mine"}));
    duel.act(1, json!({"type": "chat", "text": "theirs"}));
    let mut ids = vec![duel.id.clone()];
    ids.extend((0..60).map(|_| create(&mut duel.seats[0], json!({})).0));
    ids.reverse();
    let reply = server.get("/api/account/export", Some(duel.seats[0].token()));
    let export = reply.ok();
    assert_eq!(export["account"]["player"]["name"], "Ola");
    assert_eq!(column(&export["matches"], "/match"), ids);
    assert_eq!(column(&export["chat"], "/text"), ["mine"]);
    assert!(!reply.text.contains("argon2") && !reply.text.contains(duel.seats[0].token()));
    assert_eq!(server.get("/api/account/export", None).status, 401);
}

#[test]
fn deleting_an_account_erases_it_and_leaves_opponents_their_matches() {
    let server = Server::start(&[]);
    let players = [account(&server, "Aleksandra"), server.guest("Wei")];
    let mut duel = Duel::between(players, morris(json!({"rated": true})));
    duel.play(&["a1", "b2"]);
    duel.act(0, json!({"type": "chat", "text": "my address"}));
    let [ola, wei] = &mut duel.seats;
    let mut bot = server.hello(
        json!({"token": ola.ok(json!({"type": "create_bot_token", "name": "Deep"}))["token"]}),
    );
    ola.refused(
        json!({"type": "delete_account"}),
        "unauthorized/wrong_password",
    );
    ola.ok(json!({"type": "delete_account", "password": PASSWORD}));
    assert_eq!([dismissal(ola), dismissal(&mut bot)], [SIGNED_OUT; 2]);
    let end = wei.wait_state(&duel.id, |state| {
        state["players"]["first"]["name"] != "Aleksandra"
    });
    assert_eq!(end["result"], won("second", "resigned"));

    assert_eq!(
        knock(&server, login("Aleksandra", PASSWORD)),
        "unauthorized/wrong_login"
    );
    for name in ["Aleksandra", ola.id(), "Deep"] {
        assert_eq!(
            server.get(&format!("/api/players/{name}"), None).status,
            404
        );
    }
    let left = server
        .hello(json!({"token": wei.token(), "matches": [duel.id]}))
        .frames
        .concat()
        + &record(&server, &duel.id, None).text
        + &server.get("/api/leaderboard?game=morris", None).text;
    assert!(left.contains("b2") && !left.contains("Aleksandra") && !left.contains("my address"));
    assert_eq!(server.guest("Aleksandra").name(), "Aleksandra");
}

#[test]
fn no_name_can_pass_for_an_id() {
    let server = Server::start(&[]);
    let (mut ola, mut squatter) = (server.guest("Ola"), server.guest("Squatter"));
    for name in [ola.id().to_uppercase(), format!("\u{200b}{}", ola.id())] {
        squatter.refused(json!({"type": "rename", "name": name}), "bad_message");
    }
    ola.ok(json!({"type": "delete_account"}));
}
