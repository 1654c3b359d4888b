//! `boardhall backup` and `boardhall restore`.

use std::fs::{self, File};
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use fastrand::Rng;

use crate::process::{assert_mentions, failure, files_in, on_data, success};
use crate::support::{Duel, Server, Value, json};

fn with_file(server: &Server, command: &str, file: &Path) -> Command {
    on_data(server, &[command, file.to_str().unwrap()])
}

fn back_up(server: &Server, name: &str) -> PathBuf {
    let file = server.file(name);
    success(&mut with_file(server, "backup", &file));
    file
}

fn restored(file: &Path, flags: &[&str]) -> Server {
    let mut server = Server::unstarted(flags);
    success(&mut with_file(&server, "restore", file));
    server.restart();
    server
}

fn moves_of(state: &Value) -> Vec<Value> {
    let history = state["history"].as_array().unwrap();
    history.iter().map(|entry| entry["move"].clone()).collect()
}

#[test]
fn a_restored_hall_has_its_people_invites_and_hidden_pieces() {
    let server = Server::start(&["--private"]);
    let mut host = server.admin();
    host.ok(json!({"type": "register", "password": "correct horse"}));
    let invite = &host.ok(json!({"type": "create_invite"}))["invite"]["secret"];
    let friend = server.hello(json!({"invite": invite}));
    let mut duel = Duel::between([host, friend], json!({"game": "junqi"}));
    let mut random = Rng::with_seed(6);
    duel.play_random(&mut random, 10);
    let before = duel.seats.each_mut().map(|seat| seat.sync(&duel.id));
    let file = back_up(&server, "kopia zapasowa 备份.db");
    let mode = fs::metadata(&file).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o600);
    duel.play_random(&mut random, 2);

    let copy = restored(&file, &["--private"]);
    duel.reconnect(&copy);
    for (seat, before) in before.iter().enumerate() {
        for field in ["position", "history", "legal", "commitments", "step"] {
            assert_eq!(duel.state(seat)[field], before[field], "{field}");
        }
    }
    assert_eq!(duel.play_random(&mut random, 4).len(), 4);
    let login = json!({"login": {"name": "Host", "password": "correct horse"}});
    assert_eq!(copy.hello(login).welcome["admin"], true);
    copy.hello(json!({"invite": invite}));
    assert_eq!(copy.connect().hello(json!({}))["reason"], "hall_closed");
}

#[test]
fn a_backup_amid_play_is_whole_and_refuses_no_move() {
    let server = Server::start(&["--no-rate-limits"]);
    let mut random = Rng::with_seed(8);
    let mut begin = || {
        let mut duel = Duel::start(&server, json!({"game": "xiangqi"}));
        duel.play_random(&mut random, 6);
        duel
    };
    let mut duels = [begin(), begin(), begin(), begin()];
    let file = std::thread::scope(|scope| {
        let backup = scope.spawn(|| back_up(&server, "backup.db"));
        while !backup.is_finished() {
            for duel in &mut duels {
                duel.play_random(&mut random, 1);
            }
        }
        backup.join().unwrap()
    });

    let copy = restored(&file, &[]);
    for mut duel in duels {
        let played = moves_of(&duel.seats[0].sync(&duel.id));
        duel.reconnect(&copy);
        let kept = moves_of(duel.state(0));
        assert!(kept.len() >= 6 && played.starts_with(&kept), "{kept:?}");
    }
}

/// The way of a container, whose volume has the log of a killed server.
#[test]
fn a_piped_backup_replaces_a_crashed_hall() {
    let mut server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    duel.play(&["a1", "d1"]);
    let names = || Vec::from_iter(files_in(&server.data()).into_keys());
    let (before, file) = (names(), server.file("backup.db"));
    fs::write(&file, success(&mut on_data(&server, &["backup", "-"]))).unwrap();
    assert_eq!(names(), before);
    duel.play(&["a4", "d2"]);
    server.kill();

    success(on_data(&server, &["restore", "-"]).stdin(File::open(file).unwrap()));
    server.restart();
    duel.reconnect(&server);
    assert_eq!(moves_of(duel.state(0)), ["a1", "d1"]);
    duel.play(&["g7"]);
}

