//! Puts a scenario's armies on the field.

use std::collections::BTreeMap;

use super::{ArmyPlan, Scenario, Size, Start};
use crate::math::{Offset, U, squared};
use crate::rng::{Dice, Purpose};
use crate::state::{Army, Battle, State};
use crate::{Angle, Ant, ColonyId, Errand, Map, Point, Rules, Setup, SetupError, World, sim};

/// A disc is a honeycomb whose spacing is this many 100ths of a body's width: 0.65 soldiers per u².
const DISC_SPACING_PERCENT: i32 = 133;
/// Wider than any two bodies.
const CELL: i32 = 4 * U;

/// The bodies placed so far, by cell.
#[derive(Default)]
struct Placed(BTreeMap<(i32, i32), Vec<(Point, i32)>>);

impl Scenario {
    pub fn world(&self, rules: Rules, seed: u64) -> Result<World, SetupError> {
        let map =
            Map { kind: None, half_size: self.half_size, nests: vec![], sites: vec![], obstacles: self.stones.clone() };
        let setup = Setup { rules, map, teams: self.armies.iter().map(|army| army.team).collect(), seed };
        setup.validate()?;
        let armies = self.armies.iter().map(|plan| plan.army(&setup.rules)).collect();
        let battle = Battle { last_tick: self.ticks, armies };
        let mut world = World::from_parts(setup, State { battle: Some(battle), ..State::default() });

        let (mut dice, mut placed) = (Dice::new(seed, Purpose::Armies, 0), Placed::default());
        let has_discs = self.armies.iter().filter(|plan| plan.start == Start::Disc).count() > 0;
        // Lines have their places fixed, so discs give way to them.
        let mut plans: Vec<_> = self.armies.iter().zip((0..).map(ColonyId)).collect();
        plans.sort_by_key(|(plan, _)| plan.start == Start::Disc);
        for (plan, id) in plans {
            let (army, radius) = (plan.army(world.rules()), world.rules().castes[plan.caste].radius.bits());
            let places = match plan.start {
                Start::Hole => continue,
                Start::Line { to } => {
                    line(plan.at, to, army.alive).map(|at| outside_stones(world.map(), at, radius)).collect()
                }
                Start::Disc => disc(world.map(), &placed, plan.at, radius, army.alive, &mut dice),
            };
            if places.len() < army.alive as usize {
                return Err(SetupError::NoRoom(id.index() + 1));
            }
            for at in places {
                if has_discs && self.armies.len() > 1 {
                    placed.0.entry(cell(at)).or_default().push((at, radius));
                }
                let ant = Ant::new(world.state.take_id(), id, plan.caste, at, army.health);
                let errand = if army.goal.is_some() { Errand::Rally } else { Errand::Stand };
                world.state.ants.push(sim::send_off(&world.fixed, ant, errand, army.goal.unwrap_or(at), dice.roll()));
            }
        }
        Ok(world)
    }
}

impl ArmyPlan {
    pub(super) fn count(&self, rules: &Rules) -> u32 {
        match self.size {
            Size::Count(count) => count,
            Size::Food(food) => food / rules.castes[self.caste].food,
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

fn line(from: Point, to: Point, count: u32) -> impl Iterator<Item = Point> {
    (0..count).map(move |index| from + from.to(to).scaled(index.into(), (count - 1).max(1).into()))
}

/// Where a line crosses a stone, its ants stand round the stone's edge.
fn outside_stones(map: &Map, at: Point, radius: i32) -> Point {
    let stone = map.obstacles.iter().find(|stone| at.is_within(stone.radius.to_bits() + radius, stone.at));
    let moved = stone.map(|stone| stone.at + Angle::of(stone.at.to(at)).reach(stone.radius.to_bits() + radius + U / 8));
    moved.filter(|&moved| map.contains(moved)).unwrap_or(at)
}

/// The free places nearest to `centre` in a honeycomb that is turned and shaken by chance. Fewer if there is no room.
fn disc(map: &Map, placed: &Placed, centre: Point, radius: i32, count: u32, dice: &mut Dice) -> Vec<Point> {
    let spacing = 2 * radius * DISC_SPACING_PERCENT / 100;
    let turn = dice.roll().angle();
    let axes = [turn, turn + Angle::fraction(1, 6)].map(|angle| angle.reach(spacing));
    let (shake, farthest) = (dice.roll(), 2 * map.half_size.offset().length());
    let mut rings = (count.isqrt() as i32) * 2 / 3 + 1;
    loop {
        let reach = rings * spacing * 6 / 7;
        let mut places = Vec::new();
        for (a, b) in (-rings..=rings).flat_map(|a| (-rings..=rings).map(move |b| (a, b))) {
            let luck = shake.with(a as u32).with(b as u32);
            let nudge = luck.angle().reach(luck.with(0).between(0, radius / 4) * i32::from((a, b) != (0, 0)));
            let at = centre + (axes[0].scaled(a.into(), 1) + axes[1].scaled(b.into(), 1) + nudge);
            if at.is_within(reach, centre) && has_room(map, placed, at, radius) {
                places.push(at);
            }
        }
        if places.len() >= count as usize || reach > farthest {
            places.sort_by_key(|&at| centre.to(at).length_sq());
            places.truncate(count as usize);
            return places;
        }
        rings += rings / 2 + 1;
    }
}

fn cell(at: Point) -> (i32, i32) {
    let Offset { x, y } = at.offset();
    (x.div_euclid(CELL), y.div_euclid(CELL))
}

fn has_room(map: &Map, placed: &Placed, at: Point, radius: i32) -> bool {
    let (column, row) = cell(at);
    let mut bodies =
        (column - 1..=column + 1).flat_map(|x| placed.0.range((x, row - 1)..=(x, row + 1))).flat_map(|cell| cell.1);
    map.contains(Point::from_bits(at.x.to_bits().abs() + radius, at.y.to_bits().abs() + radius))
        && !map.obstacles.iter().any(|stone| at.is_within(stone.radius.to_bits() + radius, stone.at))
        && !bodies.any(|&(other, size)| at.is_within(size + radius, other))
}
