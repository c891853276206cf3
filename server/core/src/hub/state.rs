//! What the hub knows, and how rooms open and close.

use std::collections::{BTreeMap, VecDeque};
use std::sync::Arc;

use antfront_format::protocol::{GameId, MatchCode, MemberId};
use antfront_format::secret::Digest;
use antfront_sim::MAX_COLONIES;
use web_time::Instant;

use super::address_limits::AddressLimits;
use super::parked::ParkedGames;
use super::visitors::Visits;
use crate::input::{Opening, RoomInput, Source};
use crate::moderation::Bans;
use crate::output::{HubOutput, HubWrite, Report, Summary};
use crate::peer::{Household, Origin, PeerId};
use crate::settings::HostSettings;
use crate::stored::{SavedGame, Stored};
use crate::surroundings::Surroundings;

/// Ids are set aside this many at a time, so that few joins wait for the disk.
const IDS_PER_WRITE: u64 = 1000;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Census {
    pub connections: usize,
    pub lobbies: usize,
    pub games: usize,
    pub parked: usize,
    pub players: usize,
    pub spectators: usize,
    /// No new match starts.
    pub is_draining: bool,
}

/// What the hub knows of a room.
#[derive(Default)]
pub(super) struct RoomRecord {
    pub(super) password: Option<Digest>,
    /// None if the limits by address do not cover whoever it was.
    pub(super) opened_by: Option<Household>,
    /// The code that its players dial, if that was taken when their game came back from being parked.
    pub(super) first_code: Option<MatchCode>,
    /// Its game has one of the places for parked games, whether it uses that or not.
    pub(super) may_park: bool,
    pub(super) joins: u64,
    pub(super) summary: Summary,
}

pub struct Hub {
    pub(super) settings: Arc<HostSettings>,
    pub(super) password: Option<Digest>,
    pub(super) bans: Bans,
    pub(super) addresses: AddressLimits,
    pub(super) peers: BTreeMap<PeerId, Origin>,
    pub(super) next_peer: u64,
    pub(super) rooms: BTreeMap<MatchCode, RoomRecord>,
    pub(super) parked: ParkedGames,
    pub(super) closing: bool,
    /// It is closing because the host said `drain`.
    pub(super) is_draining: bool,
    pub(super) visits: Visits,
    /// As of the last poll.
    pub(super) unix_seconds: i64,
    /// How many games have ended under each preset's code, and under none. A new room starts at that place in the
    /// rotation of maps.
    turns: BTreeMap<Option<MatchCode>, usize>,
    outside: Surroundings,
    /// The ids that this run may still give to people. The next run starts where they end.
    ids: std::ops::Range<u64>,
    games_settled: u32,
    pub(super) out: VecDeque<HubOutput>,
}

impl Hub {
    pub fn new(settings: Arc<HostSettings>, stored: Stored, outside: Surroundings) -> Self {
        // The bound leaves room to count, whatever a file says.
        let first_id = stored.next_id.clamp(1, u64::MAX / 2);
        let mut hub = Self {
            password: settings.password_digest(),
            bans: stored.bans,
            addresses: AddressLimits::new(settings.limits),
            peers: BTreeMap::new(),
            next_peer: 1,
            rooms: BTreeMap::new(),
            parked: ParkedGames::default(),
            closing: false,
            is_draining: false,
            visits: Visits::default(),
            unix_seconds: outside.unix_seconds,
            turns: BTreeMap::new(),
            outside,
            ids: first_id..first_id,
            games_settled: 0,
            out: VecDeque::new(),
            settings,
        };
        for parked in stored.parked {
            // A crash between two writes leaves a game in both places. The saved one is never behind.
            if stored.saved.values().any(|saved| saved.id == parked.id()) {
                hub.write(HubWrite::ForgetParked(parked.id()));
            } else {
                hub.parked.add(parked, None);
            }
        }
        for (code, game) in &stored.saved {
            let first_member = hub.take_ids(MAX_COLONIES);
            hub.open(code.clone(), Source::Saved { first_member }, RoomRecord::of(game));
        }
        if stored.is_draining && hub.rooms.is_empty() {
            hub.write(HubWrite::Draining(false));
        } else if stored.is_draining {
            tracing::warn!("the drain goes on: no new match starts. `admin undrain` cancels it");
            hub.drain();
        }
        hub.open_match_of_bots();
        hub
    }

    pub fn next_output(&mut self) -> Option<HubOutput> {
        self.out.pop_front()
    }

    pub(crate) fn has_output(&self) -> bool {
        !self.out.is_empty()
    }

    pub fn handle_report(&mut self, code: &MatchCode, report: Report) {
        match &report {
            _ if !self.rooms.contains_key(code) => {}
            Report::Summary(summary) => self.notice_comings_and_goings(code, &summary.people),
            Report::Parked(_) => self.notice_comings_and_goings(code, &[]),
            _ => {}
        }
        let Some(room) = self.rooms.get_mut(code) else { return };
        match report {
            Report::Summary(summary) => {
                room.may_park &= summary.tick.is_some();
                room.summary = summary;
            }
            Report::Settled => {
                *self.turns.entry(self.settings.preset_for(code).map(|preset| preset.code.clone())).or_default() += 1;
                self.count_game();
            }
            Report::Command(typed) => self.run_chat_command(code, typed),
            Report::AsksToPark => self.answer_wish_to_park(code),
            Report::Parked(game) => {
                (room.may_park, room.summary) = (false, Summary::default());
                self.parked.add(game, room.opened_by);
            }
            Report::Vacant { joins } if joins == room.joins => self.close(code),
            Report::Vacant { .. } => {}
        }
    }

