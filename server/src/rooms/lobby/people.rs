//! Who is in a lobby: those who have entered it, and the bots that play there.

use std::collections::{HashMap, HashSet};

use boardhall_protocol::{Player, Table, build};

use crate::base::ids::PlayerId;
use crate::domain::window::Window;
use crate::runtime::presence::Presence;

pub struct People {
    /// Each player's row, and how many reasons they have to be here: sockets, and being at play.
    present: HashMap<PlayerId, (i64, usize)>,
    playing_bots: HashSet<PlayerId>,
    arrivals: i64,
    pub rows: Window<Player>,
    pub count_changed: bool,
}

impl People {
    pub fn new() -> Self {
        Self {
            present: HashMap::new(),
            playing_bots: HashSet::new(),
            arrivals: 0,
            rows: Window::new(),
            count_changed: false,
        }
    }

    pub fn count(&self) -> u64 {
        self.present.len() as u64
    }

    pub fn arrive(&mut self, player: PlayerId, card: Player) {
        self.arrivals += 1;
        let (row, reasons) = self.present.entry(player).or_insert((self.arrivals, 0));
        *reasons += 1;
        self.rows.set(*row, card.id.clone(), card);
        self.count_changed = true;
    }

    pub fn depart(&mut self, player: PlayerId) {
        if let Some((row, reasons)) = self.present.get_mut(&player) {
            *reasons -= 1;
            if *reasons == 0 {
                self.rows.remove(*row);
                self.present.remove(&player);
                self.count_changed = true;
            }
        }
    }

    pub fn rename(&mut self, player: PlayerId, card: Player) {
        if let Some(&(row, _)) = self.present.get(&player) {
            self.rows.set(row, card.id.clone(), card);
        }
    }

    /// A bot seeks without entering, so a lobby full of bots' matches would seem empty.
    pub fn count_bots_at<'a>(
        &mut self,
        running: impl Iterator<Item = &'a Table>,
        presence: &Presence,
    ) {
        let mut gone = std::mem::take(&mut self.playing_bots);
        let seated = running.flat_map(|table| [&table.players.first, &table.players.second]);
        for bot in seated.flatten().filter(|player| player.bot) {
            let id = bot.id.parse().ok().filter(|&id| presence.is_present(id));
            if let Some(id) = id
                && self.playing_bots.insert(id)
                && !gone.remove(&id)
            {
                self.arrive(
                    id,
                    build!(Player {
                        id: bot.id.clone(),
                        name: bot.name.clone(),
                        bot: true
                    }),
                );
            }
        }
        gone.into_iter().for_each(|id| self.depart(id));
    }
}
