//! Hub and DamExchange, with engines that follow a script.

use crate::support::*;

const ARENA: &str = "arena --game draughts --variant international";
/// After 5-10 the king has two captures from 31 to 38, which take either 10 or 14.
const FORK: &str = "--position B:WK31:B5,14,18,33 --games 1";

/// Plays its arguments, and then resigns.
const OPPONENT: &str = r#"
for move; do read -r state; echo "$move"; done
read -r state; echo '{"resign": true}'"#;

const HUB_ENGINE: &str = r#"
while read -r line; do
  [ "$line" = stop ] || echo "$line" >>heard
  case $line in
    hub) printf '%s\n' 'id name=Mock' 'param name=variant value=killer type=enum' \
      'param name=book-file value="" type=string' wait ;;
    init) printf '%s\n' 'loading' ready ;;
    ping) echo pong ;;
    go*) case $1 in
      crash) echo 'out of memory' >&2; exit 1 ;;
      hang) ;;
      *) printf '%s\n' 'info pv="1-2 3-4"' "$1"; shift ;;
    esac ;;
  esac
done"#;

fn home() -> Home {
    let home = Home::new();
    home.write("opponent.sh", OPPONENT);
    home.write("hub.sh", HUB_ENGINE);
    home.write("dxp.py", include_str!("dxp_engine.py"));
    home
}

/// The engine's notes from its latest line that begins so.
fn heard_since(home: &Home, beginning: &str) -> Vec<String> {
    let heard = std::fs::read_to_string(home.path().join("heard")).unwrap();
    let lines: Vec<String> = heard.lines().map(String::from).collect();
    let first = lines.iter().rposition(|line| line.starts_with(beginning));
    lines[first.unwrap()..].to_vec()
}

fn squares(pieces: &[(usize, char)]) -> String {
    let mut squares = ['e'; 50];
    for &(number, letter) in pieces {
        squares[number - 1] = letter;
    }
    String::from_iter(squares)
}

/// The engine has White, and moves after 5-10.
fn forfeit(home: &Home, engine: &str, report: &str) {
    let ended = home.run(&format!(
        "{ARENA} {FORK} 'exec:sh opponent.sh 5-10' \"{engine}\" --json"
    ));
    assert_eq!(ended.json()["endings"]["failed"], 1, "{ended:?}");
    assert!(ended.errors.contains(report), "{ended:?}");
}

#[test]
fn a_hub_engine_tells_captures_apart_by_their_victims() {
    let home = home();
    for (run, (said, played)) in (1..).zip([
        ("31x38x33x14x18", "31x9x20x38"),
        ("31x38x10x18x33", "31x4x15x38"),
    ]) {
        let engine = format!("hub:sh hub.sh 'done move={said} ponder=1-2'");
        home.run(&format!(
            "{ARENA} {FORK} 'exec:sh opponent.sh 5-10' \"{engine}\""
        ))
        .well();
        assert_eq!(moves(&home.records(run)[0]), ["5-10", played]);
    }
}

#[test]
fn a_hub_engine_is_given_its_settings_and_the_moves_that_can_repeat() {
    let home = home();
    let engine =
        "hub:sh hub.sh 'done move=5-10' 'done move=1-6',think=2500ms,option.Book-File=my book";
    let opponent = "'exec:sh opponent.sh 48-42'";
    let position = "--position B:WK48,K49:BK1,5,K2 --games 1";
    home.run(&format!("{ARENA} {position} \"{engine}\" {opponent}"))
        .well();
    let kings = [(48, 'W'), (49, 'W'), (1, 'B'), (2, 'B')];
    let [before, after] = [5, 10].map(|man| squares(&[&kings[..], &[(man, 'b')]].concat()));
    assert_eq!(
        heard_since(&home, "hub"),
        [
            "hub",
            "set-param name=variant value=normal",
            "set-param name=book-file value=\"my book\"",
            "init",
            "new-game",
            "ping",
            &format!("pos pos=B{before}"),
            "level move-time=2.500",
            "go think",
            "ping",
            &format!("pos pos=W{after} moves=\"48-42\""),
            "level move-time=2.500",
            "go think",
            "quit",
        ]
    );
}

#[test]
fn a_hub_engine_that_fails_forfeits_with_a_report() {
    let home = home();
    for (script, report) in [
        ("'done move=31x38'", "it fits 2 captures"),
        ("'done move=31-26'", "it is not legal"),
        ("done", "it is no move"),
        ("'error message=lost'", "reported an error: lost"),
        (
            "crash",
            "before it gave its `done`; its last words: out of memory",
        ),
        ("hang,timeout=2s", "gave no `done` in 2s"),
    ] {
        forfeit(&home, &format!("hub:sh hub.sh {script}"), report);
    }
    home.run(&format!("{ARENA} random 'hub:sh hub.sh,option.hash=1'"))
        .badly("has no option `hash`; it has variant, book-file");
}

