//! Puts a scenario's armies on the field.

use super::formation::{DISC_SPACING_PERCENT, Placed};
use super::{ArmyPlan, ArmySize, MAX_ANTS, Scenario, Start};
use crate::math::squared;
use crate::rng::{Dice, Purpose};
use crate::state::{Army, Battle, State};
use crate::{Ant, ColonyId, Errand, Map, Rules, Setup, SetupError, World, sim};

impl Scenario {
    pub fn world(&self, rules: Rules, seed: u64) -> Result<World, SetupError> {
        let map = Map { obstacles: self.stones.clone(), ..Map::bare(self.half_size) };
        let setup = Setup::new(rules, map, self.armies.iter().map(|army| army.team).collect(), seed);
        setup.validate()?;
        let ants = self.armies.iter().map(|plan| u64::from(plan.count(&setup.rules))).sum();
        if ants > u64::from(MAX_ANTS) {
            return Err(SetupError::TooManyAnts(ants));
        }
        let armies = self.armies.iter().map(|plan| plan.army(&setup.rules)).collect();
        let battle = Battle { last_tick: self.ticks, armies };
        let mut world = World::from_parts(setup, State { battle: Some(battle), ..State::default() });

        let (mut dice, mut placed) = (Dice::new(seed, Purpose::Armies, 0), Placed::default());
        // Lines have their places fixed, so discs give way to them. Among discs, chance says which gives way.
        let mut plans: Vec<_> = self.armies.iter().zip((0..).map(ColonyId)).collect();
        plans.sort_by_cached_key(|(plan, _)| (plan.start == Start::Disc).then(|| dice.roll()));
        for (plan, id) in plans {
            let (army, radius) = (plan.army(world.rules()), world.rules().castes[plan.caste].radius.bits());
            let no_room = || SetupError::NoRoom(id.index() + 1);
            plan.check_room(world.rules(), self).map_err(|_| no_room())?;
            let places = match plan.start {
                Start::Hole => continue,
                Start::Line { to } => placed.line(world.map(), [plan.at, to], radius, army.alive, &mut dice),
                Start::Disc => placed.disc(world.map(), plan.at, radius, army.alive, &mut dice),
            };
            for at in places.ok_or_else(no_room)? {
                let ant = Ant::new(world.state.take_id(), id, plan.caste, at, army.health);
                let errand = if army.goal.is_some() { Errand::Rally } else { Errand::Stand };
                world.state.ants.push(sim::send_off(&world.consts, ant, errand, army.goal.unwrap_or(at), dice.roll()));
            }
        }
        Ok(world)
    }
}

impl ArmyPlan {
    pub(super) fn count(&self, rules: &Rules) -> u32 {
        match self.size {
            ArmySize::Count(count) => count,
            ArmySize::Food(food) => food / rules.castes[self.caste].food,
        }
    }

    fn army(&self, rules: &Rules) -> Army {
        let count = self.count(rules);
        Army {
            caste: self.caste,
            health: self.health.unwrap_or(rules.castes[self.caste].health as u16),
            goal: self.toward,
            hole: self.at,
            waiting: if self.start == Start::Hole { count } else { 0 },
            alive: count,
        }
    }

    /// Catches an army that could not fit even alone.
    pub(super) fn check_room(&self, rules: &Rules, scenario: &Scenario) -> Result<(), String> {
        let (count, width) = (self.count(rules), 2 * rules.castes[self.caste].radius.bits());
        let (limit, place) = match self.start {
            Start::Hole => return Ok(()),
            // Shoulders may overlap a little, as they do in a crowd.
            Start::Line { to } => (i64::from(self.at.to(to).length() * 5 / 3 / width + 1), "line"),
            Start::Disc => {
                let (half, spacing) = (scenario.half_size.offset(), width * DISC_SPACING_PERCENT / 100);
                (4 * i64::from(half.x) * i64::from(half.y) * 8 / 7 / squared(spacing), "field")
            }
        };
        match i64::from(count) <= limit {
            true => Ok(()),
            false => Err(format!("{count} ants do not fit: the limit for this {place} is {limit}")),
        }
    }
}
