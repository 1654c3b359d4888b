//! A contest of bots, organised and played from the terminal.

use crate::support::*;

fn create(home: &Home, hall: &Hall, flags: &str) -> String {
    let command = format!("tournament create Cup --url {} {flags}", hall.url);
    home.run(&command).well().output.trim().to_owned()
}

#[test]
fn a_contest_is_created_started_and_played_and_each_bot_prints_its_placing() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let flags = "--game morris --format round_robin --games 2 --open-to bots";
    let link = create(&home, &hall, flags);
    assert!(link.starts_with(&format!("{}/t/", hall.url)), "{link}");
    home.write(
        "quit.sh",
        r#"while read -r state; do echo '{"resign": true}'; done"#,
    );
    let start = home.start(&format!("tournament start {link} --entrants 2"), "");
    let standings = home.start(&format!("tournament standings {link} --wait"), "");
    let loser = home.start(&format!("bot 'exec:sh quit.sh' --tournament {link}"), "");
    let winner = format!("bot random --game morris --tournament ' {link}/?from=chat '");

    let placed = ["won (resigned)", "placed 1 of 2 with 4 points"];
    home.run(&winner).well().saying(&placed);
    loser.end().well().saying(&["placed 2 of 2 with 0 points"]);
    start.end().well();
    let table = "Rank  Points  Player\n   1       4  random\n   2       0  quit\n";
    assert_eq!(standings.end().well().output, table);

    home.run(&winner).well().saying(&placed[1..]);
    home.run(&format!("{winner} --name Late")).badly("over");
}

#[test]
fn a_wrong_link_game_or_organiser_is_named() {
    let (home, hall) = (Home::new(), Hall::open(&[]));
    let link = create(&home, &hall, "--game junqi --open-to people");
    for (command, cause) in [
        (format!("bot random --tournament {}/m/1", hall.url), "/t/"),
        (
            format!("bot random --tournament {link}x"),
            "no such tournament",
        ),
        (format!("bot random --tournament {link}"), "not for bots"),
        (
            format!("bot random --tournament {link} --game morris"),
            "is in junqi",
        ),
        (
            format!("bot random --tournament {link} --matches 2"),
            "cannot be used with",
        ),
        (
            format!("tournament start {link} --name Stranger"),
            "organiser",
        ),
        (
            format!(
                "tournament create Cup --game junqi --invite --url {}",
                hall.url
            ),
            "cannot make an invite",
        ),
    ] {
        home.run(&command).badly(cause);
    }
    home.run(&format!("tournament cancel {link}")).well();
    home.run(&format!("tournament standings {link} --wait"))
        .badly("cancelled");
}
