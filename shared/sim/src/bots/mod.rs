//! Computer players. They read the world and return the same two commands that people give.

mod digging;
mod economy;
mod errands;
mod first;
mod recipe;
mod sense;
mod styles;
mod tactics;

use serde::{Deserialize, Serialize};

pub use self::economy::neediest;
pub use self::recipe::Recipe;
use crate::names::named;
use crate::{ColonyId, Command, TickInputs, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Strategy {
    Open,
    Turtle,
    Rusher,
    Boomer,
    Pulser,
    Raider,
    Counter,
    AdaptiveEasy,
    Adaptive,
    AdaptiveHard,
}

/// A bot has no memory: its commands follow from the world alone, so it can take over a colony at any tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Bot {
    strategy: Strategy,
    colony: ColonyId,
}

impl Strategy {
    pub const ALL: [Self; 10] = [
        Self::Open,
        Self::Turtle,
        Self::Rusher,
        Self::Boomer,
        Self::Pulser,
        Self::Raider,
        Self::Counter,
        Self::AdaptiveEasy,
        Self::Adaptive,
        Self::AdaptiveHard,
    ];

    pub const STYLES: [Self; 5] = [Self::Rusher, Self::Boomer, Self::Pulser, Self::Raider, Self::Counter];

    pub fn name(self) -> &'static str {
        match self {
            Self::Open => "open",
            Self::Turtle => "turtle",
            Self::Rusher => "rusher",
            Self::Boomer => "boomer",
            Self::Pulser => "pulser",
            Self::Raider => "raider",
            Self::Counter => "counter",
            Self::AdaptiveEasy => "adaptive-easy",
            Self::Adaptive => "adaptive",
            Self::AdaptiveHard => "adaptive-hard",
        }
    }

    pub fn about(self) -> &'static str {
        match self {
            Self::Open => "Leaves its fighters' doors open",
            Self::Turtle => "Never fights, and gathers at home",
            Self::Rusher => "Attacks early and often",
            Self::Boomer => "Workers first, then a great army",
            Self::Pulser => "Holds, then releases in waves",
            Self::Raider => "Hunts your gatherers",
            Self::Counter => "Strikes when your army is out",
            Self::AdaptiveEasy => "Slow to react, and easy to outgrow",
            Self::Adaptive => "Reads your castes and doors",
            Self::AdaptiveHard => "Reads your castes and doors, and wastes no time",
        }
    }
}

named!(Strategy, "bot");

/// The next step's inputs, when bots play the colonies in this order.
pub fn inputs(strategies: &[Strategy], world: &World) -> TickInputs {
    let of_colony = |(&strategy, colony): (&Strategy, ColonyId)| {
        Bot::new(strategy, colony).commands(world).into_iter().map(move |command| (colony, command))
    };
    TickInputs { commands: strategies.iter().zip((0..).map(ColonyId)).flat_map(of_colony).collect() }
}

impl Bot {
    pub fn new(strategy: Strategy, colony: ColonyId) -> Self {
        Self { strategy, colony }
    }

    /// The commands for the next step. Call it before every step: it acts on fixed ticks, and only to change an order.
    pub fn commands(&self, world: &World) -> Vec<Command> {
        match world.outcome() {
            Some(_) => Vec::new(),
            None if world.revision().has_first_bots => first::commands(self.strategy, world, self.colony),
            None => self.strategy.recipe().commands(world, self.colony),
        }
    }
}
