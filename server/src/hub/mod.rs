//! The front of the server: who may connect, and which room they go to.
//!
//! The hub does no I/O, reads no clock and holds no world, so every call returns at once.

mod admin;
mod door;

use std::collections::{BTreeMap, VecDeque};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Instant;

use antfront_format::protocol::{Dismissal, Join, MatchCode, MemberId};
use antfront_sim::MAX_COLONIES;

use self::door::{Door, Household};
use crate::config::Config;
use crate::gate::PeerId;
use crate::room::{Opening, Report, RoomInput, Summary};
use crate::storage::Bans;
use antfront_format::secret::{Digest, derive_secret, digest_of};

#[derive(Clone, Debug)]
pub enum HubOutput {
    /// Start a room.
    Open(Opening),
    ToRoom(MatchCode, RoomInput),
    /// Drop a room: it is empty, and nothing is on its way there.
    Close(MatchCode),
    SaveBans(Bans),
    /// The server has done what it was started for.
    Finished,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub connections: usize,
    pub lobbies: usize,
    pub games: usize,
    pub players: usize,
    pub spectators: usize,
}

/// What the hub knows of a room.
struct Listing {
    password: Option<Digest>,
    opened_by: Option<Household>,
    joins: u64,
    summary: Summary,
}

pub struct Hub {
    config: Arc<Config>,
    password: Option<Digest>,
    bans: Bans,
    door: Door,
    peers: BTreeMap<PeerId, SocketAddr>,
    rooms: BTreeMap<MatchCode, Listing>,
    /// Peers and members share one series of numbers.
    next_number: u64,
    games_settled: u32,
    closing: bool,
    out: VecDeque<HubOutput>,
}

impl Hub {
    /// `saved` lists the rooms that will resume a game, with their passwords.
    pub fn new(config: Arc<Config>, bans: Bans, saved: Vec<(MatchCode, Option<Digest>)>) -> Self {
        let mut hub = Self {
            password: config.password.as_ref().map(|password| digest_of(&derive_secret(&[password.as_bytes()]).0)),
            bans,
            door: Door::new(config.limits),
            peers: BTreeMap::new(),
            rooms: BTreeMap::new(),
            next_number: 1,
            games_settled: 0,
            closing: false,
            out: VecDeque::new(),
            config,
        };
        for (code, password) in saved {
            hub.open(code, password, None);
            hub.next_number += MAX_COLONIES as u64;
        }
        hub.open_match_of_bots();
        hub
    }

    pub fn next_output(&mut self) -> Option<HubOutput> {
        self.out.pop_front()
    }

    /// Counts a connection from the start of its handshake.
    pub fn connect(&mut self, now: Instant, address: SocketAddr) -> Result<PeerId, Dismissal> {
        if self.peers.len() >= self.config.limits.max_connections as usize {
            return Err(Dismissal::TooManyConnections);
        }
        self.door.connect(now, Household::of(address.ip()))?;
        let peer = PeerId(self.next_number);
        self.next_number += 1;
        let address = SocketAddr::new(address.ip().to_canonical(), address.port());
        self.peers.insert(peer, address);
        Ok(peer)
    }

    /// Passes a client on to its room, which may still refuse it.
    pub fn join(&mut self, now: Instant, peer: PeerId, join: Join) -> Result<(), Dismissal> {
        let address = *self.peers.get(&peer).ok_or(Dismissal::Malformed)?;
        let household = Household::of(address.ip());
        if self.is_banned(digest_of(&join.key.0), Some(household)) {
            return Err(Dismissal::Banned);
        }
        self.door.join(now, household)?;
        let given = join.password.as_ref().map(|password| digest_of(&password.0));
        if let Some(wanted) = self.password.or_else(|| self.rooms.get(&join.code)?.password) {
            self.door.try_password(now, household, given.ok_or(Dismissal::PasswordNeeded)? == wanted)?;
        }
        if !self.rooms.contains_key(&join.code) {
            self.may_open(&join, household)?;
            // Nobody may lock the match that the server's own invite leads to.
            let lock = given.filter(|_| self.password.is_none() && join.code != MatchCode::default());
            self.open(join.code.clone(), lock, Some(household));
        }
        self.rooms.entry(join.code.clone()).and_modify(|room| room.joins += 1);
        self.tell(&join.code.clone(), RoomInput::Join(peer, address, Box::new(join)));
        Ok(())
    }

