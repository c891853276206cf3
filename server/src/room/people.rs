//! Coming and going. A person is known by a token, never by a name or an address.

use std::net::SocketAddr;
use std::time::Instant;

use antfront_format::protocol::{Dismissal, Join, MAX_NAME_CHARS, MemberId, ServerMessage, Welcome};
use antfront_format::replay::Note;

use super::chat::HOST_NAME;
use super::{Room, RoomOutput, Tally};
use crate::config::Limits;
use crate::gate::PeerId;
use crate::throttle::{Throttle, seconds};
use antfront_format::secret::{Digest, digest_of};

/// Past this, the oldest kick is forgotten.
const MAX_BARRED_KEYS: usize = 256;

/// What is known of a person across connections and restarts.
pub(super) struct Identity {
    pub name: String,
    pub key: Digest,
    pub token: Digest,
    pub one_game: bool,
}

pub(super) struct Person {
    pub identity: Identity,
    pub link: Option<(PeerId, SocketAddr)>,
    /// When they were last connected, if they are not now.
    pub away_since: Instant,
    pub quit: bool,
    pub ready: bool,
    /// Here only to learn the last game's result: they take no part in the next.
    pub departing: bool,
    pub chat_rate: Throttle,
}

impl Person {
    pub(super) fn new(identity: Identity, limits: &Limits, now: Instant) -> Self {
        let chat_rate = Throttle::per_minute(limits.chats_per_minute, limits.chats_per_minute.div_ceil(3), now);
        Self { identity, link: None, away_since: now, quit: false, ready: false, departing: false, chat_rate }
    }

    pub(super) fn peer(&self) -> Option<PeerId> {
        self.link.map(|(peer, _)| peer)
    }
}

impl Room {
    pub(super) fn member_on(&self, peer: PeerId) -> Option<MemberId> {
        self.people.iter().find(|(_, person)| person.peer() == Some(peer)).map(|(&member, _)| member)
    }

    pub(super) fn is_playing(&self, member: MemberId) -> bool {
        self.game.as_ref().is_some_and(|game| game.colony_of(member).is_some())
    }

    /// Whoever has been here longest. A program that came for one game cannot run a lobby, so it comes last.
    pub(super) fn owner(&self) -> Option<MemberId> {
        let rank = |person: &Person| (person.departing, person.identity.one_game, person.quit);
        self.people.iter().min_by_key(|(_, person)| rank(person)).map(|(&member, _)| member)
    }

    pub(super) fn join(
        &mut self,
        now: Instant,
        peer: PeerId,
        address: SocketAddr,
        join: &Join,
    ) -> Result<(), Dismissal> {
        let token = digest_of(&join.token.0);
        let known = self.people.iter().find(|(_, person)| person.identity.token == token).map(|(&member, _)| member);
        let playing = self.game.as_ref().map(|game| game.id);
        let for_result = self.aftermath.as_mut().is_some_and(|aftermath| aftermath.is_owed_to(join, playing.is_some()));
        let former_self = self.aftermath.as_ref().filter(|_| for_result).and_then(|aftermath| aftermath.member(token));
        if self.barred.contains(&digest_of(&join.key.0)) && known.is_none() {
            return Err(Dismissal::Kicked);
        }
        if join.resume.is_some_and(|resume| resume.or_nothing && Some(resume.game) != playing) && !for_result {
            return Err(Dismissal::MatchGone);
        }
        let member = match known {
            Some(member) => member,
            None => self.admit(now, former_self.unwrap_or(MemberId(peer.0)), join, for_result)?,
        };
        self.connect(member, peer, address);

        let lobby = self.lobby();
        let game = if for_result { self.aftermath.as_mut().map(|past| &mut past.game) } else { self.game.as_mut() };
        let colony = game.as_ref().map_or_else(|| self.table.seat_of(member), |game| game.colony_of(member));
        let returning = known.or(former_self).is_some();
        self.out.send(peer, ServerMessage::Welcome(Welcome { member, colony, returning, entering: game.is_some() }));
        self.out.send(peer, ServerMessage::Lobby(lobby));
        if let Some(game) = game {
            if !returning {
                game.note(Note::Joined { colony, name: join.name.clone() });
            }
            game.enter(now, peer, member, join.resume, &mut self.out);
        }

        if returning {
            self.out.push(RoomOutput::Tally(Tally::Rejoin));
        }
        let role = if colony.is_some() { "joined" } else { "came to watch" };
        self.announce_of(member, if returning { "is back" } else { role });
        self.active_at = now;
        Ok(())
    }

    /// Finds a newcomer a place.
    fn admit(&mut self, now: Instant, member: MemberId, join: &Join, for_result: bool) -> Result<MemberId, Dismissal> {
        if self.closing && self.game.is_none() && !for_result {
            return Err(Dismissal::Closing);
        }
        let departing = for_result && join.one_game;
        let seat = self.table.open_seat().filter(|_| !join.watch && !departing && self.game.is_none());
        match seat {
            Some(colony) => self.table.sit(member, colony).map_err(|_| Dismissal::Full)?,
            None if !join.watch && !for_result => return Err(Dismissal::Full),
            None => self.make_room_for_spectator()?,
        }
        let (key, token) = (digest_of(&join.key.0), digest_of(&join.token.0));
        let identity = Identity { name: self.unused_name(&join.name), key, token, one_game: join.one_game };
        self.people.insert(member, Person { departing, ..Person::new(identity, &self.config.limits, now) });
        Ok(member)
    }

