//! Which revision of the rules a room plays: the newest that all its players have.

use antfront_format::protocol::{Dismissal, LobbyRevision, ServerMessage};

use super::state::Room;
use crate::output::Answer;

impl Room {
    pub(super) fn revision(&self) -> LobbyRevision {
        let newest = *self.settings.revisions.end();
        let players = self.roster.people.iter().filter(|(member, _)| self.seating.seat_of(**member).is_some());
        let players = players.filter_map(|(&member, person)| Some((member, person.revision?)));
        let shared = players.clone().map(|(_, revision)| revision).fold(newest, u32::min);
        let revision = self.fixed_revision().unwrap_or(shared);
        let behind = players.filter(|&(_, theirs)| theirs == revision && revision < newest);
        LobbyRevision { revision, newest, held_back_by: behind.map(|(member, _)| member).collect() }
    }

    /// A client that has nothing as new as this cannot come in.
    pub(super) fn oldest_revision(&self) -> u32 {
        self.fixed_revision().unwrap_or(self.seating.least_revision().max(*self.settings.revisions.start()))
    }

    /// Refuses the owner's choice if a player lacks revision `least`. Spectators who lack it are dismissed: they could
    /// not follow the match, and must not be left to take a seat.
    pub(super) fn require_revision(&mut self, least: u32) -> Answer {
        let behind = self.roster.members(|_, person| person.revision.is_some_and(|theirs| theirs < least));
        if behind.iter().any(|&member| self.seating.seat_of(member).is_some()) {
            return Err("A player here has an older game, which lacks that. They can update, or join in a browser.");
        }
        for member in behind {
            self.remove(member, Some(Dismissal::NewerRules));
        }
        Ok(())
    }

    pub(super) fn publish_revision(&mut self) {
        if !self.published.lobby_is_stale && self.published.revision.is_some() {
            return;
        }
        let now = self.revision();
        let before = self.published.revision.replace(now.clone());
        if before.as_ref() == Some(&now) {
            return;
        }
        self.tell_all(&ServerMessage::Revision(now.clone()));
        if self.game.is_some() {
            return;
        }
        if before.is_some_and(|before| before.revision != now.revision) {
            self.roster.make_everyone_unready();
        }
        // In the chat too, which is all that a client of protocol 1 can show.
        let names: Vec<_> = now.held_back_by.iter().filter_map(|&member| self.roster.name_of(member)).collect();
        if !names.is_empty() {
            let (LobbyRevision { revision, newest, .. }, names) = (now, names.join(" and "));
            self.announce(format!(
                "The match will use revision {revision} of the rules, not {newest}, unless {names} can update."
            ));
        }
    }

    fn fixed_revision(&self) -> Option<u32> {
        self.game.as_ref().map(|game| game.revision()).or_else(|| self.seating.fixed_revision())
    }
}
