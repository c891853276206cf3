//! Every reason for which a server turns a client away, in the words that the player reads.

use serde::{Deserialize, Serialize};

use super::Hex;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Dismissal {
    #[error("This match needs a password. Ask the host for it, and give it with --password or on the join screen.")]
    PasswordNeeded,
    #[error("The password is wrong. Check it with the host and try again.")]
    WrongPassword,
    #[error("Too many wrong passwords came from your address. Wait a minute and try again.")]
    TooManyPasswords,
    #[error("The match is full. You can watch it (from a command line, with --watch), or open another by its code.")]
    Full,
    #[error("The match has as many spectators as it allows. Try again when one has left.")]
    TooManySpectators,
    #[error("The server has no match with that code, and does not open new ones. Check the code with the host.")]
    NoSuchMatch,
    #[error("The server holds as many matches as it allows. Try again later.")]
    TooManyMatches,
    #[error("Your address has opened as many matches as the server allows. Join one of them, or try again later.")]
    TooManyMatchesFromAddress,
    #[error("The server has reached its limit of connections, in all or from your address. Try again later.")]
    TooManyConnections,
    #[error("Your address has joined too often in a short time. Wait a minute and try again.")]
    TooManyJoins,
    #[error("You are banned from this server. Only its host can lift the ban.")]
    Banned,
    #[error("You were kicked from this match. You can join or open another.")]
    Kicked,
    #[error("Your seat was taken back by another copy of your game. Play on there.")]
    Replaced,
    #[error("The match that you were in is no longer on the server. Your replay of it is kept.")]
    MatchGone,
    #[error("The lobby was closed because nothing happened in it for too long. Join again to reopen it.")]
    IdleLobby,
    #[error("The server's host closed this lobby. You can join or open another.")]
    LobbyClosed,
    #[error("The server is closing and starts no new matches. Try again later, or use another server.")]
    Closing,
    #[error("The server is restarting. Try again in a moment.")]
    Restarting,
    #[error("The host left the game, so the match is over. Your replay is kept.")]
    HostLeft,
    #[error("The match was stopped by a fault in the server. Your replay is kept: please report this with it.")]
    Fault,
    #[error("The server dropped this client for sending too much, too fast. Join again.")]
    Flood,
    #[error("The server dropped this client for a message larger than the protocol allows. Update the game.")]
    Oversized,
    #[error("The server could not understand this client. Update the game.")]
    Malformed,
    #[error("The connection was too slow to keep up with the server. Check it and join again.")]
    TooSlow,
    #[error(
        "The match is stopped, and kept for {days} {}. Join it again from the same device to play on.",
        if *days == 1 { "day" } else { "days" }
    )]
    Parked { days: u32 },
    #[error("This match is played under newer rules than your game has. Update the game, or join in a browser.")]
    NewerRules,
    #[error("You did nothing in the lobby for too long, so your place was freed for others. You can join again.")]
    IdleSeat,
    #[error("You are banned from this server for another {}.", time_left(*minutes))]
    Suspended { minutes: u32 },
    #[error("This server lets in only the people on its list. To be put on it, send its host your key: {key}")]
    NotListed { key: Hex<16> },
}

/// Rounded up.
fn time_left(minutes: u32) -> String {
    match minutes {
        ..=1 => "minute".into(),
        2..120 => format!("{minutes} minutes"),
        120..2880 => format!("{} hours", minutes.div_ceil(60)),
        _ => format!("{} days", minutes.div_ceil(1440)),
    }
}

impl Dismissal {
    /// The nearest reason that a client of `protocol` knows, and acts on in the same way.
    pub fn in_protocol(self, protocol: u32) -> Self {
        match (protocol, self) {
            // The client keeps its token, and does not dial again.
            (1, Self::Parked { .. }) => Self::LobbyClosed,
            // It reads "Update the game".
            (1, Self::NewerRules) => Self::Malformed,
            (1, Self::IdleSeat) => Self::IdleLobby,
            (1, Self::Suspended { .. } | Self::NotListed { .. }) => Self::Banned,
            _ => self,
        }
    }

    /// For logs and metrics.
    pub fn label(self) -> &'static str {
        match self {
            Self::PasswordNeeded => "password_needed",
            Self::WrongPassword => "wrong_password",
            Self::TooManyPasswords => "too_many_passwords",
            Self::Full => "match_full",
            Self::TooManySpectators => "too_many_spectators",
            Self::NoSuchMatch => "no_such_match",
            Self::TooManyMatches => "too_many_matches",
            Self::TooManyMatchesFromAddress => "too_many_matches_from_address",
            Self::TooManyConnections => "too_many_connections",
            Self::TooManyJoins => "too_many_joins",
            Self::Banned => "banned",
            Self::Suspended { .. } => "suspended",
            Self::NotListed { .. } => "not_listed",
            Self::Kicked => "kicked",
            Self::Replaced => "replaced",
            Self::MatchGone => "match_gone",
            Self::IdleLobby => "idle_lobby",
            Self::LobbyClosed => "lobby_closed",
            Self::Closing => "closing",
            Self::Restarting => "restarting",
            Self::HostLeft => "host_left",
            Self::Fault => "fault",
            Self::Flood => "flood",
            Self::Oversized => "oversized",
            Self::Malformed => "malformed",
            Self::TooSlow => "too_slow",
            Self::Parked { .. } => "parked",
            Self::NewerRules => "newer_rules",
            Self::IdleSeat => "idle_seat",
        }
    }
}

impl From<super::WireError> for Dismissal {
    fn from(error: super::WireError) -> Self {
        match error {
            super::WireError::Oversized => Self::Oversized,
            super::WireError::Malformed => Self::Malformed,
        }
    }
}