#[test]
fn a_backup_is_a_hall_when_copied_by_hand() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    duel.play(&["a1"]);
    let mut copy = Server::unstarted(&[]);
    fs::create_dir(copy.data()).unwrap();
    let file = back_up(&server, "backup.db");
    fs::copy(file, copy.data().join("boardhall.db")).unwrap();
    copy.restart();
    duel.reconnect(&copy);
    assert_eq!(moves_of(duel.state(0)), ["a1"]);
}

#[test]
fn a_backup_that_cannot_be_made_says_why_and_overwrites_nothing() {
    let server = Server::start(&[]);
    let earlier = server.file("backup.db");
    fs::write(&earlier, "earlier").unwrap();
    let message = failure(&mut with_file(&server, "backup", &earlier));
    assert_mentions(&message, &["backup.db", "exists already"]);
    assert_eq!(fs::read_to_string(earlier).unwrap(), "earlier");

    let nowhere = server.file("missing/backup.db");
    let message = failure(&mut with_file(&server, "backup", &nowhere));
    assert_mentions(&message, &["cannot write", "missing/backup.db"]);

    let empty = Server::unstarted(&[]);
    let message = failure(&mut with_file(&empty, "backup", &empty.file("backup.db")));
    assert_mentions(&message, &["there is no hall in", "--data"]);
    assert!(files_in(empty.folder.path()).is_empty());
}

#[test]
fn a_restore_is_refused_while_the_hall_runs() {
    let server = Server::start(&[]);
    let file = back_up(&server, "backup.db");
    let ola = server.guest("Ola");
    let message = failure(&mut with_file(&server, "restore", &file));
    assert_mentions(&message, &["server is using", "stop it"]);
    server.resume(&ola);
}

#[test]
fn a_bad_backup_replaces_nothing() {
    let mut server = Server::start(&[]);
    let whole = fs::read(back_up(&server, "backup.db")).unwrap();
    server.terminate();
    let before = files_in(&server.data());
    let mut newer = whole.clone();
    // SQLite's header has the `user_version` here.
    newer[60..64].copy_from_slice(&9999_u32.to_be_bytes());
    let foreign = |tables: &str| {
        let file = tempfile::NamedTempFile::new().unwrap();
        let database = rusqlite::Connection::open(&file).unwrap();
        database.execute_batch(tables).unwrap();
        fs::read(file).unwrap()
    };
    let notes = foreign("CREATE TABLE notes (text); PRAGMA user_version = 1");
    let mail = foreign("CREATE TABLE mail (text); PRAGMA user_version = 77");
    let alike = foreign("CREATE TABLE hall (clock); PRAGMA user_version = 1");
    let short = |by: usize| &whole[..whole.len() - by];
    let cases: [(&str, &[u8], &str); 10] = [
        ("empty.db", b"", "no file that"),
        (
            "text.db",
            b"service \"hall\" is not running\n",
            "no file that",
        ),
        ("cut.db", short(whole.len() / 2), "cut short"),
        ("1.db", short(1), "cut short"),
        ("8.db", short(8), "cut short"),
        ("100.db", short(100), "cut short"),
        ("newer.db", &newer, "newer Boardhall"),
        ("notes.db", &notes, "holds no hall"),
        ("mail.db", &mail, "holds no hall"),
        ("alike.db", &alike, "holds no hall"),
    ];
    for (name, bytes, cause) in cases {
        fs::write(server.file(name), bytes).unwrap();
        let message = failure(&mut with_file(&server, "restore", &server.file(name)));
        assert_mentions(&message, &[name, cause]);
        assert!(
            files_in(&server.data()) == before,
            "{name} changed the data"
        );
    }
}
