//! Computer players. They read the world and return the same two commands that people give.

mod adaptive;
mod economy;
mod sense;
mod styles;
mod tactics;

use serde::{Deserialize, Serialize};

use self::sense::Sense;
use crate::names::named;
use crate::{Caste, ColonyId, Command, Order, PerCaste, TickInputs, World};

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

/// An order for each chamber.
type Plan = PerCaste<Order>;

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

    /// It looks at the world once in this many ticks.
    fn reaction_ticks(self) -> u32 {
        match self {
            Self::AdaptiveEasy => 300,
            Self::Adaptive => 120,
            Self::AdaptiveHard => 15,
            _ => 30,
        }
    }

    fn plan(self, sense: &Sense) -> Plan {
        match self {
            Self::Open => styles::open(sense),
            Self::Turtle => styles::turtle(sense),
            Self::Rusher => styles::rusher(sense),
            Self::Boomer => styles::boomer(sense),
            Self::Pulser => styles::pulser(sense),
            Self::Raider => styles::raider(sense),
            Self::Counter => styles::counter(sense),
            Self::AdaptiveEasy => adaptive::plan(sense, &adaptive::EASY),
            Self::Adaptive => adaptive::plan(sense, &adaptive::NORMAL),
            Self::AdaptiveHard => adaptive::plan(sense, &adaptive::HARD),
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
        let is_due = world.tick().is_multiple_of(self.strategy.reaction_ticks()) && world.outcome().is_none();
        let Some(sense) = is_due.then(|| Sense::new(world, self.colony)).flatten() else { return Vec::new() };
        let plan = self.strategy.plan(&sense);
        let changed = Caste::ALL.into_iter().filter(|&caste| plan[caste] != sense.us.chambers[caste].order);
        changed.map(|caste| plan[caste].command(caste)).collect()
    }
}
