use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::{Caste, ColonyId, Order, PerCaste, TeamId};

/// One player's nest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colony {
    pub team: TeamId,
    pub queen_health: u32,
    /// Food delivered, less what raiders took.
    pub harvest: u32,
    pub chambers: PerCaste<Chamber>,
    /// The chamber that the workers last chose. The queen's food and loot go there too.
    pub feeds: Caste,
    /// Enemies below ground here, in the order that they came.
    #[doc(hidden)]
    pub tunnel: Vec<Raider>,
    /// In food, times `upkeep_worth`.
    pub(crate) upkeep_due: u32,
    pub(crate) seed_gatherers: u32,
    /// How many times the queen has hatched emergency soldiers.
    pub(crate) emergencies: u32,
    pub(crate) food_this_second: u32,
    /// A moving average of food an hour.
    pub(crate) hourly_income: u32,
    pub(crate) hatched: u32,
    pub(crate) lost: u32,
    pub(crate) kills: u32,
}

/// One caste's room in a nest, with its door.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chamber {
    pub order: Order,
    /// The longest rested first, which is the order that they leave in.
    #[doc(hidden)]
    pub inside: VecDeque<Resident>,
    /// Above ground, or in an enemy's tunnel.
    pub out: u32,
    /// The tick at which each hatches.
    #[doc(hidden)]
    pub eggs: VecDeque<u32>,
    /// Toward the next egg.
    #[doc(hidden)]
    pub food: u32,
    /// How many of the next to leave belong to a wave.
    pub(crate) wave_left: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    pub health: u16,
    pub since_tick: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raider {
    pub id: u32,
    pub colony: ColonyId,
    pub caste: Caste,
    pub health: u16,
    pub place: RaiderPlace,
    pub rested: bool,
    pub in_wave: bool,
    pub load: u8,
    /// Until it gives up, or while passing, until it reaches the queen.
    pub ticks_left: u16,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum RaiderPlace {
    /// In line for a place.
    Waiting,
    /// In a place that a defender blocks.
    Fighting,
    /// On its way to the queen.
    Passing,
    /// Done, and on its way up.
    Leaving,
}

impl Colony {
    pub fn is_alive(&self) -> bool {
        self.queen_health > 0
    }

    /// Inside and out, without eggs.
    pub(crate) fn ants(&self) -> u32 {
        self.chambers.iter().map(|(_, chamber)| chamber.ants()).sum()
    }

    pub(crate) fn eggs(&self) -> u32 {
        self.chambers.iter().map(|(_, chamber)| chamber.eggs.len() as u32).sum()
    }
}

impl Chamber {
    /// Inside and out, without eggs.
    pub fn ants(&self) -> u32 {
        self.inside.len() as u32 + self.out
    }
}
