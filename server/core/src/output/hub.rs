//! What the hub asks its shell to do.

use antfront_format::protocol::{GameId, MatchCode};
use antfront_format::secret::Digest;

use crate::input::{Opening, RoomInput};
use crate::moderation::Bans;

#[derive(Clone, Debug)]
pub enum HubOutput {
    /// Start a room.
    Open(Opening),
    ToRoom(MatchCode, RoomInput),
    /// Drop a room: it is empty, and nothing is on its way there.
    Close(MatchCode),
    Write(HubWrite),
    Presence(Presence),
    /// The server has done what it was started for.
    Finished,
}

#[derive(Clone, Debug)]
pub enum HubWrite {
    Bans(Bans),
    NextId(u64),
    /// Nobody can go on with this parked game any more. Its replay stays.
    ForgetParked(GameId),
    Draining(bool),
    /// Add this to the log of who did what.
    Audit(AuditEntry),
}

#[derive(Clone, Debug)]
pub struct AuditEntry {
    pub unix: i64,
    pub by: String,
    /// The moderator's key. None if the host did it.
    pub key: Option<Digest>,
    pub what: String,
}

/// Someone has connected to a room, or is no longer connected.
#[derive(Clone, Debug)]
pub struct Presence {
    pub has_joined: bool,
    pub code: MatchCode,
    pub name: String,
    pub key: Digest,
}
