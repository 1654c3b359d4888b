//! A lobby while anyone is in it. All that it holds can be made again from the store and sockets.

use std::collections::{HashMap, VecDeque};
use std::sync::Arc;
use std::time::Duration;

use boardhall_protocol::{Lobby, LobbyChanges, Message, Player, SeatChoice, Status, Table, build};
use tokio::time::{Instant, MissedTickBehavior, interval, sleep};

use super::Order;
use super::seeks::{Seek, SeekKind, Seeks};
use super::window::Window;
use crate::cluster::{Room, Turn};
use crate::hall::Hall;
use crate::matches::{self, Header, Options};
use crate::rooms::{Inbox, Letter};
use crate::settings::LOBBY_ROWS;
use crate::socket::{Delivery, Reply, Signal, Socket, broadcast};
use crate::store::matches as stored;
use crate::{MatchId, Outcome, PlayerId, wire};

const BATCH: Duration = Duration::from_millis(200);
const LINGER: Duration = Duration::from_secs(5);
/// Tables whose creator is away are read but not shown, so more are read than fit.
const TABLES_READ: usize = 10 * LOBBY_ROWS;
const TICKETS_KEPT: usize = 512;

struct Actor {
    hall: Arc<Hall>,
    id: String,
    sockets: HashMap<u64, Arc<Socket>>,
    /// Each player's row in `people`, and how many sockets they have here.
    present: HashMap<PlayerId, (i64, usize)>,
    arrivals: i64,
    people: Window<Player>,
    /// Waiting and running. None until someone enters.
    tables: Option<[Window<Table>; 2]>,
    must_reread: bool,
    seeks: Seeks,
    /// The tickets of the latest seeks that were paired, which their nodes may yet send again.
    paired: VecDeque<u64>,
    seeks_changed: bool,
    count_changed: bool,
}

pub async fn run(hall: Arc<Hall>, id: String, mut inbox: Inbox<Order>) {
    let room = Room::Lobby(id.clone());
    loop {
        let turn = match &hall.cluster {
            Some(cluster) => {
                cluster
                    .claim_or_relay(&hall, &room, (&hall.lobbies, &id), &mut inbox)
                    .await
            }
            None => Ok(Turn::Serve),
        };
        match turn {
            Ok(Turn::Leave) => return,
            Ok(Turn::Serve) => serve(Arc::clone(&hall), id.clone(), &mut inbox).await,
            // Dropping a letter answers it with `unavailable`. Some may have been news of a table.
            Err(_) => {
                while inbox.try_recv().is_some() {}
                inbox.put_back(Box::new(Letter::new(None, Order::Reread, Reply::default())));
                sleep(BATCH).await;
            }
        }
        if inbox.is_closed() {
            return;
        }
        if let Some(cluster) = hall.cluster.as_ref().filter(|_| turn.is_ok()) {
            let _ = hall.store.release(&room, cluster.node).await;
        }
        if hall.lobbies.close(&id, &inbox, || ()) {
            return;
        }
    }
}

/// Returns when the lobby is idle, or the hall has stopped.
async fn serve(hall: Arc<Hall>, id: String, inbox: &mut Inbox<Order>) {
    let mut actor = Actor {
        hall,
        id,
        sockets: HashMap::new(),
        present: HashMap::new(),
        arrivals: 0,
        people: Window::new(),
        tables: None,
        must_reread: false,
        seeks: Seeks::default(),
        paired: VecDeque::new(),
        seeks_changed: false,
        count_changed: false,
    };
    let mut batches = interval(BATCH);
    batches.set_missed_tick_behavior(MissedTickBehavior::Delay);
    let mut last_letter = Instant::now();
    loop {
        tokio::select! {
            biased;
            _ = batches.tick() => {
                if actor.hall.require_service().is_ok() {
                    actor.must_reread = actor.must_reread && actor.reread().await.is_err();
                    actor.pair_ripe_seeks().await;
                    actor.send_batch().await;
                }
                let is_idle = actor.sockets.is_empty() && actor.seeks.is_empty() && last_letter.elapsed() >= LINGER;
                if is_idle {
                    return;
                }
            }
            letter = inbox.recv() => match letter {
                Some(letter) => {
                    last_letter = Instant::now();
                    actor.read(*letter).await;
                }
                None => return,
            },
        }
    }
}

