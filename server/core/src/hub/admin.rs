//! The host's commands. Each gives a sentence that says what it did, or why it did nothing.

use std::fmt::{self, Display};
use std::net::SocketAddr;

use antfront_format::protocol::{Dismissal, MatchCode, clean_chat};
use antfront_format::secret::Digest;
use antfront_sim::clock::Clock;
use serde::{Deserialize, Serialize};

use super::state::Hub;
use crate::input::RoomInput;
use crate::output::{HubWrite, PersonSummary};
use crate::peer::Household;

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

    pub fn kick(&mut self, who: &str) -> Result<String, String> {
        let (code, person) = self.find_person(who)?;
        self.tell(&code, RoomInput::Remove(person.member, Dismissal::Kicked));
        Ok(format!("Kicked {} from match {code}.", person.name))
    }

    pub fn ban(&mut self, who: &str, by_address: bool) -> Result<String, String> {
        let (_, target) = self.find_person(who)?;
        let mut what = format!("key {}", target.key);
        if by_address {
            let away = || format!("{} is not connected, so has no address. Ban the key alone.", target.name);
            let address = target.address.ok_or_else(away)?.ip().to_canonical();
            self.bans.addresses.insert(address);
            what = format!("{what} and address {address}");
        }
        self.bans.keys.insert(target.key);
        self.write(HubWrite::Bans(self.bans.clone()));
        let is_banned =
            |person: &PersonSummary| self.is_banned(person.key, person.address.map(|at| Household::of(at.ip())));
        let banned: Vec<_> = self.people().filter(|(_, person)| is_banned(person)).collect();
        for (code, person) in banned {
            self.tell(&code, RoomInput::Remove(person.member, Dismissal::Banned));
        }
        Ok(format!("Banned {}, by {what}.", target.name))
    }

    pub fn unban(&mut self, entry: &str) -> Result<String, String> {
        let address = entry.parse().is_ok_and(|address| self.bans.addresses.remove(&address));
        if !address && !entry.parse().is_ok_and(|key| self.bans.keys.remove(&key)) {
            let keys = self.bans.keys.iter().map(ToString::to_string);
            let banned = keys.chain(self.bans.addresses.iter().map(ToString::to_string));
            let banned = banned.reduce(|list, entry| format!("{list}, {entry}")).unwrap_or_else(|| "nothing".into());
            return Err(format!("{entry:?} is not banned. Banned now: {banned}."));
        }
        self.write(HubWrite::Bans(self.bans.clone()));
        Ok(format!("Lifted the ban on {entry}."))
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

    pub fn drain(&mut self) -> String {
        self.close_rooms(&RoomInput::Drain);
        let games = matches(self.census().games);
        format!("Draining: no new match starts, and the server exits when none is left. It has {games}.")
    }

    fn find_room(&self, code: &str) -> Result<MatchCode, String> {
        let found = code.parse().ok().filter(|code| self.rooms.contains_key(code));
        found.ok_or_else(|| format!("There is no match {code:?}. `list` shows the matches."))
    }

    /// By id or by name. Since a name can be anything, `id:N` is only ever an id.
    fn find_person(&self, who: &str) -> Result<(MatchCode, PersonSummary), String> {
        let only_id = who.strip_prefix("id:").and_then(|id| id.parse::<u64>().ok());
        let is_meant = |person: &PersonSummary| match only_id {
            Some(id) => person.member.0 == id,
            None => person.name == who || who.parse() == Ok(person.member.0),
        };
        let mut meant: Vec<_> = self.people().filter(|(_, person)| is_meant(person)).collect();
        if meant.len() > 1 {
            let each = meant.iter().map(|(code, one)| format!("id:{} ({:?}, in {code})", one.member.0, one.name));
            return Err(format!(
                "{who:?} is ambiguous. Give one of these ids: {}.",
                each.collect::<Vec<_>>().join(", ")
            ));
        }
        meant.pop().ok_or_else(|| format!("There is no player {who:?}. `list` shows names and ids."))
    }

    fn people(&self) -> impl Iterator<Item = (MatchCode, PersonSummary)> {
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
