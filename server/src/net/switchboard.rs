//! The hub behind a lock, with the lines to every room and every client.

use std::collections::BTreeMap;
use std::hash::{BuildHasher, RandomState};
use std::sync::{Arc, Mutex, MutexGuard, mpsc};
use std::time::{Duration, Instant};

use antfront_format::protocol::{Dismissal, Invite, Join, MatchCode, Version};
use antfront_server_core::{Hub, HubOutput, HubWrite, Origin, PeerId, Stored, Surroundings};
use tokio::runtime::Handle;
use tokio::sync::watch;

use super::outbox::Outbox;
use super::room_task::{self, Mail, RoomLine};
use crate::config::Config;
use crate::lock::locked;
use crate::report::{Event, Metrics};
use crate::storage::{DataDir, ReplayKeys, Results, SavedMatch};

/// Events that nobody reads are dropped past this.
pub(crate) const MAX_UNREAD_EVENTS: usize = 4096;

pub(crate) struct Switchboard {
    /// As it was at the start. The hub has what a reload can change.
    pub config: Config,
    pub data_dir: DataDir,
    pub metrics: Metrics,
    /// None if replays are not shared.
    pub sharing: Option<Sharing>,
    rooms_runtime: Handle,
    /// Holds what the clients are told, once the server is to stop.
    finished: watch::Sender<Option<Dismissal>>,
    state: Mutex<State>,
    results: Mutex<Results>,
}

/// What links to replays are made from.
pub(crate) struct Sharing {
    pub keys: ReplayKeys,
    pub server: Invite,
}

struct State {
    hub: Hub,
    rooms: BTreeMap<MatchCode, RoomLine>,
    clients: BTreeMap<PeerId, Outbox>,
    /// Games whose rooms are about to open.
    saved: BTreeMap<MatchCode, SavedMatch>,
    events: Option<mpsc::SyncSender<Event>>,
}

impl State {
    fn emit(&self, event: Event) {
        if let Some(events) = &self.events {
            events.try_send(event).ok();
        }
    }
}

impl Switchboard {
    /// Starts the rooms of the games saved in `data_dir`.
    pub(crate) fn open(
        config: Config,
        data_dir: DataDir,
        metrics: Metrics,
        sharing: Option<Sharing>,
        rooms_runtime: Handle,
        events: mpsc::SyncSender<Event>,
    ) -> Arc<Self> {
        let saved: BTreeMap<_, _> = data_dir.saved_matches().collect();
        let stored = Stored {
            bans: data_dir.bans(),
            next_id: data_dir.next_id(),
            saved: saved.iter().map(|(code, saved)| (code.clone(), saved.game.clone())).collect(),
            parked: data_dir.parked_matches(),
            is_draining: data_dir.is_draining(),
        };
        let hub = Hub::new(Arc::new(config.host_settings()), stored, surroundings());
        data_dir.trim_replays(config.limits.replay_space_mb);
        let state = State { hub, rooms: BTreeMap::new(), clients: BTreeMap::new(), saved, events: Some(events) };
        let board = Arc::new(Self {
            config,
            results: data_dir.results().into(),
            data_dir,
            metrics,
            sharing,
            rooms_runtime,
            finished: watch::Sender::new(None),
            state: Mutex::new(state),
        });
        board.poll();
        board
    }

    /// Calls the hub, and carries out what it asks.
    pub(crate) fn with_hub<T>(self: &Arc<Self>, call: impl FnOnce(&mut Hub) -> T) -> T {
        let mut state = self.state();
        let answer = call(&mut state.hub);
        self.carry_out(&mut state);
        answer
    }

    pub(crate) fn connect(&self, origin: Origin) -> Result<PeerId, Dismissal> {
        self.state().hub.connect(Instant::now(), origin)
    }

    pub(super) fn join(
        self: &Arc<Self>,
        peer: PeerId,
        version: Version,
        join: Join,
        outbox: Outbox,
    ) -> Result<RoomLine, Dismissal> {
        let mut state = self.state();
        if let Some(why) = *self.finished.borrow() {
            return Err(why);
        }
        let code = state.hub.join(Instant::now(), peer, version, join)?;
        state.clients.insert(peer, outbox);
        self.carry_out(&mut state);
        state.rooms.get(&code).cloned().ok_or(Dismissal::Fault)
    }