impl Actor {
    async fn read(
        &mut self,
        Letter {
            socket,
            order,
            reply,
            ..
        }: Letter<Order>,
    ) {
        if let (Order::Enter(..) | Order::Seek(..), Err(error)) =
            (&order, self.hall.require_service())
        {
            return reply.send(Err(error));
        }
        match (order, socket) {
            (Order::Enter(card, snapshot), Some(socket)) => {
                return reply.send(self.enter(socket, card, *snapshot).await);
            }
            (Order::Seek(kind, seeker), Some(socket)) => {
                return self
                    .seek(
                        kind,
                        Seek {
                            socket,
                            seeker: *seeker,
                            since: Instant::now(),
                        },
                        reply,
                    )
                    .await;
            }
            (Order::Leave, Some(socket)) => self.leave(&socket),
            (Order::Detach, Some(socket)) => {
                self.leave(&socket);
                self.seeks_changed |= self.seeks.remove(&socket, None);
            }
            (Order::Unseek(kind), Some(socket)) => {
                self.seeks_changed |= self.seeks.remove(&socket, Some(&kind))
            }
            (Order::Rename(card), Some(socket)) => {
                if let Some(&(row, _)) = self.present.get(&socket.player) {
                    self.people.set(row, card.id.clone(), card);
                }
            }
            (Order::Table(key, table), _) => self.list(key, table.map(|table| *table)),
            (Order::Tell(message, skip), _) => {
                broadcast(
                    self.sockets.values(),
                    &[Delivery {
                        skip,
                        ..Delivery::of(&message)
                    }],
                )
                .await
            }
            (Order::Reread, _) => self.must_reread = true,
            (_, None) => {}
        }
        reply.send(Ok(()));
    }

