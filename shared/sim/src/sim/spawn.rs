//! Coming up out of a hole.

use super::grid::Tag;
use super::{Constants, Tick};
use crate::math::{U, squared};
use crate::rng::Luck;
use crate::{Angle, Ant, Caste, ColonyId, Errand, Point};

const TRIES: i32 = 32;
/// Many come out of a wide hole at once, and each tries fewer spots.
const TRIES_AT_A_WIDE_HOLE: i32 = 10;
/// Each comes out within this angle of its way. Streams that crossed on so wide a mound would lock.
const FAN: i32 = Angle::fraction(1, 5).0 as i32;

#[derive(Clone, Copy)]
pub(super) struct Newcomer {
    pub colony: ColonyId,
    pub caste: Caste,
    pub errand: Errand,
    /// Where it is bound.
    pub toward: Point,
}

/// A free spot near a hole: the more crowded the hole, the farther out. None if the crowd is too thick.
pub(super) fn free_spot(tick: &Tick, hole: Point, newcomer: Newcomer, luck: Luck) -> Option<Point> {
    let (consts, grid) = (tick.consts, &tick.scratch.grid);
    let radius = consts.radius(newcomer.caste);
    let mut probe = Ant::new(0, newcomer.colony, newcomer.caste, hole, 1);
    probe.errand = newcomer.errand;
    let own = Tag::of(&probe, consts);
    let just_out = &tick.state.ants[grid.len()..];
    // The grid is one step old, so that step is added to the room needed. A wide crowd also needs room to walk.
    let width = consts.setup.size.mound();
    let room = radius + if width == 1 { U / 8 } else { U / 3 };
    let is_free = |&spot: &Point| {
        !grid.near(spot, room).any(|other| grid.are_solid(own, other.tag))
            && consts.terrain.has_room(spot, radius)
            && !just_out.iter().any(|other| spot.is_within(radius + consts.radius(other.caste), other.at))
    };
    let luck = |attempt: i32| luck.with(attempt as u32);
    if width == 1 {
        let spot = |attempt| hole + luck(attempt).angle().reach(attempt * U / 4 + luck(attempt).with(0).between(0, U));
        return (0..TRIES).map(spot).find(is_free);
    }
    let (way, fan) = (Angle::of(hole.to(newcomer.toward)), if newcomer.toward == hole { i16::MAX.into() } else { FAN });
    let spot = |attempt: i32| {
        // Any spot of a sector is as likely as any other.
        let distance = luck(attempt).with(0).below(squared(6 * U + attempt * U / 2) as u32).isqrt() as i32;
        hole + (way + Angle::from_signed(luck(attempt).between(-fan, fan))).reach(distance * width)
    };
    (0..TRIES_AT_A_WIDE_HOLE).map(spot).find(is_free)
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
