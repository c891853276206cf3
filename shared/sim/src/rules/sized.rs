//! The balance table of a larger match. It is worked out once, and then travels with the match like any other.

use super::Rules;
use crate::{Decimal, Size};

/// Eight such colonies still fit a snapshot.
pub(crate) const MAX_COLONY_ANTS: u32 = 48_000;
/// What a colony's ants may cost in all, as the limits of a normal table have it. Sums of it then fit a word.
const MAX_COLONY_WORTH: u32 = 8_000_000;
const FASTEST: Decimal = Decimal(12_000);

impl Rules {
    /// Grows a table that is within its limits to this size. The result may be past them.
    pub(crate) fn at(mut self, size: Size) -> Self {
        let most_ants = self.most_ants(size);
        let Self { swarm, castes, colony, food, raid, shelter, reserve, countdown, digging, herds, creatures, .. } =
            &mut self;
        let amounts = [
            [&mut colony.workers, &mut colony.soldiers, &mut colony.max_ants, &mut colony.least_workers],
            [&mut colony.queen_food, &mut colony.wave_food, &mut shelter.food, &mut herds.flow],
            [&mut food.seed_flow, &mut food.seed_gatherers, &mut food.aphid_flow, &mut food.prey_food],
            [&mut raid.queen_health, &mut raid.tunnel_width, &mut raid.tunnel_growth, &mut raid.emergency_soldiers],
            [&mut reserve.food, &mut reserve.flow, &mut reserve.after_losses, &mut countdown.last_brood_most],
        ];
        amounts.into_iter().flatten().chain([&mut countdown.lead]).for_each(|amount| *amount *= size.ants());
        colony.max_ants = colony.max_ants.min(most_ants);

        // A trip takes longer, so it brings more, and what waits for a trip waits longer.
        let loads = [&mut food.seed_load, &mut food.aphid_load, &mut food.prey_load];
        let waits = [&mut colony.waylaid_seconds, &mut raid.give_up_seconds, &mut countdown.seconds];
        loads.into_iter().chain(waits).for_each(|figure| *figure = size.per_trip(*figure));
        for trips in [&mut digging.loads, &mut digging.more_loads] {
            *trips = *trips * size.ants() * 100 / size.per_trip(100);
        }

        for Decimal(radius) in
            [&mut swarm.director_square, &mut swarm.director_range, &mut colony.home_radius, &mut shelter.radius]
        {
            *radius = size.distance(*radius);
        }
        // A front grows less than its army, so ants bite faster as they run faster.
        for (_, caste) in castes.iter_mut() {
            caste.speed = Decimal(size.speed(caste.speed.0).min(FASTEST.0));
            caste.bite_ticks = (caste.bite_ticks * 100).div_ceil(size.speed(100) as u32);
        }
        swarm.spread = Decimal(size.distance(swarm.spread.0));
        // Only a ring of ants can reach a creature, however many have come.
        for creature in creatures {
            creature.radius = Decimal(size.distance(creature.radius.0));
            creature.victims = size.distance(creature.victims as i32) as u32;
            creature.health = size.distance(creature.health as i32) as u32 * size.mound() as u32;
        }
        self
    }

    fn most_ants(&self, size: Size) -> u32 {
        let dearest = self.castes.iter().map(|(_, caste)| caste.food).max().unwrap_or(1).max(1);
        (8000 * size.ants()).min(MAX_COLONY_ANTS).min(MAX_COLONY_WORTH / dearest)
    }

    /// The limit of a number in a match of this size, where it is above that of a file.
    pub(super) fn raised_limit(&self, size: Size, table: &str, name: &str, limit: u32) -> Option<u32> {
        match (table.split('.').next()?, name) {
            ("colony", "max_ants") => Some(self.most_ants(size)),
            ("raid", "tunnel_width" | "tunnel_growth") | ("countdown", "last_brood_most") => Some(limit * size.ants()),
            ("creatures", "radius") => Some(size.distance(limit as i32) as u32),
            _ => None,
        }
    }
}