    /// A spectator who has dropped gives way to one who is here.
    pub(super) fn make_room_for_spectator(&mut self) -> Result<(), Dismissal> {
        let spectators = || self.people.iter().filter(|(member, _)| self.table.seat_of(**member).is_none());
        if spectators().count() >= self.config.limits.max_spectators as usize {
            let (&absent, _) =
                spectators().find(|(_, person)| person.link.is_none()).ok_or(Dismissal::TooManySpectators)?;
            self.people.remove(&absent);
        }
        Ok(())
    }

    /// Nobody can pass for another by taking their name.
    fn unused_name(&self, wanted: &str) -> String {
        let stem: String = wanted.chars().take(MAX_NAME_CHARS - " (999)".len()).collect();
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{stem} ({n})")));
        let is_taken = |name: &str| self.people.values().any(|person| person.identity.name == name);
        names.find(|name| !is_taken(name) && !name.eq_ignore_ascii_case(HOST_NAME)).unwrap_or_default()
    }

    fn connect(&mut self, member: MemberId, peer: PeerId, address: SocketAddr) {
        // The old connection may be dead without the server knowing it yet.
        self.disconnect(member, Some(Dismissal::Replaced));
        if let Some(person) = self.people.get_mut(&member) {
            person.link = Some((peer, address));
            person.quit = false;
        }
    }

    fn disconnect(&mut self, member: MemberId, tell: Option<Dismissal>) {
        self.lobby_changed = true;
        let Some((peer, _)) = self.people.get_mut(&member).and_then(|person| person.link.take()) else { return };
        self.game.iter_mut().for_each(|game| game.disconnect(peer));
        self.aftermath.iter_mut().for_each(|aftermath| aftermath.game.disconnect(peer));
        tell.into_iter().for_each(|why| self.out.push(RoomOutput::Dismiss(peer, why)));
    }

    pub(super) fn dropped(&mut self, now: Instant, member: MemberId) {
        self.disconnect(member, None);
        if let Some(person) = self.people.get_mut(&member) {
            person.away_since = now;
            person.ready = false;
        }
        self.announce_of(member, "lost the connection");
    }

    /// A player who quits a game keeps their seat in it, and may come back.
    pub(super) fn quit(&mut self, now: Instant, member: MemberId) {
        self.game.iter_mut().for_each(|game| game.hand_to_bot(member, |colony| Note::Left { colony }));
        self.aftermath.iter_mut().for_each(|aftermath| aftermath.stop_waiting_for(member));
        self.disconnect(member, None);
        self.announce_of(member, "left");
        if let Some(person) = self.people.get_mut(&member) {
            person.away_since = now;
            person.quit = true;
        }
    }

    /// Puts a person out for good.
    pub(super) fn expel(&mut self, member: MemberId, why: Dismissal) {
        let Some(key) = self.people.get(&member).map(|person| person.identity.key) else { return };
        self.game.iter_mut().for_each(|game| game.hand_to_bot(member, |colony| Note::Kicked { colony }));
        self.announce_of(member, if why == Dismissal::Banned { "was banned" } else { "was kicked" });
        self.remove(member, Some(why));
        if why == Dismissal::Kicked {
            self.barred.push(key);
            self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED_KEYS));
        }
        self.save();
    }

    pub(super) fn dismiss_all(&mut self, why: Dismissal) {
        self.people.keys().copied().collect::<Vec<_>>().into_iter().for_each(|member| self.remove(member, Some(why)));
        self.aftermath.iter_mut().for_each(|aftermath| aftermath.stop_waiting());
    }

    /// A seat in a game is kept to its end. Any other place is kept for the grace period.
    pub(super) fn forget_the_absent(&mut self, now: Instant) {
        let grace = seconds(self.config.limits.grace_seconds).div_f64(self.config.speed);
        let is_gone = |member: MemberId, person: &Person| {
            person.link.is_none()
                && !self.is_playing(member)
                && (person.quit || person.departing || now >= person.away_since + grace)
        };
        let gone: Vec<_> = self.people.iter().filter(|(id, person)| is_gone(**id, person)).map(|(&id, _)| id).collect();
        gone.into_iter().for_each(|member| self.remove(member, None));
    }

    fn remove(&mut self, member: MemberId, tell: Option<Dismissal>) {
        self.disconnect(member, tell);
        self.table.stand(member);
        self.people.remove(&member);
        if tell.is_some() {
            self.aftermath.iter_mut().for_each(|aftermath| aftermath.stop_waiting_for(member));
        }
        self.reset_table_if_deserted();
    }
}
