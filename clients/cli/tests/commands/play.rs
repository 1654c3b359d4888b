//! The `play` command, through pipes and in a real terminal.

use std::path::PathBuf;

use crate::support::*;

fn play(home: &Home, hall: &Hall, arguments: &str, input: &str) -> Ended {
    home.start(&format!("play --url {} {arguments}", hall.url), input)
        .end()
}

#[test]
fn all_four_games_take_moves_as_people_type_them() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    for (game, input, said) in [
        ("draughts", "c3-c4\nC3 D4\n", "Last move: c3-d4"),
        (
            "draughts --variant international",
            "32-28\r\n",
            "Last move: 32-28",
        ),
        ("morris", "\u{feff} D2 \n", "Last move: d2"),
        ("xiangqi --chinese", "炮二平五\n", "Last move: h2e2"),
        (
            "junqi",
            "dlepd/c1e1c/rb1br/j1p1j/lngmp/nfnel\nswap a6 b6\nready\nc6-b5\n",
            "Last move: c6-b5",
        ),
    ] {
        let arguments = format!("--game {game} --house 1 --seat first");
        play(&home, &hall, &arguments, &format!("{input}resign\n"))
            .well()
            .saying(&[said, "You lost: resigned."]);
    }
}

#[test]
fn a_refusal_is_explained_and_a_match_that_was_left_goes_on() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let mate = "--game xiangqi --house 1 --seat first --position '4k4/R8/1R7/9/9/9/9/9/9/3K5 w'";
    play(&home, &hall, mate, "d0d2\nquit\n")
        .well()
        .saying(&["eneral", "Your move"]);
    play(&home, &hall, "", "b7b9\n")
        .well()
        .saying(&["You won: checkmate."]);
    play(&home, &hall, "", "").well().saying(&["has no match"]);
    play(&home, &hall, "--game morris --variant huge", "").badly("huge");
}

#[test]
fn a_friend_joins_a_closed_hall_by_the_link() {
    let (home, hall) = (Home::new(), Hall::open(&["--password", "sesame"]));
    let host = format!(
        "play --url {} --password sesame --name Ola --game morris --seat first",
        hall.url
    );
    let host = home.start(&host, "say good \u{1b}[2Jluck\nd2\nresign\n");
    let invite = host.line_with("/j/");
    let link = invite.rsplit(' ').next().unwrap();
    let friend = home
        .start(&format!("play --name Wei --join {link}"), "d6\nmoves\n")
        .end();
    friend
        .well()
        .saying(&["<Ola> good [2Jluck", "You won: resigned."]);
    host.end().well().saying(&["Last move: d6"]);
}

#[test]
fn a_bot_takes_a_challenge_from_the_terminal() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let bot = home.start(
        &format!("bot house:2 --name Rex --matches 1 --url {}", hall.url),
        "",
    );
    bot.line_with("connected as Rex");
    play(
        &home,
        &hall,
        "--game morris --challenge rex --seat first --clock 5+3",
        "a1\nresign\n",
    )
    .well();
    bot.end().well().saying(&["won (resigned)"]);
}

struct Terminal<'a> {
    tmux: PathBuf,
    home: &'a Home,
}

impl Terminal<'_> {
    fn tmux(&self, arguments: &[&str]) -> String {
        let mut command = self.home.command(&self.tmux);
        let output = command
            .args(["-u", "-S", "tmux.socket", "-f", "/dev/null"])
            .args(arguments)
            .output()
            .unwrap();
        String::from_utf8_lossy(&output.stdout).into_owned()
    }

    fn showing(&self, text: &str) -> String {
        until(text, || {
            Some(self.tmux(&["capture-pane", "-p"])).filter(|screen| screen.contains(text))
        })
    }

    fn click(&self, column: usize, row: usize) {
        self.tmux(&[
            "send-keys",
            "-l",
            &format!("\u{1b}[<0;{};{}M", column + 1, row + 1),
        ]);
    }
}

impl Drop for Terminal<'_> {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
fn the_full_screen_takes_clicks_and_keys_and_gives_the_terminal_back() {
    let Some(tmux) = system_program("tmux") else {
        return;
    };
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let terminal = Terminal { tmux, home: &home };
    let script = format!(
        "echo before; '{CLIENT}' play --url {} --game xiangqi --house 1 --seat first; echo status $?; read x",
        hall.url
    );
    terminal.tmux(&[
        "new-session",
        "-d",
        "-x",
        "80",
        "-y",
        "24",
        "sh",
        "-c",
        &script,
    ]);
    let screen = terminal.showing("Your move");
    assert!(!screen.contains("before"));
    let (row, line) = screen
        .lines()
        .enumerate()
        .find(|(_, line)| line.starts_with(" 2 "))
        .unwrap();
    let cannon = line.chars().position(|sign| sign == 'C').unwrap();
    terminal.click(cannon, row);
    terminal.click(cannon + 12, row);
    terminal.showing("1. Red   b2e2");
    terminal.showing("2. Black");
    terminal.tmux(&["send-keys", "resign", "Enter"]);
    terminal.showing("You lost: resigned.");
    terminal.tmux(&["send-keys", "C-c"]);
    let screen = terminal.showing("status 0");
    assert!(
        screen.contains("before") && screen.contains(&format!("{}/m/", hall.url)),
        "{screen}"
    );
}
