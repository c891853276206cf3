//! The worlds that the benchmarks time.

use crate::math::{Offset, U, squared};
use crate::rng::{Dice, Purpose};
use crate::rules::{MAX_TICKS, MAX_TIME_LIMIT_SECONDS};
use crate::state::{Army, Battle, State};
use crate::{Ant, Caste, ColonyId, Errand, Map, MapKind, Point, Rules, Setup, TeamId, World, sim};

pub const MAX_LOAD_ANTS: u32 = 4_000_000;
const STRIPE: i32 = 32 * U;
const SEED: u64 = 1;

/// Rules under which a fight goes on for hours with nobody dying: every bite does the least damage.
fn bloodless() -> Rules {
    let mut rules = Rules { time_limit_seconds: MAX_TIME_LIMIT_SECONDS, ..Rules::default() };
    rules.castes.iter_mut().for_each(|(_, caste)| (caste.health, caste.damage) = (60000, 1));
    rules
}

/// A square field at 0.4 ants per u², in stripes of two teams that each charge the next. The castes come in equal
/// numbers. `ants` is held to `MAX_LOAD_ANTS`.
pub fn melee(ants: u32, castes: &[Caste]) -> World {
    let ants = ants.clamp(2, MAX_LOAD_ANTS);
    let side = ((squared(U) * i64::from(ants) * 5 / 2).isqrt() as i32).max(8 * U);
    let half_size = Point::from_bits(side / 2, side / 2);
    let map = Map::bare(half_size);
    let teams = [TeamId(1), TeamId(2)].iter().flat_map(|&team| castes.iter().map(move |_| team)).collect();
    let mut world = World::from_parts(Setup::new(bloodless(), map, teams, SEED), State::default());
    let army = |&caste: &Caste| Army { caste, health: 60000, goal: None, hole: Point::ORIGIN, waiting: 0, alive: 0 };
    let mut armies: Vec<Army> = castes.iter().chain(castes).map(army).collect();

    let across = (ants - 1).isqrt() + 1;
    // A field too small for two stripes is halved, so that there is still a fight.
    let width = if 2 * side < 3 * STRIPE { side / 2 + 1 } else { STRIPE };
    let stripes = (side + width - 1) / width;
    let mut dice = Dice::new(SEED, Purpose::Armies, 0);
    world.state.ants.reserve_exact(ants as usize);
    for index in 0..ants {
        let mut along = |place: u32| {
            (i64::from(side) * i64::from(2 * place + 1) / i64::from(2 * across)) as i32 + dice.between(-U / 4, U / 4)
        };
        let (east, north) = (along(index % across), along(index / across));
        let stripe = east / width;
        let goes_west = stripe + 1 == stripes || (stripe > 0 && east % width < width / 2);
        let next = if goes_west { (stripe - 1).max(0) } else { stripe + 1 };
        let goal_east = (next * width + ((next + 1) * width).min(side)) / 2;
        let [at, goal] = [east, goal_east].map(|east| Point::from_bits(east - side / 2, north - side / 2));
        let army = (stripe % 2) as usize * castes.len() + dice.roll().below(castes.len() as u32) as usize;
        armies[army].alive += 1;
        let ant = Ant::new(world.state.take_id(), ColonyId(army as u8), armies[army].caste, at, armies[army].health);
        world.state.ants.push(sim::send_off(&world.consts, ant, Errand::Rally, goal, dice.roll()));
    }
    world.state.battle = Some(Battle { last_tick: MAX_TICKS, armies });
    world
}

/// A real match in which `ants` soldiers, at most 50,000, press on the entrance of a nest that holds them off.
pub fn siege(ants: u32) -> World {
    let mut rules = bloodless();
    rules.raid.give_up_seconds = 600;
    // The load stays steady: the tunnel does not widen, and no eggs pile up.
    (rules.raid.tunnel_width, rules.raid.tunnel_growth) = (8, 0);
    (rules.colony.queen_food, rules.reserve.food) = (0, 0);
    let teams = vec![TeamId(1), TeamId(2)];
    let mut map = crate::MapPlan::from(MapKind::Meadow).lay_out(crate::Revision::numbered(1), &teams, SEED);
    map.half_size = Point::from_bits(400 * U, 400 * U);
    let nest = map.nests[1];
    let mut world = World::founded(Setup::new(rules, map, teams, SEED));

    let rings = ants.min(50_000).isqrt() as i32;
    let lattice =
        (-rings..=rings).flat_map(|x| (-rings..=rings).map(move |y| Offset { x: x * U * 9 / 8, y: y * U * 9 / 8 }));
    let mut places: Vec<Offset> = lattice.collect();
    places.sort_by_key(|place| place.length_sq());
    let mut dice = Dice::new(SEED, Purpose::Armies, 0);
    for &place in places.iter().take(ants.min(50_000) as usize) {
        let ant = Ant::new(world.state.take_id(), ColonyId(0), Caste::Soldier, nest + place, 60000);
        world.state.ants.push(sim::send_off(&world.consts, ant, Errand::Raid(ColonyId(1)), nest, dice.roll()));
        world.state.colonies[0].chambers[Caste::Soldier].out += 1;
        world.state.colonies[0].hatched += 1;
    }
    world
}
