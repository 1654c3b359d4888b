//! One node sends each push, and knows what pages on the others show.

use crate::Cluster;
use crate::support::push::{HANG, PushService};
use crate::support::{Duel, json};

#[test]
fn a_push_is_sent_once_to_a_player_who_looks_away_and_outlives_its_node() {
    let service = PushService::start();
    let Some(mut cluster) = Cluster::<2>::start(&service.flags()) else {
        return;
    };
    let [one, two] = &mut cluster.nodes;
    let mut duel = Duel::between(
        [one.guest("Ola"), two.guest("Wei")],
        json!({"game": "morris"}),
    );
    let key = duel.seats[0].welcome["push_key"].clone();
    assert_eq!(key, duel.seats[1].welcome["push_key"]);
    duel.seats[1].ok(service.subscription("phone"));
    duel.play(&["a1"]);
    duel.seats[1].ok(json!({"type": "look", "hidden": true}));
    duel.play(&["b2", "d1"]);
    service.expect("phone", "turn", &duel.id);

    service.will_answer("phone", &[HANG]);
    duel.act(0, json!({"type": "resign"}));
    service.expect("phone", "result", &duel.id);
    one.kill();
    let again = service.next("phone");
    again.claims(key.as_str().unwrap());
    assert_eq!(again.payload()["kind"], "result");

    let get = |path| two.get(path, Some(duel.seats[0].token()));
    assert_eq!(get("/api/players/Wei").ok()["against_you"]["wins"], 1);
    assert_eq!(get("/api/lobbies/main/matches").status, 200);
}
