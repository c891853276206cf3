//! What outlasts a server, besides replays. Released servers have stored these types: a new field needs a default.

use std::collections::BTreeMap;

use antfront_format::protocol::{GameId, MatchCode};
use antfront_format::secret::Digest;
use serde::{Deserialize, Serialize};

use crate::moderation::Bans;

/// What a hub starts from.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub bans: Bans,
    /// No earlier run has given a person this id, or a higher one.
    pub next_id: u64,
    /// The games that were running.
    pub saved: BTreeMap<MatchCode, SavedGame>,
    pub parked: Vec<ParkedGame>,
    pub is_draining: bool,
}

/// What going on with a game needs, and its replay must not hold: who may take which seat.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SavedGame {
    pub(crate) id: GameId,
    pub(crate) speed: f64,
    pub(crate) password: Option<Digest>,
    pub(crate) seats: Vec<SavedSeat>,
    /// The keys of those who were kicked.
    pub(crate) barred: Vec<Digest>,
    /// The code that its players dial, if it came back from being parked under another.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) first_code: Option<MatchCode>,
    /// It was parked, and no tick has been played since.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) was_parked: bool,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_listed: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum SavedSeat {
    /// `seniority` is 0 for whoever came first.
    Person { name: String, key: Digest, token: Digest, one_game: bool, seniority: u8 },
    /// By its name on the command line.
    Bot(String),
}

/// A game that is stopped until its players come back. It has no room, and leaves its code free.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ParkedGame {
    pub code: MatchCode,
    pub parked_unix: i64,
    /// Where it stopped.
    pub tick: u32,
    pub game: SavedGame,
}

impl SavedGame {
    pub fn id(&self) -> GameId {
        self.id
    }

    pub(crate) fn tokens(&self) -> impl Iterator<Item = Digest> {
        self.seats.iter().filter_map(|seat| match seat {
            SavedSeat::Person { token, .. } => Some(*token),
            SavedSeat::Bot(_) => None,
        })
    }
}

impl ParkedGame {
    pub fn id(&self) -> GameId {
        self.game.id
    }
}
