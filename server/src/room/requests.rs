//! What members ask of a room.

use std::time::Instant;

use antfront_format::protocol::{ClientMessage, Dismissal, LobbyEdit, MemberId, Request, ServerMessage};

use super::{Room, RoomOutput};
use crate::game::Game;
use crate::gate::PeerId;

/// On failure, the sentence for whoever asked.
pub(super) type Answer<T = ()> = Result<T, &'static str>;

impl Room {
    pub(super) fn handle_message(&mut self, now: Instant, peer: PeerId, message: ClientMessage) {
        let Some(member) = self.member_on(peer) else { return };
        match message {
            ClientMessage::Join(_) => self.out.push(RoomOutput::Dismiss(peer, Dismissal::Malformed)),
            ClientMessage::Leave => self.quit(now, member),
            ClientMessage::ResultSeen(id) => {
                let aftermath = self.aftermath.iter_mut().filter(|aftermath| aftermath.game.id == id);
                aftermath.for_each(|aftermath| aftermath.stop_waiting_for(member));
                // Someone who came back for a result may have missed the start of the rematch.
                let stays = self.people.get(&member).is_some_and(|person| !person.departing);
                if let Some(game) = self.game.as_mut().filter(|game| stays && !game.feeds(peer)) {
                    self.aftermath.iter_mut().for_each(|aftermath| aftermath.game.disconnect(peer));
                    game.enter(now, peer, member, None, &mut self.out);
                }
            }
            ClientMessage::WantSnapshot(id, reason) => {
                let games = self.game.iter_mut().chain(self.aftermath.as_mut().map(|aftermath| &mut aftermath.game));
                games.filter(|game| game.id == id).for_each(|game| game.want_snapshot(peer, reason, &mut self.out));
            }
            ClientMessage::Request(request) => {
                self.active_at = now;
                if let Err(why) = self.grant(now, member, request) {
                    self.out.send(peer, ServerMessage::Notice(why.into()));
                }
            }
        }
    }

    fn grant(&mut self, now: Instant, member: MemberId, request: Request) -> Answer {
        match request {
            // It may cross the start of the game on the way, which is nobody's fault.
            Request::Ready(_) if self.game.is_some() => {}
            Request::Ready(ready) => {
                self.change_lobby(member)?;
                self.people.entry(member).and_modify(|person| person.ready = ready);
            }
            Request::Sit(colony) => {
                self.change_lobby(member)?;
                self.table.sit(member, colony)?;
            }
            Request::Watch if self.table.seat_of(member).is_none() => {}
            Request::Watch => {
                self.change_lobby(member)?;
                self.make_room_for_spectator().map_err(|_| "The match has as many spectators as it allows.")?;
                self.table.stand(member);
            }
            Request::Edit(edit) => self.edit(member, edit)?,
            Request::Kick(_) if self.owner() != Some(member) => return Err("Only the lobby's owner can kick."),
            Request::Kick(target) if target == member => return Err("You cannot kick yourself."),
            Request::Kick(target) if self.is_playing(target) && !self.is_playing(member) => {
                return Err("A spectator cannot kick a player during the match.");
            }
            Request::Kick(target) => self.expel(target, Dismissal::Kicked),
            Request::Chat { text, audience } => self.chat(now, member, text, audience)?,
            Request::Ping(at) => self.ping(now, member, at)?,
            Request::VotePause(for_pause) => {
                // A pause is announced and recorded, so it counts as speaking.
                if for_pause {
                    self.may_speak(now, member)?;
                }
                self.running_game()?.vote_pause(now, member, for_pause)?;
            }
            Request::VotePark(_) => return Err("This server cannot keep a match for another day."),
            Request::Resign => self.running_game()?.resign(now, member)?,
        }
        Ok(())
    }

    fn change_lobby(&mut self, member: MemberId) -> Answer {
        if self.game.is_some() || self.people.get(&member).is_none_or(|person| person.departing) {
            return Err("The lobby cannot be changed now.");
        }
        self.lobby_changed = true;
        Ok(())
    }

    pub(super) fn running_game(&mut self) -> Answer<&mut Game> {
        self.game.as_mut().ok_or("No match is being played.")
    }

    fn edit(&mut self, member: MemberId, edit: LobbyEdit) -> Answer {
        self.change_lobby(member)?;
        let own_team = matches!(edit, LobbyEdit::Team(colony, _) if self.table.seat_of(member) == Some(colony));
        if !own_team && self.owner() != Some(member) {
            return Err("Only the lobby's owner can change that.");
        }
        self.table.edit(edit)?;
        self.cannot_start = false;
        // Nobody is taken into a game that they did not agree to.
        self.people.values_mut().for_each(|person| person.ready = false);
        Ok(())
    }
}
