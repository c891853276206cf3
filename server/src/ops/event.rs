//! What a server reports on standard output.

use std::fmt::{self, Display};
use std::net::SocketAddr;
use std::path::PathBuf;

use antfront_shared::clock::Clock;
use antfront_shared::{StateHash, TeamId};
use serde_json::{Value, json};

#[derive(Clone, Debug, PartialEq)]
pub enum Event {
    Listening { address: SocketAddr, invite: String },
    MatchStarted { code: String },
    MatchResumed { code: String, tick: u32 },
    MatchEnded { code: String, tick: u32, hash: StateHash, winner: Option<TeamId>, replay: PathBuf },
}

impl Event {
    pub fn to_json(&self) -> Value {
        match self {
            Self::Listening { address, invite } => {
                json!({ "event": "listening", "address": address, "invite": invite })
            }
            Self::MatchStarted { code } => json!({ "event": "match_started", "match": code }),
            Self::MatchResumed { code, tick } => json!({ "event": "match_resumed", "match": code, "tick": tick }),
            Self::MatchEnded { code, tick, hash, winner, replay } => json!({
                "event": "match_ended",
                "match": code,
                "tick": tick,
                "hash": hash.to_string(),
                "winner": winner.map(|team| team.0),
                "replay": replay.to_string_lossy(),
            }),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Listening { address, invite } => write!(f, "Listening on UDP {address}. The invite is\n{invite}"),
            Self::MatchStarted { code } => write!(f, "Match {code} started"),
            Self::MatchResumed { code, tick } => write!(f, "Match {code} resumed at {}", Clock(*tick)),
            Self::MatchEnded { code, tick, winner, replay, .. } => {
                let winner = winner.map_or("nobody".to_owned(), |team| format!("team {}", team.0));
                write!(f, "Match {code} ended at {}: {winner} won. Replay: {}", Clock(*tick), replay.display())
            }
        }
    }
}