    async fn enter(&mut self, socket: Arc<Socket>, card: Player, mut snapshot: Lobby) -> Outcome {
        if self.tables.is_none() {
            let mut tables = [Window::new(), Window::new()];
            for (window, waiting) in tables.iter_mut().zip([true, false]) {
                window.replace(self.read_tables(waiting).await?);
                // Nobody is here yet to be told of these.
                window.batch();
            }
            self.tables = Some(tables);
        }
        if !socket.enter(&self.id) {
            return Ok(());
        }
        if self
            .sockets
            .insert(socket.id, Arc::clone(&socket))
            .is_none()
        {
            self.arrivals += 1;
            let (row, sockets) = self
                .present
                .entry(socket.player)
                .or_insert((self.arrivals, 0));
            *sockets += 1;
            self.people.set(*row, card.id.clone(), card);
            self.count_changed = true;
        }
        snapshot.people = self.people.snapshot();
        snapshot.people_count = self.present.len() as u64;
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

    async fn reread(&mut self) -> Outcome {
        if self.tables.is_some() {
            let read = [
                self.read_tables(true).await?,
                self.read_tables(false).await?,
            ];
            for (window, rows) in self.tables.iter_mut().flatten().zip(read) {
                window.replace(rows);
            }
        }
        Ok(())
    }

    async fn read_tables(&self, waiting: bool) -> Outcome<Vec<(i64, String, Table)>> {
        let (store, mut rows) = (&self.hall.store, Vec::new());
        let summaries = store.unfinished_in(&self.id, waiting, TABLES_READ).await?;
        let shown = summaries.iter().filter(|summary| {
            summary
                .header
                .options
                .is_shown(waiting, self.hall.people.is_present(summary.header.creator))
        });
        for summary in shown.take(LOBBY_ROWS).collect::<Vec<_>>() {
            let header = &summary.header;
            rows.push((
                header.key,
                header.id.to_string(),
                store.table(summary).await?,
            ));
        }
        Ok(rows)
    }

    fn leave(&mut self, socket: &Socket) {
        if self.sockets.remove(&socket.id).is_none() {
            return;
        }
        if let Some((row, sockets)) = self.present.get_mut(&socket.player) {
            *sockets -= 1;
            if *sockets == 0 {
                self.people.remove(*row);
                self.present.remove(&socket.player);
                self.count_changed = true;
            }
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

    async fn seek(&mut self, kind: SeekKind, seek: Seek, reply: Reply) {
        if self.paired.contains(&seek.seeker.ticket) {
            seek.socket.signal(Signal::SeekEnded(seek.seeker.ticket));
            return reply.send(Ok(()));
        }
        if self.seeks.renew(&kind, &seek) || !seek.socket.enter(&self.id) {
            return reply.send(Ok(()));
        }
        self.seeks_changed = true;
        match self.pair(&kind, &seek).await {
            // The seeker's own node loads it, so that a lobby's matches spread over the cluster.
            Ok(Some(id)) => reply.answer(Ok(matches::naming(id))),
            Ok(None) => {
                self.seeks.add(kind, seek);
                reply.send(Ok(()));
            }
            Err(error) => reply.send(Err(error)),
        }
    }

    async fn pair_ripe_seeks(&mut self) {
        while let Some((kind, seek)) = self.seeks.take_ripe() {
            let Ok(Some(id)) = self.pair(&kind, &seek).await else {
                return self.seeks.add(kind, seek);
            };
            self.seeks_changed = true;
            self.hall
                .post_match(id, None, matches::Order::Wake, Reply::default());
        }
    }

    /// Stores a match with the best partner, if there is one. After a failure they still wait.
    async fn pair(&mut self, kind: &SeekKind, seek: &Seek) -> Outcome<Option<MatchId>> {
        let options = Options {
            variant: wire::variant(&kind.game, Some(&kind.variant))?,
            seat: SeatChoice::Random,
            pace: kind.pace,
            lobby: Some(self.id.clone()),
            opponent: None,
            position: None,
            rated: kind.rated,
            spectators: true,
        };
        let Some(partner) = self.seeks.take_partner(kind, seek) else {
            return Ok(None);
        };
        let header = Header::new(partner.socket.player, options);
        let statements = stored::insert(
            &header,
            None,
            header.deal_seats(Some(seek.socket.player)),
            self.hall.now(),
        );
        if let Err(cause) = self.hall.store.write(statements).await {
            self.seeks.add(kind.clone(), partner);
            return Err(cause.into());
        }
        for paired in [seek, &partner] {
            paired
                .socket
                .signal(Signal::SeekEnded(paired.seeker.ticket));
            self.paired.push_front(paired.seeker.ticket);
        }
        self.paired.truncate(TICKETS_KEPT);
        Ok(Some(header.id))
    }

    async fn send_batch(&mut self) {
        let (people, mut people_gone) = self.people.batch();
        let (mut tables, mut tables_gone) = (Vec::new(), Vec::new());
        for (changed, gone) in self.tables.iter_mut().flatten().map(Window::batch) {
            tables.extend(changed);
            tables_gone.extend(gone);
        }
        // Someone who left and came back, or a table that was joined, has only changed its row.
        people_gone.retain(|id| !people.iter().any(|player| player.id == *id));
        tables_gone.retain(|id| !tables.iter().any(|table| table.match_id == *id));
        let seeks_changed = std::mem::take(&mut self.seeks_changed);
        let rows = people.len() + people_gone.len() + tables.len() + tables_gone.len();
        let has_news = std::mem::take(&mut self.count_changed) || seeks_changed || rows > 0;
        if has_news && !self.sockets.is_empty() {
            let changes = build!(LobbyChanges {
                lobby: self.id.clone(),
                people,
                people_gone,
                people_count: self.present.len() as u64,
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
