//! Each wave has its own count, and a true time.

use std::collections::BTreeSet;

use antfront_client_core::story::{Army, Stage, arrival_radius, find_armies};
use antfront_sim::bots::Strategy;
use antfront_sim::{Ant, Caste, ColonyId, Command, Errand, MapPlan, TICKS_PER_SECOND, TickInputs, World};
use rayon::prelude::*;

use super::{play, start};

struct Announcement {
    due: u32,
    army: Army,
    ants: BTreeSet<u32>,
}

fn distance(ant: &Ant, army: &Army) -> f32 {
    army.goal.distance(ant.at.to_f32().into())
}

/// How many were right, of how many. One that never comes true is wrong, unless the match ends first.
fn announcements(map: &str, seed: u64, players: [Strategy; 2]) -> (usize, usize) {
    let (mut open, mut right, mut all) = (Vec::<Announcement>::new(), 0, 0);
    play(map, seed, &players.map(Strategy::recipe), |world| {
        open.retain(|Announcement { due, army, ants }| {
            let is_there = |ant: &Ant| distance(ant, army) < arrival_radius(world) && ants.contains(&ant.id);
            let (has_arrived, is_in_time) = (world.ants().iter().any(is_there), due.abs_diff(world.tick()) <= 90);
            let is_settled = has_arrived || (world.tick() > *due && !is_in_time);
            (right, all) = (right + usize::from(has_arrived && is_in_time), all + usize::from(is_settled));
            !is_settled
        });
        if !world.tick().is_multiple_of(2 * TICKS_PER_SECOND) {
            return;
        }
        for army in find_armies(world) {
            let Stage::Marching { ticks } = army.stage else { continue };
            let belongs = |ant: &&Ant| {
                (ant.colony, ant.errand) == (army.colony, army.errand) && army.span.contains(&distance(ant, &army))
            };
            let ants = world.ants().iter().filter(belongs).map(|ant| ant.id).collect();
            open.push(Announcement { due: world.tick() + ticks, army, ants });
        }
    });
    (right, all)
}

#[test]
fn nine_announced_arrivals_in_ten_are_within_three_seconds_of_the_true_one() {
    let on_map = |(index, map): (usize, &MapPlan)| {
        let players = [Strategy::STYLES[index % Strategy::STYLES.len()], Strategy::AdaptiveHard];
        announcements(map.name(), 1 + index as u64, players)
    };
    let by_map: Vec<_> = MapPlan::built_in().par_iter().enumerate().map(on_map).collect();
    let (right, all) = by_map.iter().fold((0, 0), |sum, map| (sum.0 + map.0, sum.1 + map.1));
    println!("{right} of {all}: {by_map:?}");
    assert!(all > 500 && 10 * right >= 9 * all, "{by_map:?}");
}

fn run(world: &mut World, seconds: u32, command: Command) {
    world.step(&TickInputs { commands: vec![(ColonyId(0), command)] });
    (0..seconds * TICKS_PER_SECOND).for_each(|_| world.step(&TickInputs::default()));
}

#[test]
fn two_parties_to_one_nest_are_two_armies_and_a_guard_is_no_raid() {
    let mut world = start("dunes", 1, 2);
    let door = |chamber, toward| Command::Door { chamber, toward: Some(ColonyId(toward)) };
    let mut guarded = world.clone();
    run(&mut guarded, 5, door(Caste::Soldier, 0));
    let [guards] = &find_armies(&guarded)[..] else { panic!() };
    assert_eq!((guards.errand, guards.raids(), guards.stage), (Errand::GuardNest(ColonyId(0)), None, Stage::Arrived));

    world.step(&TickInputs { commands: vec![(ColonyId(0), door(Caste::Soldier, 1))] });
    (0..7).for_each(|_| world.step(&TickInputs::default()));
    run(&mut world, 12, Command::Door { chamber: Caste::Soldier, toward: None });
    run(&mut world, 2, door(Caste::Soldier, 1));
    let [later, earlier] = &find_armies(&world)[..] else { panic!("{:?}", find_armies(&world)) };
    assert_eq!((earlier.ants(), later.ants()), (8, 12));
    let [Stage::Marching { ticks: first }, Stage::Marching { ticks: second }] = [earlier.stage, later.stage] else {
        panic!()
    };
    assert!((second - first).abs_diff(12 * TICKS_PER_SECOND) < TICKS_PER_SECOND, "{first} and {second}");
}
