//! A store that lasts as long as its program: for tests, and for a browser that lets a page keep nothing.

use std::collections::{BTreeMap, BTreeSet};
use std::io::{self, ErrorKind};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use antfront_format::protocol::MatchCode;
use antfront_format::replay::EXTENSION;

use super::interface::{Claim, Item, ReplaySink, Shelf, Store};

/// Its clones share what it holds.
#[derive(Clone, Default)]
pub struct MemoryStore(Arc<Mutex<Contents>>);

#[derive(Default)]
struct Contents {
    things: BTreeMap<(Shelf, String), Thing>,
    claimed: BTreeSet<String>,
}

#[derive(Default)]
struct Thing {
    bytes: Vec<u8>,
    age: Duration,
}

impl MemoryStore {
    /// Makes all that it holds older. It reads no clock.
    pub fn age_by(&self, time: Duration) {
        self.contents().things.values_mut().for_each(|thing| thing.age += time);
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Store for MemoryStore {
    fn list(&self, shelf: Shelf) -> Vec<Item> {
        let contents = self.contents();
        let things = contents.things.iter().filter(|((found, _), _)| *found == shelf);
        things.map(|((_, name), thing)| Item { name: name.clone(), age: thing.age }).collect()
    }

    fn read(&self, shelf: Shelf, name: &str, max_bytes: u64) -> io::Result<Option<Vec<u8>>> {
        let start = |thing: &Thing| thing.bytes[..max_bytes.min(thing.bytes.len() as u64) as usize].to_vec();
        Ok(self.contents().things.get(&(shelf, name.into())).map(start))
    }

    fn write(&self, shelf: Shelf, name: &str, bytes: &[u8]) -> io::Result<()> {
        self.contents().things.insert((shelf, name.into()), Thing { bytes: bytes.into(), age: Duration::ZERO });
        Ok(())
    }

    fn remove(&self, shelf: Shelf, name: &str) -> io::Result<()> {
        self.contents().things.remove(&(shelf, name.into())).map(drop).ok_or(ErrorKind::NotFound.into())
    }

    fn claim(&self, name: &str) -> Option<Claim> {
        let was_free = self.contents().claimed.insert(name.into());
        was_free.then(|| Box::new(Claimed { store: self.clone(), name: name.into() }) as Claim)
    }

    fn create_replay(&self, code: &MatchCode) -> Box<dyn ReplaySink> {
        let mut names = (1..).map(|number: u32| format!("{number:04}_{code}.{EXTENSION}"));
        let is_free = |name: &String| !self.contents().things.contains_key(&(Shelf::Replays, name.clone()));
        let name = names.find(is_free).unwrap_or_default();
        self.reopen_replay(&name, 0)
    }

    fn reopen_replay(&self, name: &str, keep_bytes: u64) -> Box<dyn ReplaySink> {
        let key = (Shelf::Replays, name.to_owned());
        self.contents().things.entry(key.clone()).or_default().bytes.truncate(keep_bytes as usize);
        Box::new(Recording { store: self.clone(), key })
    }

    fn describe(&self, _: Shelf, name: &str) -> String {
        if name.is_empty() { "memory" } else { name }.into()
    }
}

struct Claimed {
    store: MemoryStore,
    name: String,
}

impl Drop for Claimed {
    fn drop(&mut self) {
        self.store.contents().claimed.remove(&self.name);
    }
}

struct Recording {
    store: MemoryStore,
    key: (Shelf, String),
}

impl ReplaySink for Recording {
    fn name(&self) -> String {
        self.key.1.clone()
    }

    fn append(&mut self, bytes: &[u8]) {
        if let Some(thing) = self.store.contents().things.get_mut(&self.key) {
            thing.bytes.extend(bytes);
            thing.age = Duration::ZERO;
        }
    }

    fn error(&self) -> Option<&str> {
        None
    }
}