    pub(super) fn disconnect(&self, peer: PeerId) {
        let mut state = self.state();
        state.hub.disconnect(peer);
        state.clients.remove(&peer);
    }

    pub(super) fn outbox(&self, peer: PeerId) -> Option<Outbox> {
        self.state().clients.get(&peer).cloned()
    }

    pub(super) fn poll(self: &Arc<Self>) {
        let census = self.with_hub(|hub| {
            hub.poll(Instant::now());
            hub.census()
        });
        let metrics = &self.metrics;
        metrics.connections.set(census.connections as i64);
        metrics.lobbies.set(census.lobbies as i64);
        metrics.matches.set(census.games as i64);
        metrics.parked_matches.set(census.parked as i64);
        metrics.players.set(census.players as i64);
        metrics.spectators.set(census.spectators as i64);
        metrics.draining.set(census.is_draining.into());
        metrics.beat();
    }

    pub(super) fn emit(&self, event: Event) {
        self.state().emit(event);
    }

    pub(crate) fn post(&self, code: &MatchCode, mail: Mail) {
        if let Some(room) = self.state().rooms.get(code) {
            room.send(mail).ok();
        }
    }

    /// Only the first reason counts.
    pub(crate) fn finish(&self, why: Dismissal) {
        self.finished.send_modify(|finished| *finished = finished.or(Some(why)));
    }

    pub(crate) fn is_finished(&self) -> bool {
        self.finished.borrow().is_some()
    }

    pub(crate) async fn finished(&self) -> Option<Dismissal> {
        *self.finished.subscribe().wait_for(Option::is_some).await.ok()?
    }

    /// The rooms stop as they are, so that a restart resumes their games.
    pub(super) fn dismiss_everyone(&self, why: Dismissal) {
        let state = self.state();
        state.rooms.values().for_each(|room| drop(room.send(Mail::Close)));
        state.clients.values().for_each(|outbox| outbox.dismiss(why));
    }

    pub(super) async fn everyone_has_gone(&self) {
        while !self.state().clients.is_empty() {
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
    }

    pub(super) fn close_events(&self) {
        self.state().events = None;
    }

    fn carry_out(self: &Arc<Self>, state: &mut State) {
        while let Some(output) = state.hub.next_output() {
            match output {
                HubOutput::Open(opening) => {
                    let (code, saved) = (opening.code.clone(), state.saved.remove(&opening.code));
                    state.rooms.insert(code, room_task::spawn(Arc::clone(self), &self.rooms_runtime, opening, saved));
                }
                HubOutput::ToRoom(code, input) => {
                    if let Some(room) = state.rooms.get(&code) {
                        room.send(Mail::Input(input, None)).ok();
                    }
                }
                HubOutput::Close(code) => {
                    if let Some(room) = state.rooms.remove(&code) {
                        room.send(Mail::Close).ok();
                    }
                }
                HubOutput::Write(HubWrite::Bans(bans)) => self.data_dir.save_bans(&bans),
                HubOutput::Write(HubWrite::NextId(id)) => self.data_dir.save_next_id(id),
                HubOutput::Write(HubWrite::ForgetParked(game)) => self.data_dir.forget_parked(game),
                HubOutput::Write(HubWrite::Draining(is_draining)) => self.data_dir.save_draining(is_draining),
                HubOutput::Write(HubWrite::Audit(entry)) => self.data_dir.log_audit_entry(&entry),
                HubOutput::Presence(presence) => state.emit(Event::Presence(presence)),
                HubOutput::Finished => self.finish(Dismissal::Closing),
            }
        }
    }

    pub(crate) fn results(&self) -> MutexGuard<'_, Results> {
        locked(&self.results)
    }

    fn state(&self) -> MutexGuard<'_, State> {
        locked(&self.state)
    }
}

/// The real clocks, and fresh chance.
pub(super) fn surroundings() -> Surroundings {
    let now = Instant::now();
    Surroundings { now, unix_seconds: jiff::Timestamp::now().as_second(), entropy: RandomState::new().hash_one(now) }
}
