//! How a bot is named on the command line.

use std::path::Path;
use std::str::FromStr;
use std::time::Duration;

use anyhow::{Context, Result, bail, ensure};
use boardhall_engine::Variant;
use boardhall_engine::bot::Level;
use boardhall_sdk::Turn;

use super::Program;
use super::dxp::{CLIENT_PORT, ENGINE_PORT, LONGEST_CHAT_BYTES, SHORTEST_THINKING};
use super::uci::Dialect;

pub const HELP: &str = "\
A bot is one of:
  random          any legal move
  house:LEVEL     a house bot: 1 to 5, or 6, which lies between 4 and 5
  exec:COMMAND    a program that reads a state and writes a move, a line each
  uci:COMMAND     a UCI xiangqi engine
  ucci:COMMAND    a UCCI xiangqi engine
  hub:COMMAND     an international draughts engine that speaks Hub
  dxp:COMMAND     one that speaks DamExchange; the command has {port} for it to
                  listen on, or {client-port} for it to connect to
  dxp:HOST:PORT   one that is listening already

Settings follow after commas, as in uci:fairy-stockfish,depth=6,name=Fairy:
  name=TEXT       what it is called
  think=TIME      house, engines: its time for a move, such as 200ms
  depth=N         uci, ucci, hub: search this deep
  option.KEY=TEXT uci, ucci, hub: set one of the engine's options
  chat=TEXT       dxp: say this before each match, as some engines take commands
  timeout=TIME    exec, engines: when to call it hung [default: 30s beyond think]
  layout=TEXT     Junqi: a fixed army; for exec also `ask`
  tracking=off    house, Junqi: forget what moves and fights have shown";

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Random,
    House(Level),
    Exec,
    Uci(Dialect),
    Hub,
    Dxp,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Layout {
    #[default]
    Drawn,
    Fixed(String),
    Asked,
}

#[derive(Clone, Debug)]
pub struct Spec {
    pub kind: Kind,
    pub name: String,
    /// A program and its arguments.
    pub command: Vec<String>,
    /// Where a DamExchange engine is running, in place of a command.
    pub address: Option<String>,
    pub chat: Vec<String>,
    pub think: Option<Duration>,
    pub depth: Option<u8>,
    pub options: Vec<(String, String)>,
    timeout: Option<Duration>,
    pub layout: Layout,
}

impl FromStr for Spec {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        Self::read(text).map_err(|cause| format!("{cause:#}"))
    }
}

impl Spec {
    pub const USUAL_THINKING: Duration = Duration::from_secs(1);

    fn read(text: &str) -> Result<Self> {
        let parts = split_outside_quotes(text);
        let head = parts[0].trim();
        let (word, rest) = head.split_once(':').unwrap_or((head, ""));
        let kind = match word.trim().to_lowercase().as_str() {
            "random" if rest.is_empty() => Kind::Random,
            "house" => Kind::House(Level::new(
                rest.trim()
                    .parse()
                    .ok()
                    .context("write a level from 1 to 6, as in house:3")?,
            )?),
            "exec" => Kind::Exec,
            "uci" => Kind::Uci(Dialect::Uci),
            "ucci" => Kind::Uci(Dialect::Ucci),
            "hub" => Kind::Hub,
            "dxp" => Kind::Dxp,
            _ => bail!(
                "write random, house:LEVEL, or a command after exec:, uci:, ucci:, hub: or dxp:"
            ),
        };
        let address = (kind == Kind::Dxp)
            .then(|| engine_address(rest))
            .transpose()?
            .flatten();
        let (name, command) = match kind {
            _ if let Some(address) = &address => (address.chars().take(30).collect(), Vec::new()),
            Kind::Random => ("random".to_owned(), Vec::new()),
            Kind::House(level) => (format!("house:{}", level.number()), Vec::new()),
            Kind::Exec | Kind::Uci(_) | Kind::Hub | Kind::Dxp => {
                let rest = if cfg!(windows) {
                    rest.replace('\\', "/")
                } else {
                    rest.to_owned()
                };
                let command = shlex::split(&rest).context("the command has an unclosed quote")?;
                (
                    name_of(&command).context("a command must follow the colon")?,
                    command,
                )
            }
        };
        let mut spec = Self {
            kind,
            name,
            command,
            address,
            chat: Vec::new(),
            think: None,
            depth: None,
            options: Vec::new(),
            timeout: None,
            layout: Layout::Drawn,
        };
        for setting in parts[1..].iter().filter(|part| !part.trim().is_empty()) {
            let (key, value) = setting.split_once('=').with_context(|| {
                format!("`{setting}` is no setting; a comma within a command needs quotes")
            })?;
            let (key, value) = (key.trim(), value.trim().trim_matches(['"', '\'']));
            spec.set(key, value).with_context(|| format!("`{key}`"))?;
        }
        Ok(spec)
    }

