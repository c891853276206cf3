//! Coming in: as a newcomer, back to a place, or only to learn a result.

use antfront_format::protocol::{Dismissal, MemberId, ServerMessage, Welcome};
use antfront_format::replay::Note;
use antfront_format::secret::digest_of;
use web_time::Instant;

use super::roster::{Identity, LapsedPlace, Person};
use super::state::Room;
use crate::input::Newcomer;
use crate::output::RoomEvent;
use crate::peer::PeerId;

impl Room {
    pub(super) fn join(&mut self, now: Instant, peer: PeerId, newcomer: &Newcomer) -> Result<(), Dismissal> {
        let (join, token) = (&newcomer.join, digest_of(&newcomer.join.token.0));
        let known = self.roster.member_with(token);
        let lapsed = self.roster.lapsed.iter().find(|place| place.token == token).copied();
        let was_in_last_game = self.finished.as_ref().and_then(|finished| finished.member(token));
        let for_result = self.finished.as_mut().is_some_and(|finished| finished.is_owed_to(join, self.game.is_some()));
        self.check(newcomer, known.or(was_in_last_game).is_some() || lapsed.is_some(), for_result)?;

        let former_self = lapsed.map(|place| place.member).or(was_in_last_game.filter(|_| for_result));
        let returning = known.or(former_self).is_some();
        let member = known.or(former_self).unwrap_or(newcomer.unused_id);
        if known.is_none() {
            self.admit(now, member, newcomer, lapsed, for_result)?;
        }
        self.connect(member, peer, newcomer);
        self.welcome(now, member, peer, newcomer, returning, for_result);
        self.active_at = now;
        Ok(())
    }

    fn check(&self, newcomer: &Newcomer, had_place: bool, for_result: bool) -> Result<(), Dismissal> {
        let Newcomer { join, version, lacks_password, .. } = newcomer;
        let (resumed, playing) = (join.resume.map(|resume| resume.game), self.game.as_ref().map(|game| game.id));
        let is_member = self.roster.member_with(digest_of(&join.token.0)).is_some();
        let shown = self.finished.as_ref().filter(|_| for_result).map(|finished| finished.game.revision());
        if *lacks_password && !had_place {
            Err(if join.password.is_some() { Dismissal::WrongPassword } else { Dismissal::PasswordNeeded })
        } else if self.roster.barred.contains(&digest_of(&join.key.0)) && !is_member {
            Err(Dismissal::Kicked)
        } else if resumed.is_some() && resumed == self.parking.parked {
            // The join was on its way here while the game was parked. `MatchGone` would cost the client its token.
            Err(Dismissal::Parked { days: self.settings.limits.parked_days })
        } else if join.resume.is_some_and(|resume| resume.or_nothing) && resumed != playing && !for_result {
            Err(Dismissal::MatchGone)
        } else if version.revision < self.oldest_revision().max(shown.unwrap_or(0)) {
            Err(Dismissal::NewerRules)
        } else {
            Ok(())
        }
    }

    /// Finds a place for someone who has none.
    fn admit(
        &mut self,
        now: Instant,
        member: MemberId,
        Newcomer { join, is_muted, .. }: &Newcomer,
        lapsed: Option<LapsedPlace>,
        for_result: bool,
    ) -> Result<(), Dismissal> {
        if self.is_closing() && self.game.is_none() && !for_result {
            return Err(Dismissal::Closing);
        }
        let departing = for_result && join.one_game;
        let wants_seat = !departing && lapsed.map_or(!join.watch, |place| place.seat.is_some());
        let seats = lapsed.and_then(|place| place.seat).into_iter().chain(self.seating.open_seat());
        let mut seats = seats.filter(|_| wants_seat && self.game.is_none());
        let is_seated = seats.any(|colony| self.seating.sit(member, colony).is_ok());
        let may_queue = self.settings.hosted_by_player || lapsed.is_some();
        if !is_seated {
            if wants_seat && !may_queue && !for_result {
                return Err(Dismissal::Full);
            }
            self.make_room_for_spectator()?;
        }
        let (key, token) = (digest_of(&join.key.0), digest_of(&join.token.0));
        // A name is announced, so it would be a way to speak.
        let name = self.roster.unused_name(if *is_muted { "Muted player" } else { &join.name });
        let identity = Identity { name, key, token, one_game: join.one_game };
        let person = Person {
            departing,
            wants_seat: wants_seat && may_queue && !is_seated,
            active_at: lapsed.map_or(now, |place| place.active_at),
            ..Person::new(identity, &self.settings.limits, now)
        };
        self.roster.lapsed.retain(|place| place.token != token);
        self.roster.people.insert(member, person);
        Ok(())
    }

