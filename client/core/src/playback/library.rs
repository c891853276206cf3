//! What can be said of a replay without playing it, and the list of a store's replays.

use std::cmp::Reverse;
use std::io::ErrorKind;
use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::Colours;
use antfront_format::replay::{EXTENSION, End, EndReason, Player, Replay, Tail};
use antfront_sim::TeamId;
use antfront_sim::clock::Clock;
use web_time::Instant;

use super::labels::Label;
use crate::store::{Item, Shelf, Store};

/// The most replays that are listed: the newest.
const MAX_LISTED: usize = 1000;
/// Just over the limit on a replay, so that a file that is too long is refused, and not read as one that was cut off.
const MAX_READ_BYTES: u64 = 257 << 20;

#[derive(Clone, Debug, PartialEq)]
pub struct Summary {
    pub code: String,
    /// In local time.
    pub date: String,
    pub started_unix: i64,
    pub players: Vec<Player>,
    pub teams: Vec<TeamId>,
    pub colours: Colours,
    /// The name of its [`Label`].
    pub label: String,
    pub map: String,
    pub first_tick: u32,
    pub last_tick: u32,
    pub end: Option<End>,
    pub complete: bool,
    pub damaged: bool,
}

impl Summary {
    pub fn of(replay: &Replay) -> Self {
        let header = replay.header();
        let local = |time: jiff::Timestamp| time.to_zoned(jiff::tz::TimeZone::system()).strftime("%F %R").to_string();
        Self {
            code: header.code.clone(),
            date: jiff::Timestamp::from_second(header.started_unix).map_or_else(|_| "unknown".into(), local),
            started_unix: header.started_unix,
            players: header.players.clone(),
            teams: header.setup.teams.clone(),
            colours: header.colours,
            label: Label::name_of(replay),
            map: Some(header.setup.map.name()).filter(|name| !name.is_empty()).unwrap_or("custom").to_owned(),
            first_tick: replay.first_tick(),
            last_tick: replay.last_tick(),
            end: replay.end(),
            complete: replay.is_complete(),
            damaged: matches!(replay.tail(), Tail::Damaged(_)),
        }
    }

    pub fn length(&self) -> Clock {
        Clock(self.last_tick)
    }

    pub fn result(&self) -> String {
        let Some(end) = self.end else {
            return format!("{} at {}", if self.damaged { "Damaged" } else { "Cut off" }, self.length());
        };
        let how = match end.by {
            EndReason::Queen if end.winner.is_none() => "the last queens died together",
            EndReason::Queen => "queen killed",
            EndReason::Harvest if end.winner.is_none() => "equal harvests",
            EndReason::Harvest => "larger harvest",
            EndReason::Countdown => "harvest lead held",
            EndReason::Goal if end.winner == Some(antfront_sim::challenge::PLAYERS) => "challenge met",
            EndReason::Goal => "time ran out",
            EndReason::Resignation => "resignation",
            EndReason::Host => "ended by the host",
            EndReason::Abandoned => "everyone left",
            EndReason::Fault => "ended by a server error",
        };
        let winners = self.players.iter().zip(&self.teams).filter(|&(_, &team)| Some(team) == end.winner);
        match winners.map(|(player, _)| player.name.as_str()).collect::<Vec<_>>() {
            names if names.is_empty() => format!("No winner: {how}"),
            names => format!("{} won: {how}", names.join(" and ")),
        }
    }
}

/// A replay in the store, or why it cannot be opened.
pub fn open(store: &dyn Store, name: &str) -> Result<Replay, String> {
    let bytes =
        store.read(Shelf::Replays, name, MAX_READ_BYTES).and_then(|bytes| Ok(bytes.ok_or(ErrorKind::NotFound)?));
    let replay = bytes.map_err(Into::into).and_then(|bytes| Replay::read(&bytes[..]));
    replay.map_err(|cause| format!("{}: {cause}", store.describe(Shelf::Replays, name)))
}

#[derive(Clone, Debug)]
pub struct Listed {
    pub name: String,
    /// Or why it cannot be opened.
    pub summary: Result<Summary, String>,
    /// Empty unless it has been renamed.
    pub title: String,
}

/// A store's replays. Each has to be read, so this is a job that can stop and go on.
pub struct ReplayList {
    store: Arc<dyn Store>,
    /// The newest is last.
    unread: Vec<Item>,
    entries: Vec<Listed>,
}

impl ReplayList {
    pub fn new(store: Arc<dyn Store>) -> Self {
        let is_replay = |name: &str| name.rsplit_once('.').is_some_and(|(_, end)| end.eq_ignore_ascii_case(EXTENSION));
        let mut unread = store.list(Shelf::Replays);
        unread.retain(|item| is_replay(&item.name));
        unread.sort_by_key(|item| Reverse(item.age));
        unread.drain(..unread.len().saturating_sub(MAX_LISTED));
        Self { store, unread, entries: Vec::new() }
    }

    /// Reads one replay, and more until `budget` is spent.
    pub fn work(&mut self, budget: Duration) {
        let began = Instant::now();
        let age = |entry: &Listed| Reverse(entry.summary.as_ref().ok().map(|summary| summary.started_unix));
        while let Some(Item { name, .. }) = self.unread.pop() {
            let summary = open(&*self.store, &name).map(|replay| Summary::of(&replay));
            let label = summary.as_ref().ok().and_then(|summary| Label::read(&*self.store, &summary.label).ok());
            let entry = Listed { name, summary, title: label.unwrap_or_default().title };
            self.entries.insert(self.entries.partition_point(|other| age(other) <= age(&entry)), entry);
            if began.elapsed() >= budget {
                break;
            }
        }
    }

    /// On failure, a sentence for the player.
    pub fn rename(&mut self, name: &str, title: &str) -> Result<(), String> {
        let Some(label) = self.label_of(name) else { return Ok(()) };
        let title = Label::change(&*self.store, &label, |label| label.title = title.to_owned())?.title;
        let copies = self.entries.iter_mut().filter(|entry| entry.summary.as_ref().is_ok_and(|it| it.label == label));
        copies.for_each(|entry| entry.title.clone_from(&title));
        Ok(())
    }

    /// Its label goes with the last copy of that match.
    pub fn delete(&mut self, name: &str) -> Result<(), String> {
        let failed = |error| format!("Cannot delete {}: {error}.", self.store.describe(Shelf::Replays, name));
        self.store.remove(Shelf::Replays, name).map_err(failed)?;
        let label = self.label_of(name);
        self.entries.retain(|entry| entry.name != name);
        let is_used = |label: &String| self.entries.iter().flat_map(|it| &it.summary).any(|it| it.label == *label);
        if let Some(label) = label.filter(|label| self.is_done() && !is_used(label)) {
            // Most replays have none.
            self.store.remove(Shelf::Labels, &label).ok();
        }
        Ok(())
    }

    fn label_of(&self, name: &str) -> Option<String> {
        Some(self.entries.iter().find(|entry| entry.name == name)?.summary.as_ref().ok()?.label.clone())
    }

    pub fn is_done(&self) -> bool {
        self.unread.is_empty()
    }

    /// Those read so far, newest first. The ones that cannot be opened come last.
    pub fn entries(&self) -> &[Listed] {
        &self.entries
    }
}
