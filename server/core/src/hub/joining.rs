//! From a new connection to its room.

use std::net::SocketAddr;

use antfront_format::protocol::{Dismissal, GameId, Join, MatchCode, Version};
use antfront_format::secret::{Digest, digest_of};
use antfront_sim::MAX_COLONIES;
use web_time::Instant;

use super::state::{Hub, RoomRecord};
use crate::input::{Newcomer, RoomInput, Source};
use crate::moderation::Kind;
use crate::peer::{Household, Origin, PeerId, Transport};

/// What is kept of a taken code when a number is put after it. A code has at most 32 characters.
const CODE_STEM_CHARS: usize = 24;

impl Hub {
    /// Counts a connection from the start of its handshake.
    pub fn connect(&mut self, now: Instant, origin: Origin) -> Result<PeerId, Dismissal> {
        if self.peers.len() >= self.settings.limits.max_connections as usize {
            return Err(Dismissal::TooManyConnections);
        }
        self.addresses.connect(now, origin)?;
        let peer = PeerId(self.next_peer);
        self.next_peer += 1;
        let address = SocketAddr::new(origin.address.ip().to_canonical(), origin.address.port());
        self.peers.insert(peer, Origin { address, ..origin });
        Ok(peer)
    }

    /// Counts a connection on QUIC again, once its handshake has shown it to be a browser's.
    pub fn recount_as_browser(&mut self, now: Instant, peer: PeerId) -> Result<(), Dismissal> {
        let first = self.peers.remove(&peer).ok_or(Dismissal::Malformed)?;
        self.addresses.disconnect(first);
        let origin = Origin { transport: Transport::WebTransport, ..first };
        self.addresses.connect(now, origin)?;
        self.peers.insert(peer, origin);
        Ok(())
    }

    pub fn disconnect(&mut self, peer: PeerId) {
        if let Some(origin) = self.peers.remove(&peer) {
            self.addresses.disconnect(origin);
        }
    }

    /// Passes a client on to its room, which may still refuse it. Gives the room's code.
    pub fn join(&mut self, now: Instant, peer: PeerId, version: Version, join: Join) -> Result<MatchCode, Dismissal> {
        let origin = *self.peers.get(&peer).ok_or(Dismissal::Malformed)?;
        let (key, address) = (digest_of(&join.key.0), origin.address.ip());
        if let Some(why) = self.why_refused(key, address) {
            return Err(why.in_protocol(version.protocol));
        }
        self.addresses.join(now, origin)?;
        let (token, given) = (digest_of(&join.token.0), join.password.map(|password| digest_of(&password.0)));
        // Whoever has a place has shown the password once, and need not know what it has become.
        let code = if let Some(code) = self.room_that_knows(&join.code, token) {
            code
        } else if !self.settings.allows(key, address) {
            return Err(Dismissal::NotListed { key }.in_protocol(version.protocol));
        } else if let Some(game) = self.parked.find(&join.code, token) {
            self.unpark(game, origin)?
        } else {
            self.let_in(now, &join, origin, given)?;
            join.code.clone()
        };
        let lacks_password = self.password_of(&code).is_some_and(|wanted| given != Some(wanted));
        let (unused_id, is_muted) = (self.take_ids(1), self.bans.against(Kind::Mute, key, Some(address)).is_some());
        self.rooms.entry(code.clone()).and_modify(|room| room.joins += 1);
        self.tell(
            &code,
            RoomInput::Join(peer, Box::new(Newcomer { join, origin, version, unused_id, lacks_password, is_muted })),
        );
        Ok(code)
    }

    fn room_that_knows(&self, dialled: &MatchCode, token: Digest) -> Option<MatchCode> {
        let mut rooms =
            self.rooms.iter().filter(|(code, room)| *code == dialled || room.first_code.as_ref() == Some(dialled));
        rooms.find(|(_, room)| room.summary.tokens.contains(&token)).map(|(code, _)| code.clone())
    }

    pub(super) fn password_of(&self, code: &MatchCode) -> Option<Digest> {
        // A reload may have given the server a password since the room was locked.
        self.rooms.get(code).and_then(|room| room.password).or(self.password)
    }

    /// Checks a stranger's password, and opens their room if need be.
    fn let_in(&mut self, now: Instant, join: &Join, origin: Origin, given: Option<Digest>) -> Result<(), Dismissal> {
        if let Some(wanted) = self.password_of(&join.code) {
            self.addresses.try_password(now, origin, given.ok_or(Dismissal::PasswordNeeded)? == wanted)?;
        }
        if self.rooms.contains_key(&join.code) {
            return Ok(());
        }
        if join.resume.is_some_and(|resume| resume.or_nothing) {
            return Err(Dismissal::MatchGone);
        }
        let is_standing = self.settings.is_standing(&join.code);
        if !self.closing && !self.settings.open_matches && !is_standing {
            return Err(Dismissal::NoSuchMatch);
        }
        let opened_by = self.may_open(origin)?;
        // Nobody may lock the match that the server's own invite leads to, or a preset's.
        let password = given.filter(|_| self.password.is_none() && !is_standing);
        self.open(join.code.clone(), Source::New, RoomRecord { password, opened_by, ..RoomRecord::default() });
        Ok(())
    }

    fn unpark(&mut self, game: GameId, origin: Origin) -> Result<MatchCode, Dismissal> {
        let opened_by = self.may_open(origin)?;
        let parked = self.parked.take(game).ok_or(Dismissal::MatchGone)?;
        let code = self.unused_code(&parked.code);
        let source = Source::Parked { game, first_member: self.take_ids(MAX_COLONIES) };
        self.open(code.clone(), source, RoomRecord { opened_by, ..RoomRecord::of(&parked.game) });
        Ok(code)
    }

    /// Gives the household that the new room counts against.
    fn may_open(&self, origin: Origin) -> Result<Option<Household>, Dismissal> {
        let (limits, household) = (&self.settings.limits, self.addresses.household(origin));
        let opened = self.rooms.values().filter(|room| household.is_some() && room.opened_by == household).count();
        if self.closing {
            Err(Dismissal::Closing)
        } else if self.rooms.len() >= limits.max_matches as usize {
            Err(Dismissal::TooManyMatches)
        } else if opened >= limits.max_matches_per_address as usize {
            Err(Dismissal::TooManyMatchesFromAddress)
        } else {
            Ok(household)
        }
    }

    fn unused_code(&self, wanted: &MatchCode) -> MatchCode {
        let stem: String = wanted.as_str().chars().take(CODE_STEM_CHARS).collect();
        let numbered = (2..).filter_map(|number| format!("{stem}-{number}").parse().ok());
        let mut codes = std::iter::once(wanted.clone()).chain(numbered);
        codes.find(|code| !self.rooms.contains_key(code)).unwrap_or_default()
    }
}