    fn set(&mut self, key: &str, value: &str) -> Result<()> {
        ensure!(!value.contains(char::is_control), "it must be one line");
        match (key.to_lowercase().as_str(), &mut self.kind) {
            ("name", _) if !value.is_empty() => self.name = value.to_owned(),
            ("think", Kind::Dxp) if time(value)? < SHORTEST_THINKING => {
                bail!("DamExchange cannot ask for less than {SHORTEST_THINKING:?} a move")
            }
            ("think", Kind::House(_) | Kind::Uci(_) | Kind::Hub | Kind::Dxp) => {
                self.think = Some(time(value)?)
            }
            ("timeout", Kind::Exec | Kind::Uci(_) | Kind::Hub | Kind::Dxp) => {
                self.timeout = Some(time(value)?)
            }
            ("chat", Kind::Dxp) => {
                ensure!(
                    value.len() <= LONGEST_CHAT_BYTES,
                    "it may have {LONGEST_CHAT_BYTES} bytes"
                );
                self.chat.push(value.to_owned());
            }
            ("depth", Kind::Uci(_) | Kind::Hub) => {
                let depth = value.parse().ok().filter(|&depth| depth > 0);
                self.depth = Some(depth.context("write a number from 1 to 255")?);
            }
            ("tracking", Kind::House(level)) => match value {
                "off" => *level = level.without_tracking(),
                "on" => {}
                _ => bail!("write on or off"),
            },
            ("layout", Kind::Exec) if value == "ask" => self.layout = Layout::Asked,
            ("layout", _) => {
                let setup = boardhall_engine::games().iter().find_map(|game| game.setup);
                self.layout = Layout::Fixed(setup.context("no game has layouts")?.check(value)?);
            }
            (_, Kind::Uci(_) | Kind::Hub) if let Some(option) = key.strip_prefix("option.") => {
                self.options.push((option.to_owned(), value.to_owned()));
            }
            _ => bail!("this kind of bot has no such setting; --help lists them"),
        }
        Ok(())
    }

    /// How long a program may stay silent.
    pub fn timeout(&self) -> Duration {
        let thinking = match self.kind {
            // It shares out its time itself.
            Kind::Dxp => 10 * self.think.unwrap_or(Self::USUAL_THINKING),
            _ => self.think.unwrap_or_default(),
        };
        self.timeout.unwrap_or(thinking + Duration::from_secs(30))
    }

    /// An engine's time for this move. None leaves it to `depth`.
    pub fn time_for(&self, turn: &Turn) -> Option<Duration> {
        let wished = self
            .think
            .or(self.depth.is_none().then_some(Self::USUAL_THINKING));
        wished.into_iter().chain(turn.time_budget()).min()
    }

