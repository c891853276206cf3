//! What a session tells a window, a bot or a script.

use std::time::Duration;

use antfront_format::protocol::ChatLine;
use antfront_format::replay::{End, EndReason};
use antfront_sim::{ColonyId, Event, Point, StateHash};
use serde_json::{Value, json};

use crate::problem::Problem;
use crate::view::SessionView;

/// A window that is not drawing has no use for more bites and leaps than a second of a large battle has.
const MAX_UNREAD_EFFECTS: usize = 4096;
/// Past this, only the events that end something are kept.
const MAX_UNREAD: usize = 16_384;

#[derive(Clone, Debug, PartialEq)]
pub enum ClientEvent {
    Joined {
        colony: Option<ColonyId>,
    },
    Started,
    Rejoined {
        tick: u32,
    },
    Repaired {
        tick: u32,
    },
    /// Our hash agreed with the server's.
    Status {
        tick: u32,
        hash: StateHash,
        input_delay: Option<Duration>,
    },
    /// Something to be seen or heard on the field.
    World(Event),
    Chat(ChatLine),
    Ping {
        colony: ColonyId,
        at: Point,
    },
    /// Something to tell the player in passing.
    Notice(String),
    Ended(End),
    /// The last event.
    Closed(Problem),
}

impl ClientEvent {
    /// The object that `antfront bot --json` prints and a page lists, for the events that have one.
    pub fn to_json(&self, view: &SessionView) -> Option<Value> {
        let milliseconds = |time: Duration| (time.as_secs_f64() * 1e4).round() / 10.0;
        Some(match *self {
            Self::Joined { colony } => json!({ "event": "joined", "colony": colony.map(|colony| colony.number()) }),
            Self::Started => json!({ "event": "started" }),
            Self::Rejoined { tick } => json!({ "event": "rejoined", "tick": tick }),
            Self::Repaired { tick } => json!({ "event": "repaired", "tick": tick }),
            Self::Status { tick, hash, input_delay } => json!({
                "event": "status",
                "tick": tick,
                "hash": hash.to_string(),
                "rtt_ms": milliseconds(view.rtt),
                "input_delay_ms": input_delay.map(milliseconds),
                "sent_bytes": view.sent_bytes,
                "received_bytes": view.received_bytes,
                "transport": view.transport.map(|transport| transport.name()),
            }),
            Self::Ended(End { tick, hash, winner, by }) => json!({
                "event": "ended",
                "tick": tick,
                "hash": hash.to_string(),
                "winner": winner.map(|team| team.0),
                "by": by.name(),
                "countdown": by == EndReason::Countdown,
                "goal": by == EndReason::Goal,
                "medal": view.game.as_ref().and_then(|game| game.world.standing()?.medal),
                "replay": view.replay.as_ref().map(|replay| &replay.place),
            }),
            _ => return None,
        })
    }
}

/// Events that wait for a reader who may be away for long.
#[derive(Default)]
pub struct UnreadEvents(Vec<ClientEvent>);

impl UnreadEvents {
    pub fn push(&mut self, event: ClientEvent) {
        let limit = match event {
            ClientEvent::World(_) => MAX_UNREAD_EFFECTS,
            ClientEvent::Ended(_) | ClientEvent::Closed(_) => usize::MAX,
            _ => MAX_UNREAD,
        };
        if self.0.len() < limit {
            self.0.push(event);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn drain_into(&mut self, into: &mut Vec<ClientEvent>) {
        into.append(&mut self.0);
    }
}
