//! The host's commands.

use antfront_format::protocol::{Dismissal, MatchCode, clean_chat};

use super::door::Household;
use super::{Hub, HubOutput};
use crate::ops::{AdminAnswer, AdminCommand, AdminReply, MatchRow, PersonRow};
use crate::room::{PersonSummary, RoomInput};

impl Hub {
    pub fn admin(&mut self, command: AdminCommand) -> AdminReply {
        let done = match command {
            AdminCommand::List => return Ok(AdminAnswer::Matches(self.list())),
            AdminCommand::Say { text, code } => self.say(&text, code.as_deref())?,
            AdminCommand::Kick { player } => {
                let (code, person) = self.find_person(&player)?;
                self.tell(&code, RoomInput::Remove(person.member, Dismissal::Kicked));
                format!("Kicked {} from match {code}.", person.name)
            }
            AdminCommand::Ban { player, address } => self.ban(&player, address)?,
            AdminCommand::Unban { entry } => self.unban(&entry)?,
            AdminCommand::End { code } => {
                let code = self.find_room(&code)?;
                self.tell(&code, RoomInput::EndGame);
                format!("Ended match {code}.")
            }
            AdminCommand::Drain => {
                self.close_rooms(&RoomInput::Drain);
                format!(
                    "Draining: no new match starts, and the server exits when none is left. It has {}.",
                    matches(self.census().games)
                )
            }
        };
        Ok(AdminAnswer::Done(done))
    }

    fn list(&self) -> Vec<MatchRow> {
        let person_row = |person: &PersonSummary| PersonRow {
            id: person.member.0,
            name: person.name.clone(),
            colony: person.colony.map(|colony| colony.number()),
            address: person.address,
            key: person.key,
        };
        let rows = self.rooms.iter().map(|(code, room)| MatchRow {
            code: code.to_string(),
            phase: if room.summary.tick.is_some() { "playing" } else { "lobby" }.into(),
            tick: room.summary.tick.unwrap_or(0),
            people: room.summary.people.iter().map(person_row).collect(),
        });
        rows.collect()
    }

    fn say(&mut self, text: &str, code: Option<&str>) -> Result<String, String> {
        let text = clean_chat(text);
        if text.is_empty() {
            return Err("There is nothing to say. Give the text in quotes after `say`.".into());
        }
        let codes = match code {
            Some(code) => vec![self.find_room(code)?],
            None => self.codes(),
        };
        codes.iter().for_each(|code| self.tell(code, RoomInput::Say(text.clone())));
        Ok(format!("Said it in {}.", matches(codes.len())))
    }

    fn ban(&mut self, player: &str, by_address: bool) -> Result<String, String> {
        let (_, target) = self.find_person(player)?;
        let mut what = format!("key {}", target.key);
        if by_address {
            let away = || format!("{} is not connected, so has no address. Ban the key alone.", target.name);
            let address = target.address.ok_or_else(away)?.ip().to_canonical();
            self.bans.addresses.insert(address);
            what = format!("{what} and address {address}");
        }
        self.bans.keys.insert(target.key);
        self.out.push_back(HubOutput::SaveBans(self.bans.clone()));
        let is_banned =
            |person: &PersonSummary| self.is_banned(person.key, person.address.map(|at| Household::of(at.ip())));
        let banned: Vec<_> = self.people().filter(|(_, person)| is_banned(person)).collect();
        banned.iter().for_each(|(code, person)| self.tell(code, RoomInput::Remove(person.member, Dismissal::Banned)));
        Ok(format!("Banned {}, by {what}.", target.name))
    }

    fn unban(&mut self, entry: &str) -> Result<String, String> {
        let address = entry.parse().is_ok_and(|address| self.bans.addresses.remove(&address));
        if !address && !entry.parse().is_ok_and(|key| self.bans.keys.remove(&key)) {
            let keys = self.bans.keys.iter().map(ToString::to_string);
            let banned = keys.chain(self.bans.addresses.iter().map(ToString::to_string));
            let banned = banned.reduce(|list, entry| format!("{list}, {entry}")).unwrap_or_else(|| "nothing".into());
            return Err(format!("{entry:?} is not banned. Banned now: {banned}."));
        }
        self.out.push_back(HubOutput::SaveBans(self.bans.clone()));
        Ok(format!("Lifted the ban on {entry}."))
    }

    fn find_room(&self, code: &str) -> Result<MatchCode, String> {
        let found = code.parse().ok().filter(|code| self.rooms.contains_key(code));
        found.ok_or_else(|| format!("There is no match {code:?}. `list` shows the matches."))
    }

    /// By id, or else by name.
    fn find_person(&self, player: &str) -> Result<(MatchCode, PersonSummary), String> {
        if let Some(found) = self.people().find(|(_, person)| player.parse() == Ok(person.member.0)) {
            return Ok(found);
        }
        let mut named = self.people().filter(|(_, person)| person.name == player);
        match (named.next(), named.next()) {
            (Some(found), None) => Ok(found),
            (None, _) => Err(format!("There is no player {player:?}. `list` shows names and ids.")),
            _ => Err(format!("Several players are called {player:?}. Give the id that `list` shows.")),
        }
    }

    fn people(&self) -> impl Iterator<Item = (MatchCode, PersonSummary)> {
        self.rooms
            .iter()
            .flat_map(|(code, room)| room.summary.people.iter().map(|person| (code.clone(), person.clone())))
    }
}

fn matches(count: usize) -> String {
    format!("{count} {}", if count == 1 { "match" } else { "matches" })
}
