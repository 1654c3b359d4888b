//! A lobby while anyone is in it. All that it holds can be made again from the store and sockets.

mod boards;
mod pairing;
mod people;

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Answer, Lobby, LobbyChanges, Message, Player, Status, Table, build};
use boards::Boards;
use futures_util::future::BoxFuture;
use people::People;
use tokio::time::{Instant, MissedTickBehavior, interval};

use crate::base::errors::Outcome;
use crate::base::ids::{LobbyId, PlaceId};
use crate::base::limits::LOBBY_ROWS;
use crate::domain::matches::{Stage, Summary};
use crate::domain::seeks::Seeks;
use crate::domain::window::Window;
use crate::runtime::hall::Hall;
use crate::runtime::orders::{LobbyOrder, Order};
use crate::runtime::rooms::{Exit, Inbox, Letter, Room};
use crate::runtime::socket::{Delivery, Socket, broadcast};

const BATCH: Duration = Duration::from_millis(200);
/// How often the running matches are looked over, for their boards and bots.
const SURVEY: Duration = Duration::from_secs(1);
const LINGER: Duration = Duration::from_secs(5);
/// Tables whose creator is away are read but not shown, so more are read than fit.
const TABLES_READ: usize = 10 * LOBBY_ROWS;
const STAGES: [Stage; 2] = [Stage::Waiting, Stage::Running];

pub struct LobbyRoom {
    id: LobbyId,
    sockets: HashMap<u64, Arc<Socket>>,
    people: People,
    boards: Boards,
    next_survey: Instant,
    /// By [`STAGES`]. None until someone enters.
    tables: Option<[Window<Table>; 2]>,
    must_reread: bool,
    seeks: Seeks<Arc<Socket>>,
    /// The tickets of the latest seeks that have ended, which their nodes may yet send again.
    paired: VecDeque<u64>,
    seeks_changed: bool,
    new_name: Option<String>,
}

impl Room for LobbyRoom {
    fn serve<'a>(&'a mut self, hall: &'a Arc<Hall>, inbox: &'a mut Inbox) -> BoxFuture<'a, Exit> {
        Box::pin(self.run(hall, inbox))
    }

    fn detach(&mut self, socket: &Socket) {
        self.leave(socket);
        self.seeks_changed |= self.seeks.remove(socket.id, None);
    }

    /// A letter that was refused may have been news of a table, for those on another node.
    fn must_recover(&self) -> bool {
        true
    }
}

impl LobbyRoom {
    pub fn new(id: LobbyId) -> Self {
        Self {
            id,
            sockets: HashMap::new(),
            people: People::new(),
            boards: Boards::default(),
            next_survey: Instant::now(),
            tables: None,
            must_reread: false,
            seeks: Seeks::new(),
            paired: VecDeque::new(),
            seeks_changed: false,
            new_name: None,
        }
    }

    async fn run(&mut self, hall: &Arc<Hall>, inbox: &mut Inbox) -> Exit {
        let mut batches = interval(BATCH);
        batches.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let mut last_letter = Instant::now();
        loop {
            tokio::select! {
                biased;
                _ = batches.tick() => {
                    if hall.require_service().is_ok() {
                        self.must_reread = self.must_reread && self.reread(hall).await.is_err();
                        self.pair_ripe_seeks(hall).await;
                        self.boards.send_changes(&self.id).await;
                        if Instant::now() >= self.next_survey {
                            self.survey(hall);
                        }
                        self.send_batch().await;
                    }
                    if self.sockets.is_empty() && self.seeks.is_empty() && last_letter.elapsed() >= LINGER {
                        return Exit::Idle;
                    }
                }
                letter = inbox.recv() => {
                    let Some(letter) = letter else {
                        return Exit::Closed;
                    };
                    let Letter { socket, order, reply } = *letter;
                    last_letter = Instant::now();
                    reply.answer(self.follow(hall, order, socket).await);
                }
            }
        }
    }

    async fn follow(
        &mut self,
        hall: &Hall,
        order: Order,
        socket: Option<Arc<Socket>>,
    ) -> Outcome<Answer> {
        match (order, socket) {
            (Order::Wake, _) => self.must_reread = true,
            (Order::Detach, Some(socket)) => self.detach(&socket),
            (Order::Tell(message, skip), _) => {
                let delivery = Delivery {
                    skip,
                    ..Delivery::of(&message)
                };
                broadcast(self.sockets.values(), &[delivery]).await;
            }
            (Order::Board(state), _) => self.boards.take(*state),
            (Order::Lobby(order), socket) => return self.follow_own(hall, order, socket).await,
            _ => {}
        }
        Ok(Answer::default())
    }