    /// A room has panicked, or could not resume its game. No other room is touched.
    pub fn handle_failure(&mut self, code: &MatchCode, ended_a_game: bool) {
        if ended_a_game {
            self.count_game();
        }
        self.close(code);
    }

    /// Ends every game and tells everyone why. The hub finishes when the rooms have closed.
    pub fn host_left(&mut self) {
        self.close_rooms(&RoomInput::HostLeft);
    }

    /// To be called every second or so.
    pub fn poll(&mut self, now: Instant) {
        self.unix_seconds = self.outside.unix_seconds_at(now);
        self.addresses.forget_the_quiet(now);
        self.visits.forget_the_old(self.unix_seconds);
        self.end_lapsed_bans();
        for game in self.parked.expired(self.unix_seconds, self.settings.limits.parked_days) {
            self.forget_parked(game);
        }
    }

    pub fn census(&self) -> Census {
        let games = self.rooms.values().filter(|room| room.summary.tick.is_some()).count();
        let present = || self.rooms.values().flat_map(|room| &room.summary.people).filter(|one| one.address.is_some());
        let players = present().filter(|person| person.colony.is_some()).count();
        Census {
            connections: self.peers.len(),
            lobbies: self.rooms.len() - games,
            games,
            parked: self.parked.iter().count(),
            players,
            spectators: present().count() - players,
            is_draining: self.closing,
        }
    }

    /// Gives the first of `count` ids in a row, which nobody has had before.
    pub(super) fn take_ids(&mut self, count: usize) -> MemberId {
        let first = self.ids.start;
        self.ids.start += count as u64;
        if self.ids.start > self.ids.end {
            self.ids.end = first + IDS_PER_WRITE;
            self.write(HubWrite::NextId(self.ids.end));
        }
        MemberId(first)
    }

    pub(super) fn open(&mut self, code: MatchCode, source: Source, record: RoomRecord) {
        self.out.push_back(HubOutput::Open(Opening { password: record.password, ..self.opening(&code, source) }));
        self.rooms.insert(code, record);
    }

    /// The terms on which a room with this code would open now.
    pub(super) fn opening(&self, code: &MatchCode, source: Source) -> Opening {
        let preset = self.settings.preset_for(code);
        let turn = self.turns.get(&preset.map(|preset| preset.code.clone())).copied().unwrap_or(0);
        let settings = Arc::clone(preset.map_or(&self.settings, |preset| &preset.settings));
        let is_listed = settings.listed && self.settings.is_standing(code);
        Opening { code: code.clone(), source, password: None, settings, turn, is_listed }
    }

    /// Gives every room its last order, and finishes when they have all closed.
    pub(super) fn close_rooms(&mut self, order: &RoomInput) {
        self.closing = true;
        for code in self.codes() {
            self.tell(&code, order.clone());
        }
        self.finish_if_closed();
    }

    pub(super) fn forget_parked(&mut self, game: GameId) {
        if let Some(parked) = self.parked.take(game) {
            tracing::info!("the parked match {} is no longer kept; its replay stays", parked.code);
            self.write(HubWrite::ForgetParked(game));
        }
    }

    pub(super) fn codes(&self) -> Vec<MatchCode> {
        self.rooms.keys().cloned().collect()
    }

    pub(super) fn tell(&mut self, code: &MatchCode, input: RoomInput) {
        self.out.push_back(HubOutput::ToRoom(code.clone(), input));
    }

    pub(super) fn write(&mut self, write: HubWrite) {
        self.out.push_back(HubOutput::Write(write));
    }

    /// When the places are used up the answer is no: nobody's game is thrown out for another's.
    fn answer_wish_to_park(&mut self, code: &MatchCode) {
        let limits = self.settings.limits;
        let promised = self.rooms.values().filter(|room| room.may_park).map(|room| room.opened_by);
        let openers: Vec<_> = self.parked.openers().chain(promised).collect();
        let Some(room) = self.rooms.get_mut(code) else { return };
        let theirs = openers.iter().filter(|opener| opener.is_some() && **opener == room.opened_by).count();
        room.may_park |= openers.len() < limits.max_parked_matches as usize
            && theirs < limits.max_parked_matches_per_address as usize;
        let answer = RoomInput::MayPark(room.may_park);
        self.tell(code, answer);
    }

    /// Opens the main match if it has only bots, since nobody will come to open it.
    pub(super) fn open_match_of_bots(&mut self) {
        if self.settings.players == 0 && !self.closing && !self.rooms.contains_key(&MatchCode::default()) {
            self.open(MatchCode::default(), Source::New, RoomRecord::default());
        }
    }

    fn close(&mut self, code: &MatchCode) {
        self.notice_comings_and_goings(code, &[]);
        self.rooms.remove(code);
        self.out.push_back(HubOutput::Close(code.clone()));
        if self.settings.matches.is_some() {
            self.open_match_of_bots();
        }
        self.finish_if_closed();
    }

    fn count_game(&mut self) {
        self.games_settled = self.games_settled.saturating_add(1);
        if self.settings.matches == Some(self.games_settled) {
            self.closing = true;
            self.out.push_back(HubOutput::Finished);
        }
    }

    fn finish_if_closed(&mut self) {
        if self.closing && self.rooms.is_empty() {
            if std::mem::take(&mut self.is_draining) {
                self.write(HubWrite::Draining(false));
            }
            self.out.push_back(HubOutput::Finished);
        }
    }
}

impl RoomRecord {
    /// For a room that is about to resume `game`. Its players may come before the room's first report does.
    pub(super) fn of(game: &SavedGame) -> Self {
        Self {
            password: game.password,
            first_code: game.first_code.clone(),
            may_park: game.was_parked,
            summary: Summary { tokens: game.tokens().collect(), ..Summary::default() },
            ..Self::default()
        }
    }
}