#[test]
fn an_engine_is_kept_from_other_variants() {
    let (home, hall) = (home(), Hall::open(&[]));
    let create = format!("tournament create Cup --game draughts --url {}", hall.url);
    let link = home.run(&create).well().output;
    for command in [
        "arena --game draughts --variant russian random 'dxp:true {port}'".to_owned(),
        format!("bot 'hub:sh hub.sh' --tournament {link}"),
    ] {
        home.run(&command)
            .badly("--variant international, and plays nothing else");
    }
}

#[test]
fn a_dxp_engine_hears_and_tells_captures_by_their_victims() {
    let Some(_) = system_program("python3") else {
        return;
    };
    let home = home();
    let black = "'dxp:python3 dxp.py listen {port} M0000051000 M0001101500,think=200ms,chat=hello'";
    let white = "'dxp:python3 dxp.py connect {client-port} M0000313803331418 E10'";
    home.run(&format!(
        "{ARENA} {FORK} {black} 'exec:sh opponent.sh 31x9x20x38'"
    ))
    .well();
    let board = squares(&[(31, 'W'), (5, 'z'), (14, 'z'), (18, 'z'), (33, 'z')]);
    let request = format!("R01{:32}Z001300BZ{board}", "Boardhall");
    assert_eq!(
        heard_since(&home, "C"),
        ["Chello", &request, "M0000313803141833", "E11"]
    );

    let results = home
        .run(&format!("{ARENA} {FORK} {black} {white} --json"))
        .json();
    assert_eq!(results["endings"]["resigned"], 1, "{results}");
    let record = &home.records(2)[0];
    assert_eq!(moves(record), ["5-10", "31x9x20x38", "10-15"]);
    assert_eq!(record["result"]["winner"], "second");
}

#[test]
fn a_dxp_engine_that_ends_its_game_early_plays_on_in_a_new_one() {
    let Some(_) = system_program("python3") else {
        return;
    };
    let home = home();
    let black = "'dxp:python3 dxp.py connect {client-port} M0000051000 E20 M0000101500'";
    home.run(&format!(
        "{ARENA} {FORK} {black} 'exec:sh opponent.sh 31x9x20x38'"
    ))
    .well();
    assert_eq!(moves(&home.records(1)[0]), ["5-10", "31x9x20x38", "10-15"]);
    let request = format!(
        "R01{:32}Z003180BZ{}",
        "Boardhall",
        squares(&[(38, 'W'), (10, 'z')])
    );
    assert_eq!(heard_since(&home, "M")[1..], ["E00", &request, "E11"]);
}

#[test]
fn a_dxp_engine_that_fails_forfeits_with_a_report() {
    let Some(_) = system_program("python3") else {
        return;
    };
    let home = home();
    for (script, report) in [
        ("M0000312600", "it is not legal"),
        ("M00003138031", "it is no move"),
        ("E30", "will not play on"),
        ("refuse", "its last chat: no time"),
        ("crash", "closed its socket before it gave its move"),
        ("flood", "sent a message of over 4096 bytes"),
        ("hang,timeout=4s", "gave no move in 4s"),
    ] {
        forfeit(
            &home,
            &format!("dxp:python3 dxp.py connect {{client-port}} {script}"),
            report,
        );
    }
    for (engine, cause) in [
        (
            "false {port}",
            "ended (exit status: 1) before it gave its connection",
        ),
        ("sleep {client-port},timeout=300ms", "made no connection"),
    ] {
        home.run(&format!("{ARENA} random 'dxp:{engine}'"))
            .badly(cause);
    }
}

#[test]
fn games_at_once_each_have_an_engine_that_starts_after_the_opening() {
    let Some(_) = system_program("python3") else {
        return;
    };
    let home = home();
    let bots = "random 'dxp:python3 dxp.py listen {port} E10'";
    let results = home
        .run(&format!(
            "{ARENA} {bots} --games 4 --parallel 4 --seed 1 --json"
        ))
        .json();
    assert_eq!(results["endings"]["resigned"], 4, "{results}");
    let plies: Vec<_> = home
        .records(1)
        .iter()
        .map(|record| moves(record).len())
        .collect();
    assert_eq!(plies, [4, 5, 4, 5]);
}

#[test]
fn a_running_engine_plays_one_game_at_a_time_on_one_socket() {
    let Some(python) = system_program("python3") else {
        return;
    };
    let home = home();
    let engine = home.start_program(python, "dxp.py listen 0 E10 E10 hang", "");
    let address = engine
        .line_with("listening on")
        .replace("listening on ", "127.0.0.1:");
    let arena = format!("{ARENA} dxp:{address} --games 3 --parallel 3");
    home.run(&format!("{arena} dxp:{address}"))
        .badly("cannot play itself");

    let arena = home.start(&format!("{arena} random"), "");
    let kinds = || {
        let heard = std::fs::read_to_string(home.path().join("heard")).unwrap_or_default();
        String::from_iter(heard.lines().map(|line| &line[..1]))
    };
    until("the third game begins", || {
        (kinds() == "RERER").then_some(())
    });
    arena.interrupt();
    arena.end().badly("stopped after 2 of 3 games");
    engine.end();
    assert_eq!(heard_since(&home, "R")[1..], ["E00"]);
}
