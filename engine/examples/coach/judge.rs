//! Fairy-Stockfish as a judge of xiangqi, with a file that keeps its answers.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader, Lines, Write};
use std::process::{Child, ChildStdin, ChildStdout, Command, Stdio};

use serde::{Deserialize, Serialize};

use crate::Outcome;

const MATE: i32 = 30_000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Answer {
    pub best: String,
    /// In its own centipawns, for the side to move.
    pub score: i32,
    pub depth: u32,
}

pub struct Judge {
    process: Child,
    input: ChildStdin,
    output: Lines<BufReader<ChildStdout>>,
    cache: File,
    known: HashMap<String, Answer>,
}

impl Judge {
    pub fn start(cache: &str) -> Outcome<Self> {
        let path = format!("{}:/usr/games", std::env::var("PATH")?);
        let mut process = (Command::new("fairy-stockfish").env("PATH", path))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .map_err(|error| format!("cannot start fairy-stockfish: {error}"))?;
        let mut input = process.stdin.take().ok_or("no pipe")?;
        let output = BufReader::new(process.stdout.take().ok_or("no pipe")?).lines();
        writeln!(input, "uci\nsetoption name UCI_Variant value xiangqi")?;
        writeln!(input, "setoption name Contempt value 0")?;

        let cache = (File::options().read(true).append(true).create(true)).open(cache)?;
        let entries = serde_json::Deserializer::from_reader(BufReader::new(&cache)).into_iter();
        let known = entries.collect::<Result<_, _>>()?;
        Ok(Self {
            process,
            input,
            output,
            cache,
            known,
        })
    }

    /// Searches within `limit`, such as `depth 9`, among all moves or `only` those given.
    pub fn ask(
        &mut self,
        fen: &str,
        moves: &[String],
        limit: &str,
        only: &[String],
    ) -> Outcome<Answer> {
        let spell = |moves: &[String]| moves.iter().map(|text| shifted(text, 1) + " ").collect();
        let (moves, among): (String, String) = (spell(moves), spell(only));
        let mut question = format!("position fen {fen} moves {moves}\ngo {limit}");
        if !only.is_empty() {
            question += &format!(" searchmoves {among}");
        }
        if let Some(answer) = self.known.get(&question) {
            return Ok(answer.clone());
        }
        writeln!(self.input, "{question}")?;
        let answer = self.read_answer()?;
        let entry = serde_json::to_string(&(&question, &answer))? + "\n";
        self.cache.write_all(entry.as_bytes())?;
        self.known.insert(question, answer.clone());
        Ok(answer)
    }

    fn read_answer(&mut self) -> Outcome<Answer> {
        let mut answer = Answer::default();
        loop {
            let line = self.output.next().ok_or("fairy-stockfish ended")??;
            let after = |key| line.split(' ').skip_while(|word| *word != key).nth(1);
            if let Some(best) = after("bestmove") {
                answer.best = shifted(best, -1);
                return Ok(answer);
            }
            answer.score = match (after("cp"), after("mate")) {
                _ if line.contains("bound") => continue,
                (Some(score), _) => score.parse()?,
                (_, Some(moves)) if moves.parse::<i32>()? > 0 => MATE,
                (_, Some(_)) => -MATE,
                _ => continue,
            };
            answer.depth = after("depth").ok_or("no depth")?.parse()?;
        }
    }
}

impl Drop for Judge {
    fn drop(&mut self) {
        let _ = writeln!(self.input, "quit");
        let _ = self.process.wait();
    }
}

/// It numbers the ranks from 1, and we from 0.
fn shifted(text: &str, by: i32) -> String {
    let ranks = text.split(char::is_alphabetic).flat_map(str::parse::<i32>);
    let points = text.matches(char::is_alphabetic).zip(ranks);
    points
        .map(|(file, rank)| format!("{file}{}", rank + by))
        .collect()
}
