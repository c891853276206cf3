//! A seat's token, stored so that the seat can be taken back after a crash.
//!
//! A running client holds a claim on its ticket. So a second client with the same name and store gets a seat of its
//! own, while one that is started after a crash finds the ticket free.

use std::io;
use std::sync::Arc;
use std::time::Duration;

use antfront_format::json_file::JsonFile;
use antfront_format::protocol::{Fingerprint, GameId, Hex, Invite};
use antfront_format::secret::{digest_of, random_secret};
use serde::{Deserialize, Serialize};

use crate::options::JoinOptions;
use crate::store::json::{self, StoreProblem};
use crate::store::{Claim, Item, Shelf, Store};

const DAY: Duration = Duration::from_secs(24 * 3600);
/// The menu offers a running match for as long as the longest can last.
const OFFERED_FOR: Duration = Duration::from_secs(3 * 3600);
/// A server that is down keeps its matches, so the token is kept far longer.
const KEPT_FOR: Duration = DAY.saturating_mul(30);

/// What a ticket's file holds.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Record {
    invite: String,
    name: String,
    password: Option<String>,
    pub token: Hex<32>,
    pub watch: bool,
    /// A program's seat is not offered to a person.
    autopilot: bool,
    pub game: Option<GameId>,
    /// The name of that game's replay.
    pub replay: Option<String>,
    /// The game was stopped when this was written, and the server keeps it for so long.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub parked_days: Option<u32>,
}

impl Record {
    fn parked_for(&self) -> Duration {
        DAY * self.parked_days.unwrap_or(0)
    }
}

impl JsonFile for Record {
    const VERSION: u32 = 1;
}

pub(super) struct Ticket {
    pub record: Record,
    store: Arc<dyn Store>,
    /// None if the ticket is not to be stored, or cannot be.
    place: Option<Place>,
}

/// A ticket's name in the store, which nobody else is using.
struct Place {
    name: String,
    _claim: Claim,
}

impl Place {
    fn take(store: &dyn Store, name: String) -> Option<Self> {
        Some(Self { _claim: store.claim(&name)?, name })
    }

    fn read(&self, store: &dyn Store) -> Result<Option<Record>, StoreProblem> {
        json::read(store, Shelf::Seats, &self.name)
    }

    fn clear(self, store: &dyn Store) {
        store.remove(Shelf::Seats, &self.name).ok();
    }
}

impl Ticket {
    /// The free ticket for this server, match and name, or else a new one. One that cannot be read is left as it is.
    pub(super) fn claim(
        store: &Arc<dyn Store>,
        options: &JoinOptions,
        server: Fingerprint,
        problems: &mut Vec<StoreProblem>,
    ) -> io::Result<Self> {
        let ticket = |record, place| Self { record, store: Arc::clone(store), place };
        let JoinOptions { name, password, watch, .. } = options.clone();
        let invite = Invite { fingerprint: Some(server), ..options.invite.clone() }.to_string();
        let (token, autopilot) = (Hex(random_secret()?.0), options.autopilot.is_some() || options.by_program);
        let fresh =
            Record { invite, name, password, token, watch, autopilot, game: None, replay: None, parked_days: None };
        if !options.remember {
            return Ok(ticket(fresh, None));
        }
        let stem = digest_of(format!("{server} {} {}", options.code(), options.name).as_bytes()).to_string();
        let ours = tickets(&**store).into_iter().filter(|item| item.name.starts_with(&stem));
        for place in ours.filter_map(|item| Place::take(&**store, item.name)) {
            match place.read(&**store) {
                Ok(Some(old)) if old.watch == watch => {
                    let Record { token, game, replay, parked_days, .. } = old;
                    let record = Record { token, game, replay, parked_days, ..fresh };
                    return Ok(ticket(record, Some(place)));
                }
                Ok(_) => {}
                Err(problem) => problems.push(problem),
            }
        }
        let place = Place::take(&**store, format!("{stem}-{}.json", digest_of(&token.0)));
        problems.extend(place.is_none().then_some(StoreProblem::Unwritable));
        Ok(ticket(fresh, place))
    }

    pub(super) fn save(&self) -> Result<(), StoreProblem> {
        let Some(place) = &self.place else { return Ok(()) };
        Ok(self.store.write(Shelf::Seats, &place.name, &self.record.to_json())?)
    }
}

/// A ticket outlives its client only while there is a game to come back to.
impl Drop for Ticket {
    fn drop(&mut self) {
        if let Some(place) = self.place.take().filter(|_| self.record.game.is_none()) {
            place.clear(&*self.store);
        }
    }
}

/// How to get back into the latest game that this player crashed out of, quit, or stopped to finish another day.
pub fn unfinished_match(store: &dyn Store) -> Option<JoinOptions> {
    let record = tickets(store).into_iter().find_map(|Item { name, age }| {
        let record = Place::take(store, name)?.read(store).ok()??;
        let is_recent = age < OFFERED_FOR.max(record.parked_for());
        (is_recent && record.game.is_some() && !record.watch && !record.autopilot).then_some(record)
    })?;
    let options = JoinOptions::new(record.invite.parse().ok()?, record.name);
    Some(JoinOptions { password: record.password, only_rejoin: true, ..options })
}

/// Every ticket, newest first. Those too old to matter are deleted, if they are ours to read.
fn tickets(store: &dyn Store) -> Vec<Item> {
    let mut tickets = store.list(Shelf::Seats);
    tickets.retain(|item| item.name.ends_with(".json") && !delete_if_stale(store, item));
    tickets.sort_by_key(|item| item.age);
    tickets
}

fn delete_if_stale(store: &dyn Store, item: &Item) -> bool {
    let Some(overdue) = item.age.checked_sub(KEPT_FOR) else { return false };
    let is_stale = |place: &Place| matches!(place.read(store), Ok(Some(record)) if overdue >= record.parked_for());
    Place::take(store, item.name.clone()).filter(is_stale).map(|place| place.clear(store)).is_some()
}
