//! A trap-jaw's leap: over whatever stands between it and the enemy.

use super::{FieldView, hunt};
use crate::math::{Offset, U};
use crate::{Angle, Ant, AntState, Errand};

/// It leaps at an enemy up to this much farther than the leap carries.
const RUN_UP: i32 = 2 * U;
const AIM_SCATTER: i32 = Angle::fraction(25, 360).0 as i32;

/// It lands at once, on a spot that was free, and then spends the flight's ticks there. So it cannot come down on
/// anyone.
#[inline(never)]
pub(super) fn try_leap(ant: &mut Ant, view: &FieldView) -> bool {
    let (body, swarm) = (view.consts.body(ant.breed()), &view.consts.swarm);
    ant.leap_wait_ticks = ant.leap_wait_ticks.saturating_sub(swarm.scan_period_ticks.into());
    let is_eager = matches!(ant.state, AntState::Alerted | AntState::Chase) && ant.errand != Errand::Stand;
    if ant.leap_wait_ticks > 0 || !is_eager || !ant.at.is_within(body.leap + RUN_UP, ant.sighting.at) {
        return false;
    }
    // With a clear run at its own target, it just runs.
    if ant.state == AntState::Chase && !ant.is_held_up() {
        return false;
    }
    let direction = ant.bearing + Angle::from_signed(view.luck_of(ant).with(1).between(-AIM_SCATTER, AIM_SCATTER));
    let leap = direction.reach(body.leap);
    if view.grid.near(ant.at + leap, body.radius).next().is_some() || !clears_terrain(ant, view, leap) {
        return false;
    }
    ant.at = ant.at + leap;
    ant.moved = [leap.x as i16, leap.y as i16];
    (ant.facing, ant.turn) = (direction, Angle(0));
    ant.leap_ticks = swarm.leap_ticks;
    ant.ticks_to_scan = ant.ticks_to_scan.min(swarm.leap_ticks - 1);
    ant.leap_wait_ticks = body.row.leap_period_ticks as u16;
    true
}

fn clears_terrain(ant: &Ant, view: &FieldView, leap: Offset) -> bool {
    const SAMPLES: i64 = 16;
    let radius = view.consts.radius(ant.caste);
    hunt::body_at(view, ant.at + leap, radius).is_none()
        && (1..=SAMPLES).all(|sample| view.consts.terrain.has_room(ant.at + leap.scaled(sample, SAMPLES), radius))
}
