//! Other programs as bots: JSON Lines, UCI and UCCI, and those that misbehave.

use rustix::process::{Pid, Signal, test_kill_process};

use crate::support::*;

/// Ends its lines as Windows does.
const FIRST_LEGAL: &str = r#"
while read -r state; do
  rest=${state#*'"legal":["'}
  printf '%s\r\n\r\n' "${rest%%\"*}"
done"#;

#[test]
fn the_manuals_program_plays_a_match_against_the_house() {
    let Some(_) = system_program("python3") else {
        return;
    };
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let manual = include_str!("../../../../docs/client.md");
    home.write(
        "greedy.py",
        manual
            .split("```python\n")
            .nth(1)
            .unwrap()
            .split("```")
            .next()
            .unwrap(),
    );
    let ended = home.run(&format!(
        "bot 'exec:python3 greedy.py' --game draughts --house 4 --url {}",
        hall.url
    ));
    assert!(ended.errors.contains("connected as greedy"), "{ended:?}");
    ended.well().saying(&[": lost ("]);
}

#[test]
fn a_program_may_answer_in_bare_text_and_bring_its_own_army() {
    const ARMY: &str = "DLEPD/C1E1C/RB1BR/J1P1J/LNGMP/NFNEL";
    let home = Home::new();
    home.write(
        "first.sh",
        &format!("read -r setup; echo '{{\"layout\": \"{ARMY}\"}}'\n{FIRST_LEGAL}"),
    );
    let results = home
        .run("arena --game junqi house:4 'exec:sh first.sh,layout=ask' --games 1 --json")
        .json();
    assert!(results["endings"]["failed"].is_null(), "{results}");
    assert_eq!(home.records(1)[0]["layouts"]["first"], ARMY);
}

#[test]
fn a_program_that_misbehaves_forfeits_with_a_report() {
    let home = Home::new();
    for (script, report) in [
        (
            "read -r state; echo 'no such table' >&2; exit 3",
            "ended (exit status: 3) before it gave its move; its last words: no such table",
        ),
        ("read -r state; kill -KILL $$", "ended (signal: 9"),
        (
            "read -r state; echo '{\"move\": '; read -r state",
            "which is not JSON",
        ),
        (
            "read -r state; echo '{\"mvoe\": \"a1\"}'; read -r state",
            "no text under \"move\"",
        ),
        (
            "read -r state; echo z9; read -r state",
            "the server refused the answer",
        ),
        (
            "read -r state; exec yes 'thinking hard'",
            "the server refused the answer",
        ),
    ] {
        home.write("bad.sh", script);
        let ended = home
            .run("arena --game morris random 'exec:sh bad.sh' --games 2 --opening-plies 0 --json");
        let results = ended.json();
        assert_eq!(
            (
                &results["pairings"][0]["lost"],
                &results["bots"][1]["failed"]
            ),
            (&2.into(), &2.into()),
            "{ended:?}"
        );
        assert!(
            ended.errors.contains("bad forfeits") && ended.errors.contains(report),
            "{ended:?}"
        );
    }
}

fn has_ended(pid: &str) -> bool {
    // In a container, nobody may be there to reap an orphan.
    let is_zombie = std::fs::read_to_string(format!("/proc/{pid}/stat"))
        .is_ok_and(|stat| stat.contains(") Z "));
    is_zombie || test_kill_process(Pid::from_raw(pid.parse().unwrap()).unwrap()).is_err()
}

#[test]
fn a_program_that_hangs_is_reported() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let bot = format!(
        "bot 'exec:sleep 600,timeout=300ms' --game morris --house 1 --url {}",
        hall.url
    );
    home.run(&bot)
        .badly("sleep gave no move in 300ms and was stopped");
    home.run("arena --game xiangqi random 'uci:sleep 600,timeout=300ms'")
        .badly("gave no `uciok` in 300ms");
}

#[test]
fn an_interrupted_bot_ends_its_program_and_the_next_run_takes_the_match_up() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    home.write(
        "slow.sh",
        "read -r state; sleep 600 & echo \"child $!\" >&2; wait",
    );
    let server = format!("--name Slow --url {}", hall.url);
    let bot = home.start(
        &format!("bot 'exec:sh slow.sh,timeout=10m' --game morris --house 4 {server}"),
        "",
    );
    let (child, started) = (bot.line_with("[slow] child"), bot.line_with("playing"));
    bot.interrupt();
    bot.end().well();
    until("the child ends", || {
        has_ended(child.rsplit(' ').next().unwrap()).then_some(())
    });

    home.write("first.sh", FIRST_LEGAL);
    let name = started.split(':').next().unwrap();
    home.run(&format!("bot 'exec:sh first.sh' --matches 1 {server}"))
        .well()
        .saying(&[&format!("{name}: lost")]);
}

/// Neither it nor its child heeds a signal that can be ignored, or the end of its input.
const STUBBORN: &str = r#"
trap '' HUP INT QUIT TERM
read -r question
sleep 600 &
echo "$$ $!" >>family
[ -z "$1" ] || echo "$1"
wait"#;

/// The ids of the stubborn programs that were asked something, and of their children.
fn family(home: &Home) -> Vec<String> {
    let ids = std::fs::read_to_string(home.path().join("family")).unwrap_or_default();
    ids.split_whitespace().map(String::from).collect()
}

fn until_the_family_ends(home: &Home) {
    assert!(!family(home).is_empty());
    until("the programs and their children end", || {
        family(home).iter().all(|id| has_ended(id)).then_some(())
    });
}

