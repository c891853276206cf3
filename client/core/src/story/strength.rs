//! How strong ants are, alone and at one place.

use antfront_sim::{Ant, Caste, ColonyId, MAX_COLONIES, TeamId, World};
use glam::Vec2;

use super::world::{colony_ids, stretch};

/// Fighters within this many u of a fight take part in it.
const REACH: f32 = 45.0;

/// An ant's price in food, times the root of how much more health and bite it has than a plain one. Two crowds of
/// equal strength are about a match, before their castes are counted.
fn strength(world: &World, caste: Caste, has_trait: bool, health: u16, is_rested: bool, fury: u8) -> f32 {
    let (plain, own) = (&world.rules().castes[caste], world.caste_rules(caste, has_trait));
    let rest = 1.0 + (world.rules().colony.rest_bonus_percent * u32::from(is_rested)) as f32 / 100.0;
    let bite = (1.0 + f32::from(fury) / 10.0) * rest * plain.bite_ticks as f32 / own.bite_ticks as f32;
    plain.food as f32 * (bite * f32::from(health) / plain.health as f32).sqrt()
}

pub(super) fn strength_of(world: &World, ant: &Ant) -> f32 {
    strength(world, ant.caste, ant.has_trait, ant.health, ant.rested, ant.fury)
}

/// Of the first `count` in a chamber.
pub(super) fn strength_inside(world: &World, colony: ColonyId, caste: Caste, count: usize, fury: u8) -> f32 {
    let (state, rested) = (world.colony(colony), world.rested(colony, caste) as usize);
    let residents = state.chambers[caste].inside.iter().take(count).enumerate();
    residents
        .map(|(place, it)| strength(world, caste, state.has_enlarged(caste), it.health, place < rested, fury))
        .sum()
}

/// Of the fighters in a nest, who fight as one wave.
pub fn strength_at_home(world: &World, colony: ColonyId) -> u32 {
    let fury = world.wave_fury(colony, &Caste::FIGHTERS).unwrap_or(0);
    Caste::FIGHTERS.into_iter().map(|caste| strength_inside(world, colony, caste, usize::MAX, fury)).sum::<f32>() as u32
}

/// Each colony's strength at one place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Forces(pub [u32; MAX_COLONIES]);

impl Forces {
    /// With those who are in the tunnel of a nest there, and those who defend it.
    pub fn at(world: &World, place: Vec2) -> Self {
        let reach = REACH * stretch(world);
        let is_near = |at: [f32; 2]| place.distance_squared(at.into()) < reach * reach;
        let mut sums = [0.0; MAX_COLONIES];
        for ant in world.ants().iter().filter(|ant| ant.caste != Caste::Worker && is_near(ant.at.to_f32())) {
            sums[ant.colony.index() % MAX_COLONIES] += strength_of(world, ant);
        }
        for nest in colony_ids(world).filter(|nest| is_near(world.map().nests[nest.index()].to_f32())) {
            for it in &world.colony(nest).tunnel {
                sums[it.colony.index()] += strength(world, it.caste, it.has_trait, it.health, it.rested, it.fury);
            }
            if !world.colony(nest).tunnel.is_empty() {
                sums[nest.index()] += strength_at_home(world, nest) as f32;
            }
        }
        Self(sums.map(|sum| sum as u32))
    }

    pub(super) fn of_team(&self, world: &World, team: TeamId) -> u32 {
        self.0.iter().zip(&world.setup().teams).filter(|&(_, &its)| its == team).map(|(strength, _)| strength).sum()
    }

    /// The teams that are there, the strongest first. Each goes by its strongest colony.
    pub fn sides(&self, world: &World) -> Vec<(ColonyId, u32)> {
        let teams = &world.setup().teams;
        let mut sides: Vec<_> = (0..teams.len().min(MAX_COLONIES)).filter(|&index| self.0[index] > 0).collect();
        sides.sort_by_key(|&index| (teams[index].0, std::cmp::Reverse(self.0[index])));
        sides.dedup_by_key(|index| teams[*index]);
        let side = |index: usize| (ColonyId(index as u8), self.of_team(world, teams[index]));
        let mut sides: Vec<_> = sides.into_iter().map(side).collect();
        sides.sort_by_key(|&(_, strength)| std::cmp::Reverse(strength));
        sides
    }
}
