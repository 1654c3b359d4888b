//! A node dies, freezes or is stopped.

use std::time::Duration;

use fastrand::Rng;

use crate::support::{Duel, Signal, Value, eventually, json, text};
use crate::{Cluster, Turn, insist, next_move, wait_until_ready};

#[test]
fn a_dead_nodes_match_and_lobby_go_on_elsewhere() {
    let Some(mut cluster) = Cluster::<3>::start(&[]) else {
        return;
    };
    let mut first_in_lobby = cluster.nodes[0].guest("Early");
    first_in_lobby.ok(json!({"type": "enter", "lobby": "main"}));
    let mut seeker = cluster.nodes[1].guest("Seeker");
    seeker.ok(json!({"type": "enter", "lobby": "main"}));
    seeker.ok(json!({"type": "seek", "game": "morris"}));
    seeker.wait_for("lobby");
    let mut duel = cluster.duel([1, 2], "xiangqi");
    let mut spectator = cluster.nodes[2].hello(json!({"matches": [duel.id]}));

    let turn = Turn::begin(&mut duel);
    cluster.nodes[0].kill();
    turn.end(&mut duel, 2000);
    assert!(duel.seats[0].received("error").is_empty());
    spectator.wait_state(&duel.id, |state| state["ply"] == 3);
    assert_eq!(duel.play_random(&mut Rng::with_seed(1), 4).len(), 4);

    assert_eq!(seeker.wait_for("lobby")["people_count"], 1);
    insist(&mut spectator, json!({"type": "seek", "game": "morris"}));
    assert_eq!(seeker.wait_for("state")["status"], "playing");
}

#[test]
fn a_mover_whose_own_node_dies_does_not_lose_on_time() {
    let Some(mut cluster) = Cluster::<2>::start(&["--resume-timeout", "60s"]) else {
        return;
    };
    // The first seat's node opens the match, and so owns it.
    for owner in [0, 1] {
        let seats = [owner, 1 - owner].map(|node| cluster.nodes[node].guest("Ola"));
        let mut duel = Duel::between(
            seats,
            json!({"game": "morris", "clock": {"per_move_ms": 5000}}),
        );
        // The mover is on the second node.
        let mover = 1 - owner;
        duel.play_random(&mut Rng::with_seed(1), 2 + mover);
        std::thread::sleep(Duration::from_millis(2500));
        cluster.nodes[1].kill();
        let is_settled =
            |state: &Value| state["deadline"]["kind"] == "resume" || state["status"] == "finished";
        let held = duel.seats[1 - mover].wait_state(&duel.id, is_settled);
        assert_eq!(held["status"], "playing", "{held}");
        std::thread::sleep(Duration::from_secs(3));
        duel.seats[mover] = cluster.nodes[0].resume(&duel.seats[mover]);
        assert_eq!(duel.play_random(&mut Rng::with_seed(2), 1).len(), 1);
        cluster.nodes[1].restart();
    }
}

#[test]
fn many_rooms_are_taken_over_in_few_commits_and_the_urgent_ones_first() {
    let Some(mut cluster) = Cluster::<2>::start(&[]) else {
        return;
    };
    let mut absent = cluster.nodes[0].guest("Absent");
    for _ in 0..200 {
        absent.ok(json!({"type": "create", "game": "morris"}));
    }
    let urgent = [(); 4].map(|()| cluster.duel([1, 1], "morris"));
    cluster.nodes[0].kill();
    let fences = "FROM events JOIN matches ON key = match_key WHERE event LIKE 'excused %'";
    let ask = |what: &str, more: &str| {
        cluster
            .database
            .sql(&format!("SELECT {what} {fences} {more}"))
    };
    eventually("the takeover", || {
        (ask("COUNT(DISTINCT key)", "") == "204").then_some(())
    });
    assert!(
        ask("COUNT(DISTINCT events.xmin::text)", "")
            .parse::<u32>()
            .unwrap()
            < 100
    );
    // The urgent ones are among the 64 that are begun at once.
    let commit = "events.xmin::text::bigint";
    for duel in urgent {
        let own = ask(
            &format!("MIN({commit})"),
            &format!("AND id = '{}'", duel.id),
        );
        let earlier = ask("COUNT(DISTINCT key)", &format!("AND {commit} < {own}"));
        assert!(earlier.parse::<u32>().unwrap() < 64, "{earlier}");
    }
}

