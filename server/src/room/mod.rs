//! Everything behind one match code: a lobby, its people, and the games that they play one after another.
//!
//! A room does no I/O and reads no clock. Its shell calls `handle`, then `poll`, then carries out each `next_output`.

mod aftermath;
mod chat;
mod io;
mod people;
mod requests;
mod rounds;
mod saved;
mod table;

use std::collections::BTreeMap;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_format::codec;
use antfront_format::protocol::{Dismissal, Lobby, MatchCode, Member, MemberId, ServerMessage};
use antfront_format::replay::EndReason;

use self::aftermath::Aftermath;
pub(crate) use self::io::Outputs;
pub use self::io::{PersonSummary, Report, RoomInput, RoomOutput, Summary, Tally};
use self::people::Person;
pub use self::saved::{ResumeError, SavedGame};
use self::table::Table;
use crate::config::Config;
use crate::game::Game;
use crate::throttle::seconds;
use antfront_format::secret::Digest;

/// However fast the lobby changes, it is sent no more often than this.
const LOBBY_INTERVAL: Duration = Duration::from_millis(50);
const SUMMARY_INTERVAL: Duration = Duration::from_secs(1);

/// What the hub opens a room with.
#[derive(Clone, Debug)]
pub struct Opening {
    pub code: MatchCode,
    /// Set by whoever opened the room.
    pub(crate) password: Option<Digest>,
    /// The first of eight numbers that are free for the players of a resumed game.
    pub(crate) first_member: MemberId,
}

/// All that a room is given of the world outside.
#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub now: Instant,
    /// The calendar's time at `now`.
    pub unix_seconds: i64,
    pub entropy: u64,
}

pub struct Room {
    opening: Opening,
    config: Arc<Config>,
    outside: Surroundings,
    table: Table,
    people: BTreeMap<MemberId, Person>,
    /// The keys of those who were kicked.
    barred: Vec<Digest>,
    game: Option<Game>,
    aftermath: Option<Aftermath>,
    has_played: bool,
    /// The table as it stands makes no match, and the lobby has been told why.
    cannot_start: bool,
    closing: bool,
    /// In a lobby, the last request. In a game, the last time that anyone was connected.
    active_at: Instant,
    joins: u64,
    reported_vacant: bool,
    lobby_changed: bool,
    next_lobby: Instant,
    next_summary: Instant,
    out: Outputs,
}

impl Room {
    pub fn new(opening: Opening, config: Arc<Config>, mut outside: Surroundings) -> Self {
        let now = outside.now;
        Self {
            table: Table::new(&config, outside.seed()),
            opening,
            config,
            outside,
            people: BTreeMap::new(),
            barred: Vec::new(),
            game: None,
            aftermath: None,
            has_played: false,
            cannot_start: false,
            closing: false,
            active_at: now,
            joins: 0,
            reported_vacant: false,
            lobby_changed: false,
            next_lobby: now,
            next_summary: now,
            out: Outputs::default(),
        }
    }

    pub fn handle(&mut self, now: Instant, input: RoomInput) {
        match input {
            RoomInput::Join(peer, address, join) => {
                self.joins += 1;
                self.reported_vacant = false;
                if let Err(why) = self.join(now, peer, address, &join) {
                    self.out.push(RoomOutput::Dismiss(peer, why));
                }
            }
            RoomInput::Message(peer, message) => self.handle_message(now, peer, message),
            RoomInput::Datagram(peer, datagram) => {
                if let Some(game) = &mut self.game {
                    game.handle_datagram(peer, datagram, &mut self.out);
                }
            }
            RoomInput::Disconnected(peer) => self.member_on(peer).into_iter().for_each(|id| self.dropped(now, id)),
            RoomInput::Say(text) => self.chat_as_host(text),
            RoomInput::Remove(member, why) => self.expel(member, why),
            RoomInput::EndGame if self.game.is_none() => self.dismiss_all(Dismissal::LobbyClosed),
            RoomInput::EndGame => self.game.iter_mut().for_each(|game| game.stop(EndReason::Host, None)),
            RoomInput::Drain => self.closing = true,
            RoomInput::HostLeft => {
                self.closing = true;
                self.game.iter_mut().for_each(|game| game.stop(EndReason::Host, None));
                self.finish_if_over(now);
                self.dismiss_all(Dismissal::HostLeft);
            }
        }
    }

