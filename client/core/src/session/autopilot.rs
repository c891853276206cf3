//! A bot at the controls of a client. It gives commands as a player would, through the network.

use antfront_sim::bots::{Bot, Strategy};
use antfront_sim::{Caste, ColonyId, Command, Order, World};
use web_time::Instant;

use super::commands::PendingCommands;

/// An order is repeated after this long without a new one, so that the input delay is always fresh.
const REPEAT_TICKS: u32 = 24;

pub(super) fn steer(strategy: Strategy, colony: ColonyId, world: &World, commands: &mut PendingCommands, now: Instant) {
    for command in Bot::new(strategy, colony).commands(world) {
        // The bot sees a world that does not show its latest commands yet, and would give them again.
        if commands.pending().rfind(|pending| pending.chamber() == command.chamber()) != Some(command) {
            commands.give(now, world.tick(), command);
        }
    }
    if world.tick() >= commands.last_given_tick + REPEAT_TICKS {
        let repeat = commands.pending().next_back().unwrap_or_else(|| standing_order(world, colony));
        if world.check(colony, repeat).is_ok() {
            commands.give(now, world.tick(), repeat);
        }
    }
}

/// A command that changes nothing. A shut door is the safest, since no event in the world opens one.
fn standing_order(world: &World, colony: ColonyId) -> Command {
    let chambers = &world.colony(colony).chambers;
    let shut = Caste::ALL.into_iter().find(|&caste| chambers[caste].order == Order::Shut);
    let chamber = shut.unwrap_or(Caste::Worker);
    chambers[chamber].order.command(chamber)
}
