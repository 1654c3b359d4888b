//! One seat's next move, put together from actions.

use super::army::{Army, setup_of};
use super::encoding::{Encoding, Legal};
use super::junqi::{Known, move_of};
use super::table::Table;
use crate::junqi::move_text;
use crate::{Game, Refusal, Seat, Variant};

/// A move or a layout in the making, with what its seat observes meanwhile.
#[derive(Clone)]
pub struct Draft {
    source: Source,
    legal: Legal,
}

#[derive(Clone)]
enum Source {
    Game(Box<dyn Table>, Seat),
    View(Box<Known>),
    Army(Army),
}

impl Draft {
    /// For a seat of a game. It has no actions unless that seat is to move.
    pub fn new(game: &Game, seat: Seat) -> Result<Self, Refusal> {
        let encoding = Encoding::of(game.variant())?;
        let (table, mut legal) = ((encoding.lay_table)(game), Legal::none(encoding));
        if seat == game.turn() && game.outcome().is_none() {
            table.list(&mut legal);
        }
        let source = Source::Game(table, seat);
        Ok(Self { source, legal })
    }

    /// For the Junqi player on move, from what a server has sent them and the number of moves
    /// since the last attack.
    pub fn from_view(
        variant: &str,
        position: &str,
        possible_ranks: &[(String, String)],
        moves: &[String],
        quiet_moves: u32,
    ) -> Result<Self, Refusal> {
        let mut legal = Legal::none(Encoding::of(Variant::find("junqi", variant)?)?);
        let known = Known::read(position, possible_ranks, quiet_moves)?;
        for text in moves {
            let step = known.step_of(move_text::parse(text)?);
            legal.add_once(step.ok_or_else(|| Refusal::unreadable_move(text, "a6-a7"))?);
        }
        let source = Source::View(Box::new(known));
        Ok(Self { source, legal })
    }

    /// For a layout.
    pub fn for_layout(variant: Variant) -> Result<Self, Refusal> {
        setup_of(variant)?;
        let (army, mut legal) = (Army::default(), Legal::none(Encoding::of(variant)?));
        army.list(&mut legal);
        let source = Source::Army(army);
        Ok(Self { source, legal })
    }

    /// How its actions and planes are laid out.
    pub fn encoding(&self) -> &'static Encoding {
        self.legal.encoding
    }

    /// For each action, whether it may be taken now.
    pub fn mask(&self) -> Vec<bool> {
        let mut mask = Vec::new();
        self.legal.append_mask(&mut mask);
        mask
    }

    /// The planes, one after another.
    pub fn observation(&self) -> Vec<u8> {
        let mut observation = Vec::new();
        let planes = &mut self.encoding().append_planes(&mut observation);
        match &self.source {
            Source::Game(table, seat) => table.draw(*seat, planes),
            Source::View(known) => known.draw(planes),
            Source::Army(army) => army.draw(planes),
        }
        observation
    }

    /// Takes an action, and gives the text of the move or layout once it is whole. No action is
    /// left after that. A refusal changes nothing.
    pub fn step(&mut self, action: i64) -> Result<Option<String>, Refusal> {
        let step = self.legal.check(action)?;
        let text = match &mut self.source {
            Source::Game(table, _) => table.spell(step),
            Source::View(known) => move_of(step, known.seat()).map(|whole| whole.to_string()),
            Source::Army(army) => army.extend(step),
        };
        self.legal.actions.clear();
        match (&self.source, &text) {
            (Source::Game(table, _), None) => table.list(&mut self.legal),
            (Source::Army(army), None) => army.list(&mut self.legal),
            _ => {}
        }
        Ok(text)
    }
}
