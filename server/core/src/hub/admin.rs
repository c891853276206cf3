//! The host's commands. Each gives a sentence that says what it did, or why it did nothing.

use std::fmt::{self, Display};
use std::net::SocketAddr;
use std::sync::Arc;

use antfront_format::protocol::{MatchCode, clean_chat};
use antfront_format::secret::Digest;
use antfront_sim::clock::Clock;
use serde::{Deserialize, Serialize};

use super::state::Hub;
use crate::input::RoomInput;
use crate::output::{HubWrite, PersonSummary};
use crate::settings::HostSettings;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchRow {
    #[serde(rename = "match")]
    pub code: String,
    /// `lobby`, `playing` or `parked`.
    pub phase: String,
    pub tick: u32,
    pub people: Vec<PersonRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonRow {
    pub id: u64,
    pub name: String,
    /// From 1. A spectator has none.
    pub colony: Option<u8>,
    /// Someone who is away has none.
    pub address: Option<SocketAddr>,
    pub key: Digest,
}

impl Hub {
    pub fn list(&self) -> Vec<MatchRow> {
        let person_row = |person: &PersonSummary| PersonRow {
            id: person.member.0,
            name: person.name.clone(),
            colony: person.colony.map(|colony| colony.number()),
            address: person.address,
            key: person.key,
        };
        let open = self.rooms.iter().map(|(code, room)| MatchRow {
            code: code.to_string(),
            phase: if room.summary.tick.is_some() { "playing" } else { "lobby" }.into(),
            tick: room.summary.tick.unwrap_or(0),
            people: room.summary.people.iter().map(person_row).collect(),
        });
        let parked = self.parked.iter().map(|game| MatchRow {
            code: game.code.to_string(),
            phase: "parked".into(),
            tick: game.tick,
            people: Vec::new(),
        });
        open.chain(parked).collect()
    }

    pub fn say(&mut self, text: &str, code: Option<&str>) -> Result<String, String> {
        let text = clean_chat(text);
        if text.is_empty() {
            return Err("There is nothing to say. Give the text in quotes after `say`.".into());
        }
        let codes = match code {
            Some(code) => vec![self.find_room(code)?],
            None => self.codes(),
        };
        for code in &codes {
            self.tell(code, RoomInput::Say(text.clone()));
        }
        Ok(format!("Said it in {}.", matches(codes.len())))
    }

    /// Ends the match that is open under `code`. If none is, it gives up the oldest that is parked under it.
    pub fn end(&mut self, code: &str) -> Result<String, String> {
        let open = self.find_room(code);
        let parked = self.parked.iter().filter(|game| code.parse().as_ref() == Ok(&game.code));
        if let Some(game) = parked.min_by_key(|game| game.parked_unix).filter(|_| open.is_err()) {
            let done = format!("Gave up the parked match {}. Its replay stays.", game.code);
            self.forget_parked(game.id());
            return Ok(done);
        }
        let code = open?;
        self.tell(&code, RoomInput::EndGame);
        Ok(format!("Ended match {code}."))
    }

    /// Starts no more matches, as [`wind_down`](Self::wind_down) does. It is stored too, so it outlasts a restart.
    pub fn drain(&mut self) -> String {
        self.is_draining = true;
        self.write(HubWrite::Draining(true));
        self.say("No new match starts here until the server has restarted. This one is played to its end.", None).ok();
        self.wind_down();
        let games = matches(self.census().games);
        format!("Draining: no new match starts, and the server exits when none is left. It has {games}.")
    }

    /// Starts no more matches, and finishes when the last one has ended.
    pub fn wind_down(&mut self) {
        self.close_rooms(&RoomInput::Drain);
    }

    pub fn undrain(&mut self) -> Result<String, String> {
        if !std::mem::take(&mut self.is_draining) {
            return Err("The server has not been told to drain.".into());
        }
        self.closing = false;
        self.write(HubWrite::Draining(false));
        for code in self.codes() {
            self.tell(&code, RoomInput::Undrain);
        }
        self.say("The restart is off. New matches can start again.", None).ok();
        self.open_match_of_bots();
        Ok("No longer draining: new matches can start.".into())
    }

    /// A room keeps the settings that it was opened with.
    pub fn reload(&mut self, settings: Arc<HostSettings>) {
        self.addresses.set_limits(settings.limits);
        self.password = settings.password_digest();
        self.settings = settings;
    }

    pub fn settings(&self) -> &HostSettings {
        &self.settings
    }

    fn find_room(&self, code: &str) -> Result<MatchCode, String> {
        let found = code.parse().ok().filter(|code| self.rooms.contains_key(code));
        found.ok_or_else(|| format!("There is no match {code:?}. `list` shows the matches."))
    }

    pub(super) fn people(&self) -> impl Iterator<Item = (MatchCode, PersonSummary)> {
        self.rooms
            .iter()
            .flat_map(|(code, room)| room.summary.people.iter().map(|person| (code.clone(), person.clone())))
    }
}

impl Display for MatchRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}, {}", self.code, self.phase, Clock(self.tick))?;
        for PersonRow { id, name, colony, address, key } in &self.people {
            let seat = colony.map_or("watching".to_owned(), |colony| format!("colony {colony}"));
            let address = address.map_or("away".to_owned(), |address| address.to_string());
            write!(f, "\n  id {id:<6} {name:<24} {seat}  {address:<21}  key {key}")?;
        }
        Ok(())
    }
}

fn matches(count: usize) -> String {
    format!("{count} {}", if count == 1 { "match" } else { "matches" })
}