    pub fn poll(&mut self, now: Instant) {
        self.start_if_ready(now);
        if let Some(game) = &mut self.game {
            game.poll(now, &mut self.out);
            game.take_news().into_iter().for_each(|news| self.announce(news));
        }
        self.expire(now);
        self.finish_if_over(now);
        self.tend_aftermath(now);
        self.forget_the_absent(now);
        if self.closing && self.game.is_none() && self.aftermath.as_ref().is_none_or(Aftermath::is_settled) {
            self.dismiss_all(Dismissal::Closing);
            self.aftermath = None;
        }
        self.publish(now);
    }

    pub fn next_output(&mut self) -> Option<RoomOutput> {
        self.out.pop()
    }

    /// When to poll again, if nothing comes in before.
    pub fn deadline(&self) -> Instant {
        let games = self.game.iter().chain(self.aftermath.as_ref().map(|aftermath| &aftermath.game));
        let lobby = self.lobby_changed.then_some(self.next_lobby);
        games.map(Game::deadline).chain(lobby).fold(self.next_summary, Instant::min)
    }

    /// Of the game being played, if there is one.
    pub fn tick(&self) -> Option<u32> {
        self.game.as_ref().map(Game::tick)
    }

    fn expire(&mut self, now: Instant) {
        let limits = self.config.limits;
        let attended = self.people.values().any(|person| person.link.is_some());
        match &mut self.game {
            Some(_) if attended || self.config.players == 0 => self.active_at = now,
            Some(game) if now >= self.active_at + seconds(limits.abandoned_match_seconds) => {
                game.stop(EndReason::Abandoned, None);
            }
            None if now >= self.active_at + seconds(limits.idle_lobby_seconds) => {
                self.dismiss_all(Dismissal::IdleLobby)
            }
            _ => {}
        }
    }

    /// Tells the members and the hub what has changed.
    fn publish(&mut self, now: Instant) {
        if self.lobby_changed || now >= self.next_summary {
            self.next_summary = now + SUMMARY_INTERVAL;
            self.out.push(RoomOutput::Report(Report::Summary(self.summary())));
        }
        if self.lobby_changed && now >= self.next_lobby {
            self.next_lobby = now + LOBBY_INTERVAL;
            self.send_lobby();
        }
        let vacant = self.people.is_empty() && self.game.is_none() && self.aftermath.is_none();
        if vacant && !std::mem::replace(&mut self.reported_vacant, true) {
            self.out.push(RoomOutput::Report(Report::Vacant { joins: self.joins }));
        }
    }

    fn send_lobby(&mut self) {
        self.lobby_changed = false;
        self.tell_all(&ServerMessage::Lobby(self.lobby()));
    }

    fn lobby(&self) -> Lobby {
        let members = self.people.iter().map(|(&id, person)| Member {
            id,
            name: person.identity.name.clone(),
            ready: person.ready,
            connected: person.link.is_some(),
        });
        Lobby {
            code: self.opening.code.clone(),
            owner: self.owner(),
            members: members.collect(),
            seats: self.table.seats.clone(),
            map: self.table.map,
            seed: self.table.seed,
            time_limit_seconds: self.table.time_limit_seconds,
            playing: self.game.is_some(),
        }
    }

    fn summary(&self) -> Summary {
        let people = self.people.iter().map(|(&member, person)| PersonSummary {
            member,
            name: person.identity.name.clone(),
            key: person.identity.key,
            colony: self.table.seat_of(member),
            address: person.link.map(|(_, address)| address),
        });
        Summary { tick: self.tick(), people: people.collect() }
    }
}

impl Surroundings {
    fn random(&mut self) -> u64 {
        self.entropy = codec::checksum(&self.entropy.to_le_bytes());
        self.entropy
    }

    /// Short enough to read out to a friend.
    fn seed(&mut self) -> u64 {
        self.random() % 1_000_000
    }
}
