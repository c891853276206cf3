//! What members ask of a room, and who may ask what.

use antfront_format::protocol::{ClientMessage, Dismissal, GameId, LobbyEdit, MemberId, Request, ServerMessage};
use web_time::Instant;

use super::state::Room;
use crate::game::Game;
use crate::output::Answer;
use crate::peer::PeerId;

impl Room {
    pub(super) fn handle_message(&mut self, now: Instant, peer: PeerId, message: ClientMessage) {
        let Some(member) = self.roster.member_on(peer) else { return };
        match message {
            ClientMessage::Join(_) => self.out.dismiss(peer, Dismissal::Malformed),
            ClientMessage::Leave => self.quit(now, member),
            ClientMessage::ResultSeen(id) => self.result_seen(now, peer, member, id),
            ClientMessage::WantSnapshot(id, reason) => {
                let mut games = self.game.iter_mut().chain(self.finished.as_mut().map(|finished| &mut finished.game));
                if let Some(game) = games.find(|game| game.id == id) {
                    game.want_snapshot(peer, reason, &mut self.out);
                }
            }
            ClientMessage::Request(request) => {
                self.active_at = now;
                self.roster.people.entry(member).and_modify(|person| person.active_at = now);
                if let Err(why) = self.grant(now, member, request) {
                    self.out.send(peer, ServerMessage::Notice(why.into()));
                }
            }
        }
    }

    pub(super) fn running_game(&mut self) -> Answer<&mut Game> {
        self.game.as_mut().ok_or("No match is being played.")
    }

    pub(super) fn is_playing(&self, member: MemberId) -> bool {
        self.game.as_ref().is_some_and(|game| game.colony_of(member).is_some())
    }

    /// Whether the server runs inside this person's game.
    pub(super) fn is_hosting(&self, member: MemberId) -> bool {
        let link = self.roster.people.get(&member).and_then(|person| person.link);
        self.settings.hosted_by_player && link.is_some_and(|(_, origin)| origin.is_this_machine())
    }

    fn result_seen(&mut self, now: Instant, peer: PeerId, member: MemberId, id: GameId) {
        if let Some(finished) = self.finished.as_mut().filter(|finished| finished.game.id == id) {
            finished.stop_waiting_for(member);
        }
        // Someone who came back for a result may have missed the start of the rematch.
        if self.game.as_ref().is_some_and(|game| !game.is_followed_by(peer)) {
            self.bring_into_game(now, member);
        }
    }

    fn grant(&mut self, now: Instant, member: MemberId, request: Request) -> Answer {
        // Each of these is announced, so it counts as speaking.
        if matches!(
            request,
            Request::VotePause(true) | Request::VotePark(true) | Request::Edit(LobbyEdit::Listed(true))
        ) {
            self.may_speak(now, member)?;
        }
        match request {
            // It may cross the start of the game on the way, which is nobody's fault.
            Request::Ready(_) if self.game.is_some() => {}
            Request::Ready(ready) => {
                self.change_lobby(member)?;
                self.roster.people.entry(member).and_modify(|person| person.ready = ready);
            }
            Request::Sit(colony) => {
                self.change_lobby(member)?;
                self.seating.sit(member, colony)?;
                self.stop_queuing(member);
            }
            Request::Watch if self.seating.seat_of(member).is_none() => self.stop_queuing(member),
            Request::Watch => {
                self.change_lobby(member)?;
                self.make_room_for_spectator().map_err(|_| "The match has as many spectators as it allows.")?;
                self.seating.stand(member);
            }
            Request::Edit(edit) => self.edit(member, edit)?,
            Request::Kick(target) => self.kick(member, target)?,
            Request::Chat { text, audience } => self.chat(now, member, text, audience)?,
            Request::Ping(at) => self.ping(now, member, at)?,
            Request::VotePause(for_pause) => self.running_game()?.vote_pause(now, member, for_pause)?,
            Request::VotePark(_) if self.settings.limits.max_parked_matches == 0 => {
                return Err("This server does not keep matches for another day.");
            }
            Request::VotePark(to_park) => self.running_game()?.vote_park(now, member, to_park)?,
            Request::Resign => self.running_game()?.resign(now, member)?,
        }
        Ok(())
    }

    fn stop_queuing(&mut self, member: MemberId) {
        self.roster.people.entry(member).and_modify(|person| person.wants_seat = false);
    }

    fn change_lobby(&mut self, member: MemberId) -> Answer {
        if self.game.is_some() || self.roster.people.get(&member).is_none_or(|person| person.departing) {
            return Err("The lobby cannot be changed now.");
        }
        self.published.lobby_is_stale = true;
        Ok(())
    }

    fn edit(&mut self, member: MemberId, edit: LobbyEdit) -> Answer {
        self.change_lobby(member)?;
        let own_seat = self.seating.seat_of(member);
        let is_own = matches!(edit, LobbyEdit::Team(seat, _) | LobbyEdit::Colour(seat, _) if own_seat == Some(seat));
        if !is_own && self.roster.owner() != Some(member) {
            return Err("Only the lobby's owner can change that.");
        }
        let mut edited = self.seating.clone();
        edited.edit(edit, &self.settings)?;
        self.require_revision(edited.least_revision())?;
        if edited.is_listed && !self.seating.is_listed {
            self.announce_of(member, "listed this match. Anyone can now find it, its result and its replay");
        }
        self.seating = edited;
        self.try_starting_again();
        if !matches!(edit, LobbyEdit::Colour(..)) {
            self.roster.make_everyone_unready();
        }
        Ok(())
    }

    fn kick(&mut self, member: MemberId, target: MemberId) -> Answer {
        if self.roster.owner() != Some(member) {
            return Err("Only the lobby's owner can kick.");
        }
        if target == member {
            return Err("You cannot kick yourself.");
        }
        // Arriving first is no reason to be the judge of one's own match.
        if self.is_playing(target) && !self.is_hosting(member) {
            if !self.is_playing(member) {
                return Err("A spectator cannot kick a player during the match.");
            }
            if self.lobby().are_sole_rivals(member, target) {
                return Err("You cannot kick your opponent during the match. Only the server's host can.");
            }
        }
        self.expel(target, Dismissal::Kicked);
        Ok(())
    }
}
