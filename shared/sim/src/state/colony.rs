use std::collections::VecDeque;

use serde::{Deserialize, Serialize};

use crate::traits::Breed;
use crate::{Caste, ColonyId, Order, PerCaste, Rules, TeamId};

/// One player's nest.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Colony {
    /// Colonies of one team never fight each other.
    pub team: TeamId,
    /// 0 once she is dead.
    pub queen_health: u32,
    /// Food delivered, less what raiders took.
    pub harvest: u32,
    /// One for each caste.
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
    /// The food that the queen has left for when her colony is outnumbered.
    pub reserve: u32,
    /// That of the wave that is leaving, or left last.
    pub(crate) wave_fury: u8,
    /// A queen hatches only one.
    pub had_last_brood: bool,
    /// The loads of soil that have come out of each chamber that is not finished.
    #[doc(hidden)]
    pub dug: PerCaste<u32>,
    /// 1 for the chamber that was finished first, and so on. 0 for the others.
    pub(crate) ranks: PerCaste<u8>,
    /// The creatures to which its ants dealt the last bite.
    pub creatures_killed: u32,
    /// Ten-thousandths of a food, left over from handicaps and traits.
    pub(crate) crumbs: u32,
}

/// One caste's room in a nest, with its door.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Chamber {
    /// What its door is set to.
    pub order: Order,
    /// The longest rested first, which is the order that they leave in.
    #[doc(hidden)]
    pub inside: VecDeque<Resident>,
    /// Above ground, or in an enemy's tunnel.
    pub out: u32,
    /// The tick at which each hatches.
    #[doc(hidden)]
    pub eggs: VecDeque<u32>,
    /// Saved toward the next egg.
    pub food: u32,
    /// How many of the next to leave belong to a wave.
    pub(crate) wave_left: u32,
    /// Where they go if the door is shut behind them.
    pub(crate) wave_order: Order,
}

/// An ant in its chamber.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Resident {
    /// Above 0.
    pub health: u16,
    /// When it hatched, or came home.
    pub since_tick: u32,
}

/// An ant in an enemy's tunnel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Raider {
    /// As it was above ground.
    pub id: u32,
    /// Whose it is.
    pub colony: ColonyId,
    /// Its kind.
    pub caste: Caste,
    /// Above 0.
    pub health: u16,
    /// How far it has got.
    pub place: RaiderPlace,
    /// As it was above ground.
    pub rested: bool,
    /// As it was above ground.
    pub in_wave: bool,
    /// As it was above ground.
    pub fury: u8,
    /// As it was above ground.
    pub has_trait: bool,
    /// Its loot.
    pub load: u8,
    /// Until it gives up, or while passing, until it reaches the queen.
    pub ticks_left: u16,
}

/// How far a raider has got.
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
    /// Whether its queen is.
    pub fn is_alive(&self) -> bool {
        self.queen_health > 0
    }

    /// Whether this chamber is finished, so that its ants have their trait.
    pub fn has_enlarged(&self, chamber: Caste) -> bool {
        self.ranks[chamber] > 0
    }

    /// The finished chambers, in the order that they were dug.
    pub fn enlarged(&self) -> impl Iterator<Item = Caste> {
        (1..=Caste::ALL.len() as u8).filter_map(|rank| Caste::ALL.into_iter().find(|&caste| self.ranks[caste] == rank))
    }

    /// That of the ants inside.
    pub(crate) fn breed(&self, caste: Caste) -> Breed {
        Breed { caste, has_trait: self.has_enlarged(caste) }
    }

    /// What the fighters inside are worth, in food.
    pub(crate) fn garrison(&self, rules: &Rules) -> u32 {
        Caste::FIGHTERS
            .into_iter()
            .map(|caste| self.chambers[caste].inside.len() as u32 * rules.castes[caste].food)
            .sum()
    }

    /// Inside and out, without eggs.
    pub(crate) fn ants(&self) -> u32 {
        self.chambers.iter().map(|(_, chamber)| chamber.ants()).sum()
    }

    pub(crate) fn eggs(&self) -> u32 {
        self.chambers.iter().map(|(_, chamber)| chamber.eggs.len() as u32).sum()
    }
}

impl Raider {
    pub(crate) fn breed(&self) -> Breed {
        Breed { caste: self.caste, has_trait: self.has_trait }
    }
}

impl Chamber {
    /// Inside and out, without eggs.
    pub fn ants(&self) -> u32 {
        self.inside.len() as u32 + self.out
    }

    /// What the next ant to leave is sent to do. That is the door's order, unless it was shut on a wave.
    pub fn leaving_order(&self) -> Order {
        if self.order == Order::Shut && self.wave_left > 0 { self.wave_order } else { self.order }
    }

    /// Those inside who belong to a wave that is leaving.
    #[doc(hidden)]
    pub fn leaving_in_wave(&self) -> u32 {
        if self.leaving_order() == Order::Shut { 0 } else { self.wave_left }
    }

    /// Laid, and not yet hatched.
    pub fn egg_count(&self) -> u32 {
        self.eggs.len() as u32
    }
}
