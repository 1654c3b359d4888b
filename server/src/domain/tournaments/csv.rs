//! Standings for a spreadsheet.

use boardhall_protocol::Tournament;

/// Without it, Excel reads the file in the system's own encoding.
const BYTE_ORDER_MARK: &str = "\u{feff}";
const FORMULA_STARTS: [char; 8] = ['=', '+', '-', '@', '＝', '＋', '－', '＠'];

pub fn standings_csv(tournament: &Tournament) -> String {
    let top = tournament.standings.first();
    let tiebreaks = top.into_iter().flat_map(|row| row.tiebreaks.keys());
    let tiebreaks = String::from_iter(tiebreaks.map(|name| format!("{name},")));
    let mut file = format!("{BYTE_ORDER_MARK}rank,name,points,{tiebreaks}rating,id\r\n");
    for row in &tournament.standings {
        let (player, values) = (&row.player, row.tiebreaks.values());
        let values = String::from_iter(values.map(|value| format!("{value},")));
        let (name, rating) = (text_cell(&player.name), player.rating.unwrap_or_default());
        file += &format!(
            "{},{name},{},{values}{rating},{}\r\n",
            row.rank, row.points, player.id
        );
    }
    file
}

/// A spreadsheet that expects semicolons ignores the quotes, and starts a cell after each one.
fn text_cell(text: &str) -> String {
    let disarm = |part: &str| match part
        .trim_start_matches([' ', '"'])
        .starts_with(FORMULA_STARTS)
    {
        true => format!("'{part}"),
        false => part.to_owned(),
    };
    let safe = Vec::from_iter(text.split(';').map(disarm)).join(";");
    format!("\"{}\"", safe.replace('"', "\"\""))
}

#[cfg(test)]
mod tests {
    use super::text_cell;

    #[test]
    fn a_name_is_never_a_formula() {
        for (name, cell) in [
            ("Anna-Maria, 王", r#""Anna-Maria, 王""#),
            ("=1+1", r#""'=1+1""#),
            ("＠sum", r#""'＠sum""#),
            (r#"a";"-2"#, r#""a"";'""-2""#),
            ("a; +b", r#""a;' +b""#),
        ] {
            assert_eq!(text_cell(name), cell);
        }
    }
}