    pub fn disconnect(&mut self, peer: PeerId) {
        if let Some(address) = self.peers.remove(&peer) {
            self.door.disconnect(Household::of(address.ip()));
        }
    }

    pub fn handle_report(&mut self, code: &MatchCode, report: Report) {
        let Some(room) = self.rooms.get_mut(code) else { return };
        match report {
            Report::Summary(summary) => room.summary = summary,
            Report::Settled => self.count_game(),
            Report::Vacant { joins } if joins == room.joins => self.close(code),
            Report::Vacant { .. } => {}
        }
    }

    /// A room has panicked, or could not resume its game. No other room is touched.
    pub(crate) fn handle_failure(&mut self, code: &MatchCode, ended_a_game: bool) {
        if ended_a_game {
            self.count_game();
        }
        self.close(code);
    }

    /// Gives every room its last order, and finishes when they have all closed.
    pub(crate) fn close_rooms(&mut self, order: &RoomInput) {
        self.closing = true;
        self.codes().iter().for_each(|code| self.tell(code, order.clone()));
        self.finish_if_closed();
    }

    /// To be called every second or so.
    pub fn poll(&mut self, now: Instant) {
        self.door.forget_the_quiet(now);
    }

    pub fn census(&self) -> Census {
        let games = self.rooms.values().filter(|room| room.summary.tick.is_some()).count();
        let present = || self.rooms.values().flat_map(|room| &room.summary.people).filter(|one| one.address.is_some());
        let players = present().filter(|person| person.colony.is_some()).count();
        let (lobbies, spectators) = (self.rooms.len() - games, present().count() - players);
        Census { connections: self.peers.len(), lobbies, games, players, spectators }
    }

    fn may_open(&self, join: &Join, household: Household) -> Result<(), Dismissal> {
        let limits = &self.config.limits;
        let opened = self.rooms.values().filter(|room| room.opened_by == Some(household)).count();
        if join.resume.is_some_and(|resume| resume.or_nothing) {
            Err(Dismissal::MatchGone)
        } else if self.closing {
            Err(Dismissal::Closing)
        } else if !self.config.open_matches && join.code != MatchCode::default() {
            Err(Dismissal::NoSuchMatch)
        } else if self.rooms.len() >= limits.max_matches as usize {
            Err(Dismissal::TooManyMatches)
        } else if opened >= limits.max_matches_per_address as usize && !self.door.is_exempt(household) {
            Err(Dismissal::TooManyMatchesFromAddress)
        } else {
            Ok(())
        }
    }

    fn open(&mut self, code: MatchCode, password: Option<Digest>, opened_by: Option<Household>) {
        self.rooms.insert(code.clone(), Listing { password, opened_by, joins: 0, summary: Summary::default() });
        self.out.push_back(HubOutput::Open(Opening { code, password, first_member: MemberId(self.next_number) }));
    }

    /// With no seat for a person, there is nobody to wait for.
    fn open_match_of_bots(&mut self) {
        if self.config.players == 0 && !self.closing && !self.rooms.contains_key(&MatchCode::default()) {
            self.open(MatchCode::default(), None, None);
        }
    }

    fn close(&mut self, code: &MatchCode) {
        self.rooms.remove(code);
        self.out.push_back(HubOutput::Close(code.clone()));
        if self.config.matches.is_some() {
            self.open_match_of_bots();
        }
        self.finish_if_closed();
    }

    fn count_game(&mut self) {
        self.games_settled = self.games_settled.saturating_add(1);
        if self.config.matches == Some(self.games_settled) {
            self.closing = true;
            self.out.push_back(HubOutput::Finished);
        }
    }

    fn finish_if_closed(&mut self) {
        if self.closing && self.rooms.is_empty() {
            self.out.push_back(HubOutput::Finished);
        }
    }

    fn is_banned(&self, key: Digest, household: Option<Household>) -> bool {
        self.bans.keys.contains(&key)
            || self.bans.addresses.iter().any(|&address| Some(Household::of(address)) == household)
    }

    fn codes(&self) -> Vec<MatchCode> {
        self.rooms.keys().cloned().collect()
    }

    fn tell(&mut self, code: &MatchCode, input: RoomInput) {
        self.out.push_back(HubOutput::ToRoom(code.clone(), input));
    }
}
