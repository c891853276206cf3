//! What a client sends on its connection's one stream, after the greetings.

use std::fmt;

use antfront_sim::{ColonyId, Point, codec};
use serde::{Deserialize, Serialize};

use super::{
    GameId, LobbyEdit, LogMark, MAX_CLIENT_FRAME_BYTES, MatchCode, MemberId, WireError, clean_chat, clean_name,
};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum ClientMessage {
    /// The first message, sent once.
    Join(Box<Join>),
    Request(Request),
    WantSnapshot(GameId, SnapshotReason),
    /// The client has played to the end, and agrees with the result.
    ResultSeen(GameId),
    /// The player is leaving on purpose.
    Leave,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Join {
    pub code: MatchCode,
    pub name: String,
    /// Stands for the installation: what a ban applies to.
    pub key: Secret,
    /// Stands for a place in the room. The client chooses it, so it holds even if the answer is lost.
    pub token: Secret,
    /// The SHA-256 of the password.
    pub password: Option<Secret>,
    pub watch: bool,
    /// The client will not stay for a rematch, so its seat is free as soon as the game ends.
    pub one_game: bool,
    pub resume: Option<Resume>,
    /// As `ResultSeen`, which may have been lost with the last connection.
    pub result_seen: Option<GameId>,
}

/// Something that only its holder should know. A server keeps no more than its digest.
#[derive(Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Secret(pub [u8; 32]);

impl fmt::Debug for Secret {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("Secret(..)")
    }
}

/// The game that a client was in.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Resume {
    pub game: GameId,
    /// What its replay holds so far.
    pub log: Option<LogMark>,
    /// If that game is gone: be refused, and not let in as a newcomer.
    pub or_nothing: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Request {
    /// After a result, this asks for a rematch.
    Ready(bool),
    Sit(ColonyId),
    Watch,
    Edit(LobbyEdit),
    Kick(MemberId),
    Chat {
        text: String,
        audience: Audience,
    },
    Ping(Point),
    VotePause(bool),
    Resign,
    /// To stop the match, and finish it another day.
    VotePark(bool),
}

impl Request {
    /// The oldest protocol that has this request.
    pub fn first_protocol(&self) -> u32 {
        match self {
            Self::VotePark(_) => 2,
            Self::Edit(
                LobbyEdit::ListedMap(_)
                | LobbyEdit::Challenge(_)
                | LobbyEdit::Handicap(..)
                | LobbyEdit::Size(_)
                | LobbyEdit::Colour(..)
                | LobbyEdit::Listed(_),
            ) => 2,
            _ => 1,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Audience {
    All,
    /// Spectators are a team of their own.
    Team,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum SnapshotReason {
    /// The client's hash differed at this tick.
    Desync(u32),
    /// Simulating all that it has missed would take too long.
    Behind,
}

/// Decodes a client's frame and cleans the text in it.
pub fn decode_client_message(bytes: &[u8]) -> Result<ClientMessage, WireError> {
    let mut message = codec::decode::<ClientMessage, MAX_CLIENT_FRAME_BYTES>(bytes)?;
    match &mut message {
        ClientMessage::Join(join) => join.name = clean_name(&join.name),
        ClientMessage::Request(Request::Chat { text, .. }) => *text = clean_chat(text),
        _ => {}
    }
    Ok(message)
}
