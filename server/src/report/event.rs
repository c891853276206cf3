//! What a server reports on standard output.

use std::fmt::{self, Display};
use std::io::IsTerminal;
use std::net::SocketAddr;
use std::path::PathBuf;

use antfront_format::protocol::{Invite, MatchCode, ReplayLink};
use antfront_format::replay::{End, EndReason};
use antfront_server_core::{LineUp, Presence};
use antfront_sim::clock::Clock;
use serde_json::{Value, json};

use super::qr::qr_text;

#[derive(Clone, Debug)]
pub enum Event {
    /// `link` is none when nothing is served over TCP. Without a page, a browser can do nothing with it.
    Listening {
        address: SocketAddr,
        invite: Invite,
        link: Option<Box<Invite>>,
        has_page: bool,
        metrics: Option<SocketAddr>,
    },
    MatchStarted {
        code: MatchCode,
    },
    MatchResumed {
        code: MatchCode,
        tick: u32,
    },
    MatchParked {
        code: MatchCode,
        tick: u32,
    },
    MatchEnded {
        code: MatchCode,
        end: End,
        replay: PathBuf,
        link: Option<ReplayLink>,
        line_up: LineUp,
    },
    Presence(Presence),
}

impl Event {
    pub fn to_json(&self) -> Value {
        match self {
            Self::Listening { address, invite, link, metrics, .. } => json!({
                "event": "listening",
                "address": address,
                "invite": invite.to_string(),
                "link": link.as_deref().map(Invite::to_string),
                "metrics": metrics,
            }),
            Self::MatchStarted { code } => json!({ "event": "match_started", "match": code }),
            Self::MatchResumed { code, tick } => json!({ "event": "match_resumed", "match": code, "tick": tick }),
            Self::MatchParked { code, tick } => json!({ "event": "match_parked", "match": code, "tick": tick }),
            Self::Presence(Presence { has_joined, code, name, key }) => {
                let event = if *has_joined { "player_joined" } else { "player_left" };
                json!({ "event": event, "match": code, "name": name, "key": key })
            }
            Self::MatchEnded { code, end, replay, link, line_up } => json!({
                "event": "match_ended",
                "match": code,
                "tick": end.tick,
                "hash": end.hash.to_string(),
                "winner": end.winner.map(|team| team.0),
                "by": end.by.name(),
                "countdown": end.by == EndReason::Countdown,
                "goal": end.by == EndReason::Goal,
                "map": line_up.map,
                "players": line_up.players,
                "replay": replay.to_string_lossy(),
                "replay_link": link.as_ref().map(ReplayLink::to_string),
            }),
        }
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Listening { address, invite, link: None, .. } => {
                write!(f, "Listening on UDP {address}. The invite is\n{invite}")
            }
            Self::Listening { address, invite, link: Some(link), has_page, .. } => {
                writeln!(f, "Listening on UDP and TCP {address}. The invite is\n{invite}")?;
                if !has_page {
                    return write!(
                        f,
                        "This build has no page for browsers; scripts/serve makes one. The link is\n{link}"
                    );
                }
                write!(f, "Friends can play in a browser, with nothing installed, at\n{link}")?;
                qr_text(&link.to_string(), std::io::stdout().is_terminal()).map_or(Ok(()), |code| write!(f, "\n{code}"))
            }
            Self::MatchParked { code, tick } => {
                write!(f, "Match {code} was stopped at {}, for another day", Clock(*tick))
            }
            Self::MatchStarted { code } => write!(f, "Match {code} started"),
            Self::MatchResumed { code, tick } => write!(f, "Match {code} resumed at {}", Clock(*tick)),
            Self::Presence(Presence { has_joined, code, name, .. }) => {
                write!(f, "{name:?} {} match {code}", if *has_joined { "joined" } else { "left" })
            }
            Self::MatchEnded { code, end, replay, link, .. } => {
                let winner = end.winner.map_or("nobody".to_owned(), |team| format!("team {}", team.0));
                let (time, by) = (Clock(end.tick), if end.by == EndReason::Goal { "challenge" } else { end.by.name() });
                write!(f, "Match {code} ended at {time}: {winner} won ({by}). Replay: {}", replay.display())?;
                if let Some(link) = link {
                    write!(f, "\nWatch it at {link}")?;
                }
                Ok(())
            }
        }
    }
}
