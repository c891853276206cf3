//! The host's commands.

use antfront_shared::protocol::{Dismissal, MatchCode, clean_chat};

use super::door::Household;
use super::{Hub, HubOutput};
use crate::ops::{AdminAnswer, AdminCommand, AdminReply, MatchRow, PersonRow};
use crate::room::{PersonSummary, RoomInput};

impl Hub {
    pub fn admin(&mut self, command: AdminCommand) -> AdminReply {
        let done = match command {
            AdminCommand::List => return Ok(AdminAnswer::Matches(self.list())),
            AdminCommand::Say { text, code } => {
                let codes =
                    code.map_or_else(|| Ok(self.codes()), |code| self.find_room(&code).map(|code| vec![code]))?;
                codes.iter().for_each(|code| self.tell(code, RoomInput::Say(clean_chat(&text))));
                format!("Said it in {} match(es).", codes.len())
            }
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
                format!("Draining: no new match starts, and the server exits after {} running.", self.census().games)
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
            key: person.key.to_string(),
        };
        let rows = self.rooms.iter().map(|(code, room)| MatchRow {
            code: code.to_string(),
            phase: if room.summary.tick.is_some() { "playing" } else { "lobby" }.into(),
            tick: room.summary.tick.unwrap_or(0),
            people: room.summary.people.iter().map(person_row).collect(),
        });
        rows.collect()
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
        self.bans.keys.insert(target.key.to_string());
        self.out.push_back(HubOutput::SaveBans(self.bans.clone()));
        let is_banned =
            |person: &PersonSummary| self.is_banned(person.key, person.address.map(|at| Household::of(at.ip())));
        let banned: Vec<_> = self.people().filter(|(_, person)| is_banned(person)).collect();
        banned.iter().for_each(|(code, person)| self.tell(code, RoomInput::Remove(person.member, Dismissal::Banned)));
        Ok(format!("Banned {}, by {what}.", target.name))
    }

    fn unban(&mut self, entry: &str) -> Result<String, String> {
        let address = entry.parse().is_ok_and(|address| self.bans.addresses.remove(&address));
        if !address && !self.bans.keys.remove(&entry.to_ascii_lowercase()) {
            let banned = self.bans.keys.iter().cloned().chain(self.bans.addresses.iter().map(ToString::to_string));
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

    /// By number, or else by name.
    fn find_person(&self, player: &str) -> Result<(MatchCode, PersonSummary), String> {
        if let Some(found) = self.people().find(|(_, person)| player.parse() == Ok(person.member.0)) {
            return Ok(found);
        }
        let mut named = self.people().filter(|(_, person)| person.name == player);
        match (named.next(), named.next()) {
            (Some(found), None) => Ok(found),
            (None, _) => Err(format!("There is no player {player:?}. `list` shows names and numbers.")),
            _ => Err(format!("Several players are called {player:?}. Give the number that `list` shows.")),
        }
    }

    fn people(&self) -> impl Iterator<Item = (MatchCode, PersonSummary)> {
        self.rooms
            .iter()
            .flat_map(|(code, room)| room.summary.people.iter().map(|person| (code.clone(), person.clone())))
    }
}
