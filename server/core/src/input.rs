//! What goes into a room.

use std::sync::Arc;

use antfront_format::protocol::{ClientDatagram, ClientMessage, Dismissal, GameId, Join, MatchCode, MemberId, Version};
use antfront_format::secret::Digest;

use crate::peer::{Origin, PeerId};
use crate::settings::HostSettings;

/// What the hub opens a room with.
#[derive(Clone, Debug)]
pub struct Opening {
    pub code: MatchCode,
    pub source: Source,
    /// Set by whoever opened the room.
    pub(crate) password: Option<Digest>,
    pub(crate) settings: Arc<HostSettings>,
    /// Where it starts in the rotation of maps.
    pub(crate) turn: usize,
    /// Whether it is on the front page until its owner says otherwise.
    pub(crate) is_listed: bool,
}

/// Whether a room starts with a stored game, which its shell must load and give to `Room::resume`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    New,
    /// The game that is saved under the room's code. `first_member` and the seven ids after it are for its players.
    Saved {
        first_member: MemberId,
    },
    /// A parked game, which is saved under the room's code from now on.
    Parked {
        game: GameId,
        first_member: MemberId,
    },
}

#[derive(Clone, Debug)]
pub enum RoomInput {
    Join(PeerId, Box<Newcomer>),
    Message(PeerId, ClientMessage),
    Datagram(PeerId, ClientDatagram),
    Disconnected(PeerId),
    /// The hub's answer to `Report::AsksToPark`.
    MayPark(bool),
    /// The rest are the host's orders.
    Say(String),
    Remove(MemberId, Dismissal),
    /// The server says this to one person.
    Whisper(MemberId, String),
    Mute(MemberId, bool),
    EndGame,
    /// Finish the game, if there is one, and start no other.
    Drain,
    Undrain,
    /// End the game now, and tell everyone why.
    HostLeft,
}

/// A connection that the hub has let through.
#[derive(Clone, Debug)]
pub struct Newcomer {
    pub(crate) join: Join,
    pub(crate) origin: Origin,
    pub(crate) version: Version,
    /// For a person whom the room does not know yet.
    pub(crate) unused_id: MemberId,
    /// The hub took its token in place of the password, so it may only have a place that it had before.
    pub(crate) lacks_password: bool,
    pub(crate) is_muted: bool,
}