    async fn follow_own(
        &mut self,
        hall: &Hall,
        order: LobbyOrder,
        socket: Option<Arc<Socket>>,
    ) -> Outcome<Answer> {
        match (order, socket) {
            (LobbyOrder::Enter(card, snapshot), Some(socket)) => {
                hall.require_service()?;
                self.enter(hall, socket, *card, *snapshot).await?;
            }
            (LobbyOrder::Seek(seek), Some(socket)) => {
                hall.require_service()?;
                return self.seek(hall, socket, seek.0, seek.1).await;
            }
            (LobbyOrder::WantBoards(false), Some(socket)) => self.boards.remove_viewer(&socket),
            (LobbyOrder::WantBoards(true), Some(socket)) => {
                if self.sockets.contains_key(&socket.id) && self.boards.add_viewer(&self.id, socket)
                {
                    self.next_survey = Instant::now();
                }
            }
            (LobbyOrder::Leave, Some(socket)) => self.leave(&socket),
            (LobbyOrder::Unseek(kind), Some(socket)) => {
                self.seeks_changed |= self.seeks.remove(socket.id, Some(&kind));
            }
            (LobbyOrder::RenamePlayer(card), Some(socket)) => {
                self.people.rename(socket.player, *card)
            }
            (LobbyOrder::RenameLobby(name), _) => self.new_name = Some(name),
            (LobbyOrder::Table(key, table), _) => self.list(key, table.map(|table| *table)),
            (_, None) => {}
        }
        Ok(Answer::default())
    }

    async fn enter(
        &mut self,
        hall: &Hall,
        socket: Arc<Socket>,
        card: Player,
        mut snapshot: Lobby,
    ) -> Outcome {
        if self.tables.is_none() {
            let mut tables = [Window::new(), Window::new()];
            for (window, rows) in tables.iter_mut().zip(self.read_tables(hall).await?) {
                window.replace(rows);
                // Nobody is here yet to be told of these.
                window.batch();
            }
            self.people
                .count_bots_at(tables[1].newest(), &hall.presence);
            self.tables = Some(tables);
        }
        if !socket.enter((&self.id).into()) {
            return Ok(());
        }
        if self
            .sockets
            .insert(socket.id, Arc::clone(&socket))
            .is_none()
        {
            self.people.arrive(socket.player, card);
        }
        snapshot.people = self.people.rows.snapshot();
        snapshot.people_count = self.people.count();
        snapshot.tables = self
            .tables
            .iter_mut()
            .flatten()
            .flat_map(Window::snapshot)
            .collect();
        snapshot.seeks = self.seeks.rows();
        socket.send(&Message::Lobby(snapshot));
        Ok(())
    }

    async fn reread(&mut self, hall: &Hall) -> Outcome {
        if self.tables.is_some() {
            let read = self.read_tables(hall).await?;
            for (window, rows) in self.tables.iter_mut().flatten().zip(read) {
                window.replace(rows);
            }
        }
        Ok(())
    }

    /// By [`STAGES`].
    async fn read_tables(&self, hall: &Hall) -> Outcome<Vec<Vec<(i64, String, Table)>>> {
        let (place, mut lists) = (PlaceId::from(&self.id), Vec::new());
        for stage in STAGES {
            let mut summaries = hall.store.unfinished_in(&place, stage, TABLES_READ).await?;
            summaries.retain(|Summary { header, .. }| {
                let creator_here = hall.presence.is_present(header.creator);
                header
                    .options
                    .is_shown(stage == Stage::Waiting, creator_here)
            });
            summaries.truncate(LOBBY_ROWS);
            let tables = hall.store.tables_in(&place, &summaries).await?.into_iter();
            lists.push(
                tables
                    .map(|(key, table)| (key, table.match_id.clone(), table))
                    .collect(),
            );
        }
        Ok(lists)
    }

    fn leave(&mut self, socket: &Socket) {
        if self.sockets.remove(&socket.id).is_some() {
            self.people.depart(socket.player);
            self.boards.remove_viewer(socket);
        }
    }

    fn survey(&mut self, hall: &Arc<Hall>) {
        self.next_survey = Instant::now() + SURVEY;
        if let Some([_, running]) = &self.tables {
            self.people.count_bots_at(running.newest(), &hall.presence);
            self.boards.ask(hall, &self.id, running.newest());
        }
    }

    fn list(&mut self, key: i64, table: Option<Table>) {
        for (window, waiting) in self.tables.iter_mut().flatten().zip([true, false]) {
            match table
                .as_ref()
                .filter(|table| (table.status == Status::Waiting) == waiting)
            {
                Some(table) => window.set(key, table.match_id.clone(), table.clone()),
                None => window.remove(key),
            }
        }
    }

    async fn send_batch(&mut self) {
        let (people, mut people_gone) = self.people.rows.batch();
        let (mut tables, mut tables_gone) = (Vec::new(), Vec::new());
        for (changed, gone) in self.tables.iter_mut().flatten().map(Window::batch) {
            tables.extend(changed);
            tables_gone.extend(gone);
        }
        // Someone who left and came back, or a table that was joined, has only changed its row.
        people_gone.retain(|id| !people.iter().any(|player| player.id == *id));
        tables_gone.retain(|id| !tables.iter().any(|table| table.match_id == *id));
        let seeks_changed = std::mem::take(&mut self.seeks_changed);
        let name = self.new_name.take();
        let rows = people.len() + people_gone.len() + tables.len() + tables_gone.len();
        let has_news = std::mem::take(&mut self.people.count_changed)
            || seeks_changed
            || name.is_some()
            || rows > 0;
        if has_news && !self.sockets.is_empty() {
            let changes = build!(LobbyChanges {
                lobby: self.id.to_string(),
                name,
                people,
                people_gone,
                people_count: self.people.count(),
                tables,
                tables_gone,
                seeks: seeks_changed.then(|| self.seeks.rows()),
            });
            broadcast(
                self.sockets.values(),
                &[Delivery::of(&Message::LobbyChanges(changes))],
            )
            .await;
        }
    }
}