    /// An option's name as the engine spells it.
    pub fn offered_option<'a>(&self, name: &str, offered: &'a [String]) -> Result<&'a String> {
        let found = offered
            .iter()
            .find(|known| known.eq_ignore_ascii_case(name));
        found.with_context(|| {
            format!(
                "{} has no option `{name}`; it has {}",
                self.name,
                offered.join(", ")
            )
        })
    }

    pub fn only_game(&self) -> Option<&'static str> {
        match self.kind {
            Kind::Uci(_) => Some("xiangqi"),
            Kind::Hub | Kind::Dxp => Some("draughts"),
            Kind::Random | Kind::House(_) | Kind::Exec => None,
        }
    }

    pub fn require_variant(&self, game: &str, variant: &str) -> Result<()> {
        let fault = match self.kind {
            Kind::Uci(_) if game != "xiangqi" => "a xiangqi engine",
            Kind::Hub | Kind::Dxp if (game, variant) != ("draughts", "international") => {
                "an engine for --game draughts --variant international"
            }
            _ => return Ok(()),
        };
        bail!("{} is {fault}, and plays nothing else", self.name)
    }

    /// Tries the program, so that a wrong command costs nobody a match.
    pub fn check(&self, variant: Option<Variant>) -> Result<()> {
        if let Some(variant) = variant {
            self.require_variant(variant.game().name, variant.name())?;
        }
        if !matches!(self.kind, Kind::Random | Kind::House(_))
            && let Program::JsonLines(process) = Program::start(self, false)?
        {
            process.kill();
        }
        Ok(())
    }
}

/// What follows `dxp:`, if it is an address and not a command.
fn engine_address(text: &str) -> Result<Option<String>> {
    if text.contains(ENGINE_PORT) || text.contains(CLIENT_PORT) {
        return Ok(None);
    }
    let is_address = text.trim().rsplit_once(':').is_some_and(|(host, port)| {
        !host.is_empty() && !host.contains([' ', '/']) && port.parse::<u16>().is_ok()
    });
    ensure!(
        is_address,
        "write HOST:PORT, or a command with {ENGINE_PORT} or {CLIENT_PORT} in it"
    );
    Ok(Some(text.trim().to_owned()))
}

/// The script in `python3 bots/greedy.py -v`, or else the program.
fn name_of(command: &[String]) -> Option<String> {
    let is_file = |word: &&String| Path::new(word).is_file();
    let word = command.iter().skip(1).find(is_file).or(command.first())?;
    Some(
        Path::new(word)
            .file_stem()?
            .to_string_lossy()
            .chars()
            .take(30)
            .collect(),
    )
}

fn time(text: &str) -> Result<Duration> {
    let sensible = Duration::from_micros(1)..=Duration::from_secs(86_400);
    let time = humantime::parse_duration(text)
        .ok()
        .filter(|time| sensible.contains(time));
    time.context("write a time of up to a day with its unit, such as 200ms or 5s")
}

fn split_outside_quotes(text: &str) -> Vec<&str> {
    let mut quote = None;
    let is_separator = |character| {
        match (quote, character) {
            (None, '"' | '\'') => quote = Some(character),
            (Some(open), _) if open == character => quote = None,
            _ => {}
        }
        quote.is_none() && character == ','
    };
    text.split(is_separator).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn commands_keep_their_quoted_commas() {
        let spec: Spec = "UCI:'my dir/fish' -x \"a,b\", depth=6 ,option.Skill Level=3,"
            .parse()
            .unwrap();
        assert_eq!(spec.command, ["my dir/fish", "-x", "a,b"]);
        assert_eq!((spec.name.as_str(), spec.depth), ("fish", Some(6)));
        assert_eq!(spec.options, [("Skill Level".into(), "3".into())]);
    }

    #[test]
    fn a_mistake_is_named() {
        for (text, cause) in [
            ("", "write random"),
            ("house", "write a level"),
            ("house:7", "no house bot of level 7"),
            ("house:5,think=20", "`think`: write a time"),
            (
                "house:5,depth=3",
                "`depth`: this kind of bot has no such setting",
            ),
            ("dxp:engine -p 1", "{port}"),
            ("dxp:engine {port},think=20ms", "less than 60ms"),
            ("dxp:engine {port},depth=3", "no such setting"),
            ("exec:", "a command must follow"),
            ("exec:bot a,b", "needs quotes"),
            ("exec:'bot", "unclosed quote"),
            ("random,layout=FFF", "`layout`"),
        ] {
            let said = text.parse::<Spec>().unwrap_err();
            assert!(said.contains(cause), "{text}: {said}");
        }
    }
}
