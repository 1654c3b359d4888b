//! The one-time link that makes an admin.

use crate::process::{assert_mentions, failure, on_data, printed, success};
use crate::support::{Server, json};

fn new_secret(server: &Server) -> String {
    let mut command = on_data(server, &["host-link"]);
    command.env("BOARDHALL_PUBLIC_URL", "https://example.org/games");
    let line = printed(&success(&mut command));
    let link = line.split_once("https://example.org/games/host#");
    link.expect("a public link").1.trim().to_owned()
}

#[track_caller]
fn assert_spent(server: &Server, secret: &str) {
    let refusal = server.connect().hello(json!({"invite": secret}));
    assert_eq!(refusal["reason"], "bad_invite", "{refusal}");
}

#[test]
fn the_link_is_marked_and_works_once() {
    let server = Server::start(&["--private"]);
    let secret = server.host_secret();
    let link = server.url(&format!("/host#{secret}"));
    assert_mentions(&server.stdout(), &["For the host alone", &link]);
    // A messenger's preview fetches the page, and must use nothing up.
    assert_eq!(server.get("/host", None).status, 200);
    let mut admin = server.admin();
    assert_spent(&server, &secret);

    let invite = &admin.ok(json!({"type": "create_invite"}))["invite"];
    let friend = server.hello(json!({"invite": invite["secret"]}));
    assert_eq!(friend.welcome["admin"], false);
}

#[test]
fn each_start_prints_a_new_link_until_there_is_an_admin() {
    let mut server = Server::start(&["--private"]);
    let first = server.host_secret();
    server.restart();
    assert_ne!(server.host_secret(), first);
    assert_spent(&server, &first);
    let admin = server.admin();

    server.restart();
    assert_eq!(server.resume(&admin).welcome["admin"], true);
    server.terminate();
    let greeting = format!("Boardhall is open at {}\n", server.url("/"));
    assert_eq!(server.stdout(), greeting);
}

#[test]
fn a_host_who_is_locked_out_makes_a_new_link_while_the_hall_runs() {
    let server = Server::start(&["--private"]);
    server.admin();
    let (replaced, latest) = (new_secret(&server), new_secret(&server));
    assert_spent(&server, &replaced);
    let again = server.hello(json!({"invite": latest}));
    assert_eq!(again.welcome["admin"], true);
    assert_spent(&server, &latest);
}

#[test]
fn a_link_made_while_the_hall_is_stopped_promotes_a_player() {
    let mut server = Server::start(&[]);
    server.admin();
    let ola = server.guest("Ola");
    server.terminate();
    let secret = new_secret(&server);
    server.restart();
    let mut ola = server.resume(&ola);
    ola.refused(json!({"type": "overview"}), "forbidden");
    ola.ok(json!({"type": "redeem", "invite": secret}));
    ola.ok(json!({"type": "overview"}));
}

#[test]
fn the_command_makes_no_hall_in_a_wrong_folder() {
    let server = Server::unstarted(&[]);
    let message = failure(&mut on_data(&server, &["host-link"]));
    assert_mentions(&message, &["there is no hall in", "--data"]);
    assert!(!server.data().exists());
}
