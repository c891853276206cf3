//! Coming up out of a hole.

use super::grid::Tag;
use super::{Constants, Tick};
use crate::math::U;
use crate::rng::Luck;
use crate::{Ant, Caste, ColonyId, Errand, Point};

const TRIES: i32 = 32;

#[derive(Clone, Copy)]
pub(super) struct Newcomer {
    pub colony: ColonyId,
    pub caste: Caste,
    pub errand: Errand,
}

/// A free spot near a hole: the more crowded the hole, the farther out. None if the crowd is too thick.
pub(super) fn free_spot(tick: &Tick, hole: Point, newcomer: Newcomer, luck: Luck) -> Option<Point> {
    let (consts, grid) = (tick.consts, &tick.scratch.grid);
    let radius = consts.radius(newcomer.caste);
    let mut probe = Ant::new(0, newcomer.colony, newcomer.caste, hole, 1);
    probe.errand = newcomer.errand;
    let own = Tag::of(&probe, consts);
    let just_out = &tick.state.ants[grid.len()..];
    let is_free = |&spot: &Point| {
        // The grid is one step old, so that step is added to the room needed.
        !grid.near(spot, radius + U / 8).any(|other| grid.are_solid(own, other.tag))
            && consts.terrain.has_room(spot, radius)
            && !just_out.iter().any(|other| spot.is_within(radius + consts.radius(other.caste), other.at))
    };
    let spot = |attempt: i32| {
        let luck = luck.with(attempt as u32);
        hole + luck.angle().reach(attempt * U / 4 + luck.with(0).between(0, U))
    };
    (0..TRIES).map(spot).find(is_free)
}

/// Starts a new ant on its errand.
pub(crate) fn send_off(consts: &Constants, mut ant: Ant, errand: Errand, goal: Point, luck: Luck) -> Ant {
    let luck = luck.with(ant.id);
    ant.head_for(errand, goal);
    ant.facing = if goal == ant.at { luck.angle() } else { ant.bearing };
    ant.speed = consts.draw_speed(&ant, luck.with(1));
    ant.ticks_to_scan = luck.with(2).below(consts.swarm.scan_period_ticks.into()) as u8;
    ant.still_ticks = if errand == Errand::Stand { u8::MAX } else { 0 };
    ant
}

impl Constants {
    #[inline(always)]
    pub(super) fn draw_speed(&self, ant: &Ant, luck: Luck) -> u16 {
        let body = self.body(ant.breed());
        luck.between(2 * body.speed - body.top_speed, body.top_speed) as u16
    }
}
