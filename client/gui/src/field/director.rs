//! Chooses what a watcher should see: a queen under attack, then the largest fight, then the army that will make one.

use antfront_client_core::story::{Stage, colony_ids, find_armies};
use antfront_sim::{ColonyId, Event, TICKS_PER_SECOND, World};
use bevy::math::{Rect, Vec2};

use super::battle;
use super::units::{place, stretch};

/// What is already in view stays there until something else is this many times as interesting.
const LOYALTY: f32 = 1.8;

#[derive(Clone, Copy, Debug)]
pub struct Subject {
    pub area: Rect,
    /// In about the number of ants that it is worth.
    interest: f32,
}

/// None while nothing is going on. `seen` is what is in view now.
pub fn best_subject(world: &World, seen: Option<Rect>) -> Option<Subject> {
    let weight = |subject: &Subject| {
        subject.interest * if seen.is_some_and(|seen| seen.contains(subject.area.center())) { LOYALTY } else { 1.0 }
    };
    let subjects = ruins(world, world.events()).chain(raids(world)).chain(fight(world)).chain(marches(world));
    subjects.max_by(|a, b| weight(a).total_cmp(&weight(b)))
}

/// All the nests and sites, with room for their labels.
pub fn places(world: &World) -> Rect {
    let map = world.map();
    let all = map.nests.iter().copied().chain(map.sites.iter().map(|site| site.at)).map(|at| place(at).abs());
    let half_size = all.reduce(Vec2::max).map_or(place(map.half_size), |far| far + 12.0 * stretch(world));
    Rect::from_center_half_size(Vec2::ZERO, half_size)
}

fn around(at: Vec2, radius: f32) -> Rect {
    Rect::from_center_half_size(at, Vec2::splat(radius))
}

fn raids(world: &World) -> impl Iterator<Item = Subject> {
    colony_ids(world).filter(|&nest| !world.colony(nest).tunnel.is_empty()).map(|nest| {
        let colony = world.colony(nest);
        let wounds = 1.0 - colony.queen_health as f32 / world.rules().raid.queen_health as f32;
        Subject { area: around_nest(world, nest), interest: colony.tunnel.len() as f32 * (3.0 + 12.0 * wounds) }
    })
}

/// The nests whose queens have just died.
pub fn ruins(world: &World, events: &[Event]) -> impl Iterator<Item = Subject> {
    events.iter().filter_map(|event| match *event {
        Event::QueenDied { colony } => Some(Subject { area: around_nest(world, colony), interest: 1e6 }),
        _ => None,
    })
}

fn around_nest(world: &World, nest: ColonyId) -> Rect {
    around(place(world.map().nests[nest.index()]), 17.0 * world.size().mound() as f32)
}

fn fight(world: &World) -> Option<Subject> {
    let battle = battle::largest(world)?;
    let radius = 7.0 + 0.6 * (battle.ants(world) as f32).sqrt();
    Some(Subject { area: around(battle.centre, radius), interest: 3.0 * battle.at_the_front as f32 })
}

fn marches(world: &World) -> impl Iterator<Item = Subject> {
    find_armies(world).into_iter().map(|army| {
        let area = around(army.head, 14.0 * stretch(world)).union_point(army.centre);
        let (area, urgency) = match army.stage {
            Stage::Meeting { ticks, at, .. } if ticks < 6 * TICKS_PER_SECOND => {
                (around(at, 20.0 * stretch(world)).union_point(army.head), 0.5)
            }
            _ if army.raids().is_some() && army.head.distance(army.goal) < 30.0 * stretch(world) => (area, 0.6),
            Stage::Arrived => (area, 0.03),
            _ => (area, 0.12),
        };
        Subject { area, interest: urgency * army.ants() as f32 }
    })
}
