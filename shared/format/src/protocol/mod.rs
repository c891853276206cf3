//! The messages between a client and a server. docs/protocol.md describes them byte by byte.

mod client_messages;
mod code;
mod dismissal;
mod frame;
mod front_page;
mod greeting;
mod hex;
mod invite;
mod lobby;
mod packet;
mod replay_link;
mod server_messages;
mod terms;
mod ticks;

pub use crate::colours::Colours;
pub use crate::text::{MAX_CHAT_CHARS, MAX_NAME_CHARS, clean_chat, clean_name, names_alike};
pub use client_messages::{
    Audience, ClientMessage, Join, Request, Resume, Secret, SnapshotReason, decode_client_message,
};
pub use code::{CodeError, MatchCode};
pub use dismissal::Dismissal;
pub use frame::{FrameReader, WireError, frame};
pub use front_page::{FrontPage, ListedMatch, ListedResult};
pub use greeting::{Greeting, Verdict, Version};
pub use hex::Hex;
pub use invite::{Address, AddressError, Fingerprint, Invite, InviteError, Scheme, Wishes};
pub use lobby::{GameId, Holder, Lobby, LobbyEdit, LobbyRevision, Member, MemberId, Seat};
pub use packet::{MAX_PING_BYTES, Packet};
pub use replay_link::{ReplayKey, ReplayLink, ReplayLinkError};
pub use server_messages::{
    ChatLine, Control, Entrance, ParkVote, Past, Pause, Player, ServerMessage, Standing, Welcome, decode_server_message,
};
pub use terms::{Choice, Terms};
pub use ticks::{
    ClientDatagram, Entry, HASH_PERIOD_TICKS, LogMark, MAX_UNCONFIRMED_COMMANDS, ServerDatagram, Span,
    decode_client_datagram, decode_server_datagram,
};

pub const DEFAULT_PORT: u16 = 26870;

/// The newest protocol. Each one only adds to the last, and every release speaks all those before its own.
pub const PROTOCOL_VERSION: u32 = 2;

/// Never changes, so that any two versions get as far as naming each other.
pub const ALPN: &[u8] = b"antfront";

/// Fits the smallest packet that QUIC may use.
pub const MAX_DATAGRAM_BYTES: usize = 1100;
pub const MAX_CLIENT_FRAME_BYTES: usize = 2 << 10;
pub const MAX_SERVER_FRAME_BYTES: usize = 16 << 20;
/// A client that leaves more than this of its stream unread is dropped.
pub const MAX_UNREAD_BYTES: usize = 4 << 20;

/// How much faster or slower than real time a match may run.
pub const SPEEDS: std::ops::RangeInclusive<f64> = 0.001..=100_000.0;