#[test]
fn no_program_outlives_a_client_that_gets_a_signal() {
    // A UCI engine is first asked in the trial before any game. `timeout` leaves its process group.
    let mut bots = vec!["uci:sh", "exec:sh"];
    bots.extend(system_program("timeout").map(|_| "exec:timeout 600 sh"));
    for signal in [Signal::KILL, Signal::HUP, Signal::TERM] {
        for bot in &bots {
            let home = Home::new();
            home.write("stubborn.sh", STUBBORN);
            let bot = format!("'{bot} stubborn.sh,timeout=10m'");
            let arena = home.start(
                &format!("arena --game xiangqi random {bot} --opening-plies 0"),
                "",
            );
            until("a program is asked", || family(&home).pop());
            arena.signal(signal);
            assert!(!arena.end().succeeded);
            until_the_family_ends(&home);
        }
    }
}

#[test]
fn no_program_outlives_its_timeout_or_the_last_game() {
    for bot in [
        "stubborn.sh,timeout=2s",
        r#"stubborn.sh "{\"resign\": true}""#,
    ] {
        let home = Home::new();
        home.write("stubborn.sh", STUBBORN);
        let arena = format!("arena --game morris random 'exec:sh {bot}' --games 4 --parallel 4");
        home.run(&arena).well();
        until_the_family_ends(&home);
    }
}

/// Answers as if each `stop` had crossed with its move, and sees a draw in the history of four plies.
const LATE_ENGINE: &str = r#"
while read -r line; do
  case $line in
    ucci) echo ucciok ;;
    isready) echo readyok ;;
    position*) position=$line; echo "$line" >>heard ;;
    stop) case $position in
      *i9i8*i8i7) echo nobestmove ;;
      *) echo "bestmove $1"; echo nobestmove; shift ;;
    esac ;;
  esac
done"#;

#[test]
fn an_engines_nobestmove_costs_it_no_game() {
    let home = Home::new();
    home.write("late.sh", LATE_ENGINE);
    home.write(
        "black.sh",
        r#"for move in i9i8 i8i7 '{"resign": true}'; do read -r state; echo "$move"; done"#,
    );
    let bots = "'exec:sh black.sh' 'ucci:sh late.sh a0a1 a1a2 a2a1,think=1ms'";
    home.run(&format!(
        "arena --game xiangqi {bots} --games 1 --opening-plies 0"
    ))
    .well();
    assert_eq!(
        moves(&home.records(1)[0]),
        ["a0a1", "i9i8", "a1a2", "i8i7", "a2a1"]
    );
    let heard = std::fs::read_to_string(home.path().join("heard")).unwrap();
    let has_history: Vec<_> = heard.lines().map(|line| line.contains("moves")).collect();
    assert_eq!(has_history, [false, true, true, false]);
}

#[test]
fn fairy_stockfish_plays_over_uci_and_ucci() {
    let Some(engine) = system_program("fairy-stockfish") else {
        return;
    };
    let (home, engine) = (Home::new(), engine.display());
    let bots = format!(
        "random uci:{engine},depth=4,name=uci ucci:{engine},think=20ms,option.Hash=1,name=ucci"
    );
    let results = home
        .run(&format!(
            "arena --game xiangqi {bots} --pairing gauntlet --games 2 --json"
        ))
        .json();
    for pairing in results["pairings"].as_array().unwrap() {
        assert_eq!(pairing["lost"], 2, "{results}");
    }
    assert!(results["endings"]["failed"].is_null(), "{results}");

    // The mate is on the highest rank, which the two dialects number differently.
    let mate = "--position '4k4/R8/1R7/9/9/9/9/9/9/3K5 w'";
    home.run(&format!(
        "arena --game xiangqi uci:{engine},depth=4 ucci:{engine},depth=4 --games 2 {mate}"
    ))
    .well();
    assert!(
        home.records(2)
            .iter()
            .all(|record| moves(record).len() == 1)
    );
    home.run(&format!(
        "arena --game xiangqi random uci:{engine},option.Hsah=1"
    ))
    .badly("has no option `Hsah`");
}

#[test]
fn an_invite_link_as_the_address_opens_a_closed_hall() {
    let (hall, home) = (Hall::open(&["--password", "sesame"]), Home::new());
    let bot = format!("bot random --game morris --house 1 --url {}", hall.url);
    home.run(&bot).badly("an invite link goes in --url");
    let inviting = "bot random --name Host --game morris --invite --password sesame";
    let host = home.start(&format!("{inviting} --url {}", hall.url), "");
    // A match's code lets one person in, as an invite's secret does.
    let link = host.line_with("/j/");
    let code = link.rsplit('/').next().unwrap();
    home.run(&format!("{bot}/invite#{code}")).well();
}

#[test]
fn a_match_can_be_evened_out_by_clocks_a_limit_and_a_handicap() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let script = r#"read -r state; printf '%s' "$state" >state.json; echo '{"resign": true}'"#;
    home.write("keep.sh", script);
    let odds = "--clock 9+0 --own-clock 5+0 --move-limit 2m --handicap horse";
    let bot = format!("bot 'exec:sh keep.sh' --url {} {odds}", hall.url);
    home.run(&format!("{bot} --game xiangqi --house 1")).well();
    let state = std::fs::read(home.path().join("state.json")).unwrap();
    let options = &serde_json::from_slice::<serde_json::Value>(&state).unwrap()["options"];
    assert_eq!(options["clocks"]["first"]["initial_ms"], 300_000);
    assert_eq!(options["clocks"]["second"]["initial_ms"], 540_000);
    assert_eq!(options["move_limit_ms"], 120_000);
    assert_eq!(options["handicap"], "horse");
}
