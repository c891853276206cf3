//! The real client, with a store in memory that outlives it.

use std::cell::RefCell;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;
use std::time::Instant;

use antfront_client_core::store::{Item, MemoryStore, Shelf};
use antfront_client_core::{ClientEvent, Driver, JoinOptions, SessionView, Store};
use antfront_format::protocol::{Fingerprint, Hex, Secret};
use antfront_format::replay::{End, Replay};
use antfront_format::secret::derive_secret;

use crate::network::conditions::Conditions;

/// Of the simulated server.
pub(super) const FINGERPRINT: Fingerprint = Hex([7; 16]);
const SHELVES: [Shelf; 5] = [Shelf::Settings, Shelf::KnownServers, Shelf::Seats, Shelf::Replays, Shelf::Desyncs];

pub struct Participant {
    pub options: JoinOptions,
    pub store: MemoryStore,
    pub address: SocketAddr,
    pub link: Conditions,
    /// A frozen process runs no code, and so answers nothing.
    pub frozen: bool,
    /// Over all its runs, less the events of the world.
    pub events: Vec<ClientEvent>,
    /// Sent and received, without QUIC's own.
    pub payload_bytes: usize,
    /// Received by the stream, which is how snapshots come.
    pub stream_bytes: usize,
    /// In a cell because making a view uses its buffers.
    driver: Option<RefCell<Driver>>,
    pub(super) connects_at: Option<Instant>,
    /// Something has reached the driver. Otherwise it is polled only at its deadline, as the real shell does.
    pub(super) stirred: bool,
}

impl Participant {
    pub(super) fn new(number: usize, options: JoinOptions, link: Conditions) -> Self {
        let store = MemoryStore::default();
        let key = serde_json::json!({ "version": 1, "secret": Hex([number as u8; 32]) });
        store.write(Shelf::Settings, "client.key", key.to_string().as_bytes()).unwrap();
        Self {
            options,
            store,
            address: (Ipv4Addr::new(192, 0, 2, number as u8), 1000).into(),
            link,
            frozen: false,
            events: Vec::new(),
            payload_bytes: 0,
            stream_bytes: 0,
            driver: None,
            connects_at: None,
            stirred: false,
        }
    }

    pub(super) fn start(&mut self, now: Instant) {
        self.driver = Some(Driver::new(now, self.options.clone(), Arc::new(self.store.clone())).into());
        self.connects_at = None;
    }

    /// A process that is killed tidies nothing, so its driver is left with a store that nobody will read.
    pub(super) fn kill(&mut self) {
        let old = std::mem::take(&mut self.store);
        SHELVES.into_iter().for_each(|shelf| self.copy_from(&old, shelf));
        self.driver = None;
    }

    pub(super) fn driver(&mut self) -> Option<&mut Driver> {
        self.driver.as_mut().map(RefCell::get_mut)
    }

    pub(super) fn view(&self, now: Instant) -> Arc<SessionView> {
        self.driver.as_ref().map(|driver| driver.borrow_mut().view(now)).unwrap_or_default()
    }

    pub fn is_running(&self) -> bool {
        self.driver.is_some()
    }

    /// As if a folder had been copied from another computer.
    pub fn copy_from(&self, other: &MemoryStore, shelf: Shelf) {
        for Item { name, .. } in other.list(shelf) {
            self.store.write(shelf, &name, &other.read(shelf, &name, u64::MAX).unwrap().unwrap()).unwrap();
        }
    }

    /// What the server is shown.
    pub fn key(&self) -> Secret {
        let file: serde_json::Value = serde_json::from_slice(&self.read(Shelf::Settings, "client.key")).unwrap();
        derive_secret(&[&file["secret"].as_str().unwrap().parse::<Hex<32>>().unwrap().0, &FINGERPRINT.0])
    }

    pub fn results(&self) -> Vec<End> {
        self.pick(|event| if let ClientEvent::Ended(end) = event { Some(*end) } else { None })
    }

    pub fn notices(&self) -> Vec<String> {
        self.pick(|event| if let ClientEvent::Notice(text) = event { Some(text.clone()) } else { None })
    }

    /// What people said, not what the server announced.
    pub fn heard(&self) -> Vec<String> {
        self.pick(|event| match event {
            ClientEvent::Chat(line) => line.from.as_ref().map(|name| format!("{name}: {}", line.text)),
            _ => None,
        })
    }

    pub fn rejoins(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, ClientEvent::Rejoined { .. })).count()
    }

    /// The first differing field of each desync.
    pub fn differences(&self) -> Vec<String> {
        let parts = self.store.list(Shelf::Desyncs).into_iter().filter(|part| part.name.ends_with(".txt"));
        parts.map(|part| String::from_utf8(self.read(Shelf::Desyncs, &part.name)).unwrap()).collect()
    }

    pub fn replay_count(&self) -> usize {
        self.store.list(Shelf::Replays).len()
    }

    /// The latest.
    pub fn replay(&self) -> Replay {
        let name = self.store.list(Shelf::Replays).into_iter().map(|item| item.name).max();
        Replay::read(&self.read(Shelf::Replays, &name.expect("no replay was begun"))[..]).unwrap()
    }

    pub fn pick<T>(&self, pick: impl FnMut(&ClientEvent) -> Option<T>) -> Vec<T> {
        self.events.iter().filter_map(pick).collect()
    }

    fn read(&self, shelf: Shelf, name: &str) -> Vec<u8> {
        self.store.read(shelf, name, u64::MAX).unwrap().unwrap()
    }
}
