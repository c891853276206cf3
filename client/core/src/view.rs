//! What a session shows to a window or a bot.

use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::{
    ChatLine, Colours, Lobby, LobbyRevision, MemberId, ParkVote, Pause, Player, ReplayKey, Terms,
};
use antfront_format::replay::End;
use antfront_sim::{ColonyId, Command, TICKS_PER_SECOND, World};
use web_time::Instant;

use crate::problem::Problem;
use crate::story::Story;

/// A picture of the session at one moment. It is cheap to clone.
#[derive(Clone, Default)]
pub struct SessionView {
    pub link: Link,
    /// The one that was last agreed with the server.
    pub protocol: u32,
    pub me: Option<MemberId>,
    pub lobby: Option<Arc<Lobby>>,
    /// None on a server whose protocol is 1.
    pub revision: Option<Arc<LobbyRevision>>,
    /// Of `lobby`.
    pub terms: Arc<Terms>,
    /// Stays after its result, until a rematch starts.
    pub game: Option<GameView>,
    pub chat: Arc<Vec<ChatLine>>,
    /// Commands that were given and have not yet run, oldest first.
    pub pending: Vec<Command>,
    /// From giving the latest command to running its tick.
    pub input_delay: Option<Duration>,
    /// The share of recent ticks that came after their time.
    pub late_share: f32,
    pub rtt: Duration,
    pub sent_bytes: u64,
    pub received_bytes: u64,
    /// Of the latest connection.
    pub transport: Option<Transport>,
    pub replay: Option<Arc<StoredReplay>>,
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
    pub players: Arc<[Player]>,
    /// Behind the server, or waiting to be repaired.
    pub catching_up: bool,
    pub pause: Arc<Pause>,
    pub park_vote: Arc<ParkVote>,
    /// Of the time that this client saw.
    pub story: Arc<Story>,
    pub colours: Colours,
    pub started_unix: i64,
    /// None if the server does not share its replays.
    pub replay_key: Option<ReplayKey>,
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

/// The replay that a session is recording.
#[derive(Clone, Debug, PartialEq)]
pub struct StoredReplay {
    /// On the store's shelf of replays.
    pub name: String,
    /// Where a player would find it. On a computer, this is its path.
    pub place: String,
}

/// What carries a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Transport {
    Quic,
    WebTransport,
    WebSocket,
    /// Nothing: the host is in this program.
    Local,
}

impl Transport {
    pub fn name(self) -> &'static str {
        match self {
            Self::Quic => "quic",
            Self::WebTransport => "webtransport",
            Self::WebSocket => "websocket",
            Self::Local => "local",
        }
    }
}
