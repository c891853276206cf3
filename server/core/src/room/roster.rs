//! The people in a room. A person is known by a token, never by a name or an address.

use std::collections::BTreeMap;

use antfront_format::protocol::{MAX_NAME_CHARS, MemberId, names_alike};
use antfront_format::secret::Digest;
use antfront_sim::ColonyId;
use web_time::Instant;

use crate::limits::Limits;
use crate::peer::{Origin, PeerId};
use crate::throttle::Throttle;

/// Whoever runs the server speaks under this name, and nobody else can have it.
pub(super) const HOST_NAME: &str = "The host";
/// Past these, the oldest is forgotten.
const MAX_BARRED_KEYS: usize = 256;
const MAX_LAPSED_PLACES: usize = 16;

/// What is known of a person across connections and restarts.
pub(super) struct Identity {
    pub(super) name: String,
    pub(super) key: Digest,
    pub(super) token: Digest,
    pub(super) one_game: bool,
}

pub(super) struct Person {
    pub(super) identity: Identity,
    pub(super) link: Option<(PeerId, Origin)>,
    /// These three are as of their last connection. A token takes a place back under any key.
    pub(super) in_browser: bool,
    pub(super) shown_key: Digest,
    pub(super) is_muted: bool,
    /// The newest revision of the rules that they can play, once they have connected.
    pub(super) revision: Option<u32>,
    /// When they were last connected, if they are not now.
    pub(super) away_since: Instant,
    /// When they last asked for anything.
    pub(super) active_at: Instant,
    pub(super) quit: bool,
    pub(super) ready: bool,
    /// They watch only because no seat was open.
    pub(super) wants_seat: bool,
    /// Here only to learn the last game's result: they take no part in the next.
    pub(super) departing: bool,
    pub(super) chat_rate: Throttle,
}

/// A place in the lobby that is free for others, but goes back to its person if they return first.
#[derive(Clone, Copy)]
pub(super) struct LapsedPlace {
    pub(super) member: MemberId,
    pub(super) token: Digest,
    pub(super) seat: Option<ColonyId>,
    pub(super) active_at: Instant,
    pub(super) until: Instant,
}

#[derive(Default)]
pub(super) struct Roster {
    pub(super) people: BTreeMap<MemberId, Person>,
    /// The keys of those who were kicked.
    pub(super) barred: Vec<Digest>,
    pub(super) lapsed: Vec<LapsedPlace>,
}

impl Person {
    pub(super) fn new(identity: Identity, limits: &Limits, now: Instant) -> Self {
        Self {
            shown_key: identity.key,
            is_muted: false,
            identity,
            link: None,
            in_browser: false,
            revision: None,
            away_since: now,
            active_at: now,
            quit: false,
            ready: false,
            wants_seat: false,
            departing: false,
            chat_rate: Throttle::per_minute(limits.chats_per_minute, limits.chats_per_minute.div_ceil(3), now),
        }
    }

    pub(super) fn peer(&self) -> Option<PeerId> {
        self.link.map(|(peer, _)| peer)
    }
}

impl Roster {
    pub(super) fn members(&self, is_meant: impl Fn(MemberId, &Person) -> bool) -> Vec<MemberId> {
        self.people.iter().filter(|(member, person)| is_meant(**member, person)).map(|(&member, _)| member).collect()
    }

    pub(super) fn member_on(&self, peer: PeerId) -> Option<MemberId> {
        self.people.iter().find(|(_, person)| person.peer() == Some(peer)).map(|(&member, _)| member)
    }

    pub(super) fn member_with(&self, token: Digest) -> Option<MemberId> {
        self.people.iter().find(|(_, person)| person.identity.token == token).map(|(&member, _)| member)
    }

    /// Whoever has been here longest. A program that came for one game cannot run a lobby, so it comes last.
    pub(super) fn owner(&self) -> Option<MemberId> {
        let rank = |person: &Person| (person.departing, person.identity.one_game, person.quit);
        self.people.iter().min_by_key(|(_, person)| rank(person)).map(|(&member, _)| member)
    }

    pub(super) fn name_of(&self, member: MemberId) -> Option<&str> {
        self.people.get(&member).map(|person| person.identity.name.as_str())
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = Digest> {
        self.people.values().map(|person| person.identity.token).chain(self.lapsed.iter().map(|place| place.token))
    }

    /// Nobody can pass for another by taking their name, or one that looks like it.
    pub(super) fn unused_name(&self, wanted: &str) -> String {
        let stem: String = wanted.chars().take(MAX_NAME_CHARS - " (999)".len()).collect();
        let mut names = std::iter::once(wanted.to_owned()).chain((2..).map(|n| format!("{} ({n})", stem.trim_end())));
        let taken = || self.people.values().map(|person| person.identity.name.as_str()).chain([HOST_NAME]);
        names.find(|name| !taken().any(|other| names_alike(name, other))).unwrap_or_default()
    }

    /// Nobody is taken into a game that they did not agree to.
    pub(super) fn make_everyone_unready(&mut self) {
        for person in self.people.values_mut() {
            person.ready = false;
        }
    }

    pub(super) fn bar(&mut self, key: Digest) {
        self.barred.push(key);
        self.barred.drain(..self.barred.len().saturating_sub(MAX_BARRED_KEYS));
    }

    pub(super) fn remember(&mut self, place: LapsedPlace) {
        self.lapsed.push(place);
        self.lapsed.drain(..self.lapsed.len().saturating_sub(MAX_LAPSED_PLACES));
    }
}
