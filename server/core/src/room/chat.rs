//! What is said in a room: by its people, by the host and by the server.

use antfront_format::protocol::{Audience, ChatLine, MemberId, ServerMessage, clean_chat};
use antfront_format::replay::Note;
use antfront_sim::Point;
use web_time::Instant;

use super::roster::{HOST_NAME, Person};
use super::state::Room;
use crate::moderation::ChatCommand;
use crate::output::{Answer, Report, RoomEvent, TypedCommand};
use crate::peer::Transport;

impl Room {
    pub(super) fn chat(&mut self, now: Instant, member: MemberId, text: String, audience: Audience) -> Answer {
        if text.is_empty() {
            return Ok(());
        }
        let name = self.may_speak(now, member)?;
        if let Some((command, person)) = ChatCommand::read(&text).zip(self.roster.people.get(&member)) {
            let is_over_plain_http = person.link.is_none_or(|(_, origin)| origin.transport == Transport::WebSocket);
            self.out.report(Report::Command(TypedCommand {
                member,
                name,
                key: person.shown_key,
                is_over_plain_http,
                command,
            }));
            return Ok(());
        }
        self.is_heard(member)?;
        let colony = self.seating.seat_of(member);
        let team = (audience == Audience::Team).then(|| self.seating.team_of(member).unwrap_or(Note::SPECTATORS));
        if let Some(game) = &mut self.game {
            game.note(Note::Chat { name: name.clone(), team, text: text.clone() });
        }
        let line = ServerMessage::Chat(ChatLine { from: Some(name), colony, audience, text });
        match audience {
            Audience::Team => self.tell_team(member, &line),
            Audience::All => self.tell_all(&line),
        }
        Ok(())
    }

    /// The `say` admin command.
    pub(super) fn chat_as_host(&mut self, text: String) {
        let name = HOST_NAME.to_owned();
        if let Some(game) = &mut self.game {
            game.note(Note::Chat { name: name.clone(), team: None, text: text.clone() });
        }
        self.tell_all(&ServerMessage::Chat(ChatLine { from: Some(name), colony: None, audience: Audience::All, text }));
    }

    pub(super) fn ping(&mut self, now: Instant, member: MemberId, at: Point) -> Answer {
        let colony = self.running_game()?.colony_of(member).ok_or("Only players can mark the map.")?;
        self.may_speak(now, member)?;
        self.is_heard(member)?;
        self.running_game()?.note(Note::Ping { colony, at });
        self.tell_team(member, &ServerMessage::Ping { colony, at });
        Ok(())
    }

    /// Counts one message against the speaker's rate, and gives their name.
    pub(super) fn may_speak(&mut self, now: Instant, member: MemberId) -> Answer<String> {
        let person = self.roster.people.get_mut(&member);
        let name = person.and_then(|person| person.chat_rate.allow(now).then(|| person.identity.name.clone()));
        name.ok_or_else(|| {
            self.out.event(RoomEvent::Refused("chat_rate"));
            "You are sending messages too fast. Wait a moment."
        })
    }

    fn is_heard(&self, member: MemberId) -> Answer {
        let is_muted = self.roster.people.get(&member).is_some_and(|person| person.is_muted);
        if is_muted { Err("You are muted on this server, so nobody got that.") } else { Ok(()) }
    }

    pub(super) fn whisper(&mut self, member: MemberId, text: &str) {
        if let Some(peer) = self.roster.people.get(&member).and_then(Person::peer) {
            let line = ChatLine { from: None, colony: None, audience: Audience::All, text: clean_chat(text) };
            self.out.send(peer, ServerMessage::Chat(line));
        }
    }

    fn tell_team(&mut self, sender: MemberId, message: &ServerMessage) {
        for (&member, person) in &self.roster.people {
            if let Some(peer) = person.peer().filter(|_| self.seating.team_of(member) == self.seating.team_of(sender)) {
                self.out.send(peer, message.clone());
            }
        }
    }

    pub(super) fn tell_all(&mut self, message: &ServerMessage) {
        for peer in self.roster.people.values().filter_map(Person::peer) {
            self.out.send(peer, message.clone());
        }
    }

    /// Says something in the server's own voice.
    pub(super) fn announce(&mut self, text: String) {
        tracing::info!(?text, "announced");
        self.tell_all(&ServerMessage::Chat(ChatLine { from: None, colony: None, audience: Audience::All, text }));
    }

    pub(super) fn announce_of(&mut self, member: MemberId, what: &str) {
        if let Some(name) = self.roster.name_of(member) {
            self.announce(format!("{name} {what}."));
        }
    }
}