#[test]
fn a_frozen_node_wakes_to_write_and_show_nothing() {
    let Some(cluster) = Cluster::<2>::start(&[]) else {
        return;
    };
    let (frozen, mut duel) = (&cluster.nodes[0], cluster.duel([1, 1], "morris"));
    let mut old_tab = frozen.resume(&duel.seats[0]);
    let mut rival_move = next_move(&duel);
    rival_move["move"] = duel.state(0)["legal"][1].clone();
    let turn = Turn::begin(&mut duel);
    frozen.signal(Signal::STOP);
    let earlier_frames = old_tab.frames.len();
    old_tab.begin(rival_move);
    old_tab.begin(json!({"type": "sync", "match": duel.id}));
    turn.end(&mut duel, 2000);

    frozen.signal(Signal::CONT);
    old_tab.wait_closed();
    for frame in &old_tab.frames[earlier_frames..] {
        assert!(frame.contains(r#""code":"unavailable""#), "{frame}");
    }
    wait_until_ready(frozen);
    let history = frozen.resume(&duel.seats[0]).sync(&duel.id)["history"].clone();
    assert_eq!(history.as_array().unwrap().len(), 3);
    assert_eq!(history[2]["move"], duel.state(1)["last"]["move"]);
}

/// The fence holds even for an owner that still trusts its lease.
#[test]
fn an_owner_that_was_declared_dead_unawares_cannot_write() {
    let Some(cluster) = Cluster::<1>::start(&[]) else {
        return;
    };
    let mut duel = cluster.duel([0, 0], "morris");
    cluster.database.sql(
        "INSERT INTO nodes VALUES (1, 9e15, 0, 0); UPDATE owners SET node = 1;
         INSERT INTO events SELECT match_key, MAX(rev) + 1, MAX(at), 'excused 0' FROM events GROUP BY 1",
    );
    let request = next_move(&duel);
    duel.seats[0].refused(request, "unavailable");
    assert_eq!(
        cluster
            .database
            .sql("SELECT COUNT(*) FROM events WHERE event LIKE 'moved %'"),
        "2"
    );
}

#[test]
fn a_rolling_restart_interrupts_nobody_on_the_other_nodes() {
    let Some(mut cluster) = Cluster::<2>::start(&[]) else {
        return;
    };
    let (mut duel, mut random) = (cluster.duel([1, 1], "xiangqi"), Rng::with_seed(4));
    for stopping in [0, 1] {
        duel.reconnect(&cluster.nodes[1 - stopping]);
        cluster.nodes[stopping].signal(Signal::TERM);
        // Any answer but `ok` fails the test.
        assert_eq!(duel.play_random(&mut random, 20).len(), 20);
        assert!(cluster.nodes[stopping].wait_for_exit().success());
        assert!(!cluster.nodes[1 - stopping].logs().contains("has died"));
        cluster.nodes[stopping].restart();
    }
}

#[test]
fn a_deadline_fires_though_nobody_is_there_and_its_node_has_died() {
    let Some(mut cluster) = Cluster::<2>::start(&["--join-timeout", "3s"]) else {
        return;
    };
    let created = cluster.nodes[0]
        .guest("Ola")
        .ok(json!({"type": "create", "game": "morris"}));
    cluster.nodes[0].kill();
    let path = format!("/api/matches/{}", text(&created["match"]));
    eventually("the table to expire", || {
        cluster.nodes[1]
            .get(&path, None)
            .text
            .contains("aborted")
            .then_some(())
    });
}
