//! The bots of revision 1, which are tuned to its rules.

mod adaptive;
mod economy;
mod sense;
mod styles;
mod tactics;

use self::sense::Sense;
use super::Strategy;
use crate::{Caste, ColonyId, Command, Order, PerCaste, World};

/// An order for each chamber.
type Plan = PerCaste<Order>;

pub(super) fn commands(strategy: Strategy, world: &World, colony: ColonyId) -> Vec<Command> {
    let is_due = world.tick().is_multiple_of(reaction_ticks(strategy));
    let Some(sense) = is_due.then(|| Sense::new(world, colony)).flatten() else { return Vec::new() };
    let plan = plan(strategy, &sense);
    let changed = Caste::ALL.into_iter().filter(|&caste| plan[caste] != sense.us.chambers[caste].order);
    changed.map(|caste| plan[caste].command(caste)).collect()
}

fn reaction_ticks(strategy: Strategy) -> u32 {
    match strategy {
        Strategy::AdaptiveEasy => 300,
        Strategy::Adaptive => 120,
        Strategy::AdaptiveHard => 15,
        _ => 30,
    }
}

fn plan(strategy: Strategy, sense: &Sense) -> Plan {
    match strategy {
        Strategy::Open => styles::open(sense),
        Strategy::Turtle => styles::turtle(sense),
        Strategy::Rusher => styles::rusher(sense),
        Strategy::Boomer => styles::boomer(sense),
        Strategy::Pulser => styles::pulser(sense),
        Strategy::Raider => styles::raider(sense),
        Strategy::Counter => styles::counter(sense),
        Strategy::AdaptiveEasy => adaptive::plan(sense, &adaptive::EASY),
        Strategy::Adaptive => adaptive::plan(sense, &adaptive::NORMAL),
        Strategy::AdaptiveHard => adaptive::plan(sense, &adaptive::HARD),
    }
}
