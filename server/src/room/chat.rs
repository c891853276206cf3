//! What is said in a room: by its people, by the host and by the server.

use std::time::Instant;

use antfront_format::protocol::{Audience, ChatLine, MemberId, ServerMessage};
use antfront_format::replay::Note;
use antfront_sim::Point;

use super::requests::Answer;
use super::{Room, RoomOutput, Tally};

/// Whoever runs the server speaks under this name, and nobody else can have it.
pub(super) const HOST_NAME: &str = "The host";

impl Room {
    pub(super) fn chat(&mut self, now: Instant, member: MemberId, text: String, audience: Audience) -> Answer {
        if text.is_empty() {
            return Ok(());
        }
        let name = self.may_speak(now, member)?;
        let colony = self.table.seat_of(member);
        let team = self.table.team_of(member).filter(|_| audience == Audience::Team);
        self.game.iter_mut().for_each(|game| game.note(Note::Chat { name: name.clone(), team, text: text.clone() }));
        let line = ServerMessage::Chat(ChatLine { from: Some(name), colony, audience, text });
        if audience == Audience::Team {
            self.tell_team(member, &line)
        } else {
            self.tell_all(&line)
        }
        Ok(())
    }

    /// The `say` admin command.
    pub(super) fn chat_as_host(&mut self, text: String) {
        let name = HOST_NAME.to_owned();
        self.game
            .iter_mut()
            .for_each(|game| game.note(Note::Chat { name: name.clone(), team: None, text: text.clone() }));
        self.tell_all(&ServerMessage::Chat(ChatLine { from: Some(name), colony: None, audience: Audience::All, text }));
    }

    pub(super) fn ping(&mut self, now: Instant, member: MemberId, at: Point) -> Answer {
        let colony = self.running_game()?.colony_of(member).ok_or("Only players can mark the map.")?;
        self.may_speak(now, member)?;
        self.running_game()?.note(Note::Ping { colony, at });
        self.tell_team(member, &ServerMessage::Ping { colony, at });
        Ok(())
    }

    /// Gives the speaker's name.
    pub(super) fn may_speak(&mut self, now: Instant, member: MemberId) -> Answer<String> {
        let person = self.people.get_mut(&member);
        let name = person.and_then(|person| person.chat_rate.allow(now).then(|| person.identity.name.clone()));
        name.ok_or_else(|| {
            self.out.push(RoomOutput::Tally(Tally::Refused("chat_rate")));
            "You are sending messages too fast. Wait a moment."
        })
    }

    fn tell_team(&mut self, sender: MemberId, message: &ServerMessage) {
        let team = self.people.iter().filter(|(member, _)| self.table.team_of(**member) == self.table.team_of(sender));
        team.filter_map(|(_, person)| person.peer()).for_each(|peer| self.out.send(peer, message.clone()));
    }

    pub(super) fn tell_all(&mut self, message: &ServerMessage) {
        self.people.values().filter_map(|person| person.peer()).for_each(|peer| self.out.send(peer, message.clone()));
    }

    /// Says something in the server's own voice.
    pub(super) fn announce(&mut self, text: String) {
        tracing::info!(?text, "announced");
        self.tell_all(&ServerMessage::Chat(ChatLine { from: None, colony: None, audience: Audience::All, text }));
    }

    pub(super) fn announce_of(&mut self, member: MemberId, what: &str) {
        if let Some(person) = self.people.get(&member) {
            self.announce(format!("{} {what}.", person.identity.name));
        }
    }
}