    /// A spectator who has dropped gives way to one who is here.
    pub(super) fn make_room_for_spectator(&mut self) -> Result<(), Dismissal> {
        let spectators = self.roster.members(|member, _| self.seating.seat_of(member).is_none());
        if spectators.len() >= self.settings.limits.max_spectators as usize {
            let absent = spectators.iter().find(|member| self.roster.people[member].link.is_none());
            self.roster.people.remove(absent.ok_or(Dismissal::TooManySpectators)?);
        }
        Ok(())
    }

    /// Gives each open seat to whoever has waited longest for one.
    pub(super) fn seat_latecomers(&mut self) {
        while let Some(colony) = self.seating.open_seat().filter(|_| self.game.is_none())
            && let Some((&member, person)) =
                self.roster.people.iter_mut().find(|(_, one)| one.wants_seat && one.link.is_some() && !one.departing)
            && self.seating.sit(member, colony).is_ok()
        {
            (person.wants_seat, person.ready, person.active_at) = (false, false, self.active_at);
            self.published.lobby_is_stale = true;
            self.announce_of(member, "has a seat now");
        }
    }

    fn connect(&mut self, member: MemberId, peer: PeerId, newcomer: &Newcomer) {
        // The old connection may be dead without the server knowing it yet.
        self.disconnect(member, Some(Dismissal::Replaced));
        if let Some(person) = self.roster.people.get_mut(&member) {
            person.link = Some((peer, newcomer.origin));
            person.in_browser = newcomer.origin.transport.is_from_browser();
            (person.shown_key, person.is_muted) = (digest_of(&newcomer.join.key.0), newcomer.is_muted);
            person.revision = Some(newcomer.version.revision);
            person.quit = false;
        }
    }

    fn welcome(
        &mut self,
        now: Instant,
        member: MemberId,
        peer: PeerId,
        newcomer: &Newcomer,
        returning: bool,
        for_result: bool,
    ) {
        let Some(person) = self.roster.people.get(&member) else { return };
        let (name, is_queuing) = (person.identity.name.clone(), person.wants_seat);
        let (lobby, revision, terms) = (self.lobby(), self.revision(), self.terms());
        // If the newcomer's terms are not those that the others were told, the next lobby must bring terms to all.
        // Otherwise a change back to the old ones would never reach the newcomer.
        self.published.terms.take_if(|told| *told != terms);
        let game = if for_result { self.finished.as_mut().map(|past| &mut past.game) } else { self.game.as_mut() };
        let colony = game.as_ref().map_or_else(|| self.seating.seat_of(member), |game| game.colony_of(member));
        self.out.send(peer, ServerMessage::Welcome(Welcome { member, colony, returning, entering: game.is_some() }));
        self.out.send(peer, ServerMessage::Terms(terms));
        self.out.send(peer, ServerMessage::Lobby(lobby));
        self.out.send(peer, ServerMessage::Revision(revision));
        if let Some(game) = game {
            if !returning {
                game.note(Note::Joined { colony, name });
            }
            game.enter(now, peer, member, newcomer.join.resume, &mut self.out);
        }

        let news = match colony {
            _ if returning => "is back",
            Some(_) => "joined",
            None if is_queuing && self.game.is_some() => "came to play, and watches until there is a seat",
            None if is_queuing => "came to play, but every seat is taken. The lobby's owner can add one",
            None => "came to watch",
        };
        self.announce_of(member, news);
        if returning {
            self.out.event(RoomEvent::Rejoin);
        }
        if colony.is_some() && self.game.as_ref().is_some_and(|game| game.is_waiting_after_parking()) {
            self.announce(
                "The match goes on when all its players are back, or when all who are here end the pause.".into(),
            );
        }
    }
}
