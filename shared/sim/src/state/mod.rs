//! Everything that changes during a match. Hashes and snapshots see these types only through their frozen records.

mod ant;
mod colony;
mod copy;
mod creature;
mod words;

use serde::{Deserialize, Serialize};

pub use self::ant::{Ant, AntState, Errand, Sighting};
pub use self::colony::{Chamber, Colony, Raider, RaiderPlace, Resident};
pub use self::creature::Creature;
use crate::{Caste, ColonyId, Point, TeamId};

#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct State {
    pub tick: u32,
    pub next_id: u32,
    /// Those above ground, in the order of the last tick's grid, then the newly released.
    pub ants: Vec<Ant>,
    pub colonies: Vec<Colony>,
    pub sites: Vec<Site>,
    /// The director's, sorted by team and square.
    pub fights: Vec<Fight>,
    pub food: FoodLedger,
    /// In a scenario only.
    pub battle: Option<Battle>,
    pub outcome: Option<Outcome>,
    pub countdown: Option<Countdown>,
    /// One for each site that has one, in the order of the sites.
    pub creatures: Vec<Creature>,
}

/// A team is far ahead in the harvest, and wins if it stays so.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Countdown {
    /// Who is ahead.
    pub team: TeamId,
    /// The tick at which it wins.
    pub ends_at: u32,
}

/// What a food site holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Site {
    /// What lies there now.
    pub food: u32,
    /// The tick at which announced prey falls here.
    pub lands_at: Option<u32>,
    /// The colony that a herd pays.
    pub holder: Option<ColonyId>,
}

/// The middle of the targets that one team has in one square of the field.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Fight {
    /// Whose targets.
    pub team: TeamId,
    /// Their middle.
    pub at: Point,
}

/// Where all food came from and went. What is not here lies at a site, on an ant's back or in a chamber.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct FoodLedger {
    /// Grown, fallen, given by a queen or looted from one.
    pub made: u64,
    /// Eaten by fighters.
    pub upkeep: u64,
    /// Turned into eggs.
    pub eggs: u64,
    /// Dropped by the dead, spoiled, or brought to a full colony.
    pub lost: u64,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Battle {
    pub last_tick: u32,
    pub armies: Vec<Army>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct Army {
    pub caste: Caste,
    pub health: u16,
    /// None if it stands fast.
    pub goal: Option<Point>,
    pub hole: Point,
    /// Still in the hole.
    pub waiting: u32,
    /// Above ground or in the hole.
    pub alive: u32,
}

/// How a match that was played out has ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Outcome {
    /// None in a draw.
    pub winner: Option<TeamId>,
    /// What ended it.
    #[doc(hidden)]
    pub by: Ending,
}

/// What ends a world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Ending {
    /// At most one team has a queen left.
    Queen,
    /// Time ran out.
    Harvest,
    /// A scenario is over.
    Battle,
    /// A team held its lead in the harvest through the countdown.
    Countdown,
    /// A challenge's goal was reached, or its time ran out.
    Goal,
}

impl Ending {
    /// As results print it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Harvest | Self::Countdown | Self::Goal => "harvest",
            Self::Battle => "battle",
        }
    }
}

impl State {
    pub fn take_id(&mut self) -> u32 {
        self.next_id = self.next_id.wrapping_add(1);
        self.next_id
    }
}
