//! A start that cannot work ends at once, with the cause and the remedy.

use std::fs::{self, Permissions};
use std::net::TcpListener;
use std::os::unix::fs::PermissionsExt;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::Command;

use crate::process::{assert_mentions, failure, files_in, on_data, serve, success};
use crate::support::{Duel, Server, boardhall, json};

const CONTAINER_UID: u32 = 65532;

fn set_mode(path: &Path, mode: u32) {
    fs::set_permissions(path, Permissions::from_mode(mode)).unwrap();
}

/// Root may write anywhere, so it serves as the container's user. Gives the message and the uid.
fn fail_unprivileged(server: &Server, data: &Path) -> (String, u32) {
    let (mut command, mut uid) = (boardhall(), rustix::process::getuid().as_raw());
    if uid == 0 {
        // That user may have no way into the build folder.
        let (built, copy) = (env!("CARGO_BIN_EXE_boardhall"), server.file("boardhall"));
        if fs::hard_link(built, &copy).is_err() {
            success(Command::new("cp").arg(built).arg(&copy));
        }
        set_mode(server.folder.path(), 0o755);
        (command, uid) = (Command::new(copy), CONTAINER_UID);
        command.env_clear().uid(uid).gid(uid);
    }
    command
        .args(["--listen", "127.0.0.1:0", "--data"])
        .arg(data);
    (failure(&mut command), uid)
}

#[track_caller]
fn assert_unwritable(server: &Server, data: &Path) {
    let (message, uid) = fail_unprivileged(server, data);
    let remedy = format!("chown -R {uid} {}", data.display());
    assert_mentions(&message, &[&format!("as uid {uid}"), &remedy, "--data"]);
}

#[test]
fn an_unwritable_folder_is_named_with_the_uid_and_the_remedy() {
    let server = Server::unstarted(&[]);
    fs::create_dir(server.data()).unwrap();
    set_mode(&server.data(), 0o555);
    assert_unwritable(&server, &server.data());
}

#[test]
fn a_folder_that_cannot_be_made_is_named() {
    let server = Server::unstarted(&[]);
    fs::create_dir(server.data()).unwrap();
    set_mode(&server.data(), 0o555);
    assert_unwritable(&server, &server.data().join("hall"));
}

/// As after a backup was copied in by root.
#[test]
fn a_read_only_database_in_a_writable_folder_is_refused() {
    let mut server = Server::start(&[]);
    server.terminate();
    set_mode(&server.data(), 0o777);
    set_mode(&server.data().join("lock"), 0o666);
    set_mode(&server.data().join("boardhall.db"), 0o444);
    assert_unwritable(&server, &server.data());
}

#[test]
fn a_new_data_folder_is_closed_to_other_users() {
    let server = Server::start(&[]);
    let mode = fs::metadata(server.data()).unwrap().permissions().mode();
    assert_eq!(mode & 0o777, 0o700);
}

#[test]
fn a_taken_port_is_named_with_the_remedy() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = taken.local_addr().unwrap().to_string();
    let server = Server::unstarted(&[]);
    let message = failure(&mut on_data(&server, &["--listen", &address]));
    assert_mentions(&message, &[&address, "stop the program", "--listen"]);
}

#[test]
fn a_second_server_on_one_folder_is_refused_and_the_first_goes_on() {
    let server = Server::start(&[]);
    let mut duel = Duel::start(&server, json!({"game": "morris"}));
    let message = failure(&mut serve(&server));
    let folder = server.data().display().to_string();
    assert_mentions(&message, &["another server", &folder, "--data"]);
    duel.play(&["a1", "d1"]);
    server.admin();
}

#[test]
fn data_from_a_newer_version_is_refused_untouched() {
    let mut server = Server::start(&[]);
    Duel::start(&server, json!({"game": "morris"})).play(&["a1"]);
    server.terminate();
    let database = rusqlite::Connection::open(server.data().join("boardhall.db")).unwrap();
    database.pragma_update(None, "user_version", 9999).unwrap();
    drop(database);
    let before = files_in(&server.data());

    for mut command in [serve(&server), on_data(&server, &["host-link"])] {
        let message = failure(&mut command);
        assert_mentions(&message, &["9999", "newer Boardhall", "restore a backup"]);
        assert!(files_in(&server.data()) == before, "the data was changed");
    }
}

#[test]
fn a_file_that_is_no_database_is_refused_untouched() {
    let server = Server::unstarted(&[]);
    let (file, text) = (server.data().join("boardhall.db"), "a letter ".repeat(99));
    fs::create_dir(server.data()).unwrap();
    fs::write(&file, &text).unwrap();
    let message = failure(&mut serve(&server));
    assert_mentions(&message, &[file.to_str().unwrap(), "not a database"]);
    assert_eq!(fs::read_to_string(file).unwrap(), text);
}

#[test]
fn the_health_command_tells_a_ready_server_from_none() {
    let mut server = Server::start(&["--private"]);
    let mut health = boardhall();
    // As in the image.
    let listen = format!("0.0.0.0:{}", server.address.port());
    health.arg("health").env("BOARDHALL_LISTEN", listen);
    assert_eq!(success(&mut health), b"ready\n");
    server.terminate();
    let address = server.address.to_string();
    assert_mentions(&failure(&mut health), &["no server answers", &address]);
}
