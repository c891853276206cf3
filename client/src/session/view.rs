//! What a session shows to a window or a bot.

use std::path::PathBuf;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_format::protocol::{ChatLine, Lobby, MemberId, Pause, Player};
use antfront_format::replay::End;
use antfront_sim::{ColonyId, Command, Event, Point, StateHash, TICKS_PER_SECOND, World};

use super::Problem;
use crate::playback::Sample;

/// A picture of the session at one moment. It is cheap to clone.
#[derive(Clone, Default)]
pub struct View {
    pub link: Link,
    pub me: Option<MemberId>,
    pub lobby: Option<Lobby>,
    /// Stays after its result, until a rematch starts.
    pub game: Option<GameView>,
    pub chat: Arc<Vec<ChatLine>>,
    /// Commands that were given and have not yet run, oldest first.
    pub pending: Vec<Command>,
    /// From giving the latest command to running its tick.
    pub input_delay: Option<Duration>,
    /// The share of recent ticks that came after their time.
    pub late_share: f32,
    // The shell fills in the rest.
    pub rtt: Duration,
    pub sent_bytes: u64,
    pub received_bytes: u64,
    pub replay: Option<PathBuf>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Link {
    #[default]
    Connecting,
    Online,
    Reconnecting {
        seconds_left: u32,
    },
    Closed(Problem),
}

#[derive(Clone)]
pub struct GameView {
    /// Changes with a rematch.
    pub id: u64,
    pub world: Arc<World>,
    /// None for a spectator.
    pub colony: Option<ColonyId>,
    /// One for each colony.
    pub players: Vec<Player>,
    /// Behind the server, or waiting to be repaired.
    pub catching_up: bool,
    pub pause: Pause,
    /// Of the time that this client saw.
    pub history: Arc<Vec<Sample>>,
    pub result: Option<End>,
    pub speed: f64,
    pub ticked_at: Instant,
}

impl GameView {
    /// How far to draw each ant from where it was to where it is, from 0 to 1.
    pub fn blend(&self, now: Instant) -> f32 {
        let seconds = now.saturating_duration_since(self.ticked_at).as_secs_f64();
        (seconds * self.speed * f64::from(TICKS_PER_SECOND)).min(1.0) as f32
    }
}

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
    /// What happened in one tick.
    World(Vec<Event>),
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
