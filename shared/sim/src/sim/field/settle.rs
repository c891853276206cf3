//! Coming to rest. Only one ant can stand on a goal, so the others stop in the crowd round it, and do not circle.

use super::FieldView;
use crate::math::U;
use crate::sim::constants::Swarm;
use crate::{Ant, AntState, Errand};

const ON_GOAL: i32 = U;
/// From here on it counts as in the crowd, whoever stands there.
const NEAR_GOAL: i32 = 4 * U;
const CROWD_RADIUS: i32 = 16 * U;

/// Whether its errand is to stay at its goal, and not to pass through it.
#[inline(always)]
fn stays_at_goal(errand: Errand) -> bool {
    matches!(errand, Errand::Rally | Errand::GuardNest(_) | Errand::GuardSite(_))
}

#[inline(always)]
pub(super) fn consider(ant: &mut Ant, view: &FieldView) {
    if ant.state != AntState::March {
        (ant.settled, ant.crowd_ticks) = (false, 0);
    } else if stays_at_goal(ant.errand) && !ant.settled {
        let swarm = &view.consts.swarm;
        let is_under_stone = view.consts.terrain.covers_goal_beside(ant.at, ant.goal);
        if ant.crowd_ticks > 0 || is_under_stone || ant.at.is_within(NEAR_GOAL, ant.goal) {
            ant.crowd_ticks = ant.crowd_ticks.saturating_add(swarm.scan_period_ticks);
        }
        // It looks for a nearer place for a while, and then stops at the next thing that holds it up.
        let is_held_up = ant.still_ticks > 1 || (is_under_stone && ant.crowd_ticks == u8::MAX);
        let last_walk = i32::from(ant.speed) * i32::from(swarm.scan_period_ticks);
        ant.settled =
            ant.at.is_within(ON_GOAL.max(last_walk), ant.goal) || (ant.crowd_ticks >= swarm.settle_ticks && is_held_up);
    }
}

/// It has walked into a settled ant: the edge of the crowd, if its goal is close by or is the other's too.
pub(super) fn meet_settled(ant: &mut Ant, other: &Ant, swarm: &Swarm) {
    let is_its_crowd = ant.at.is_within(CROWD_RADIUS, ant.goal) || ant.goal.is_within(CROWD_RADIUS, other.goal);
    if ant.state == AntState::March && stays_at_goal(ant.errand) && is_its_crowd {
        ant.crowd_ticks = ant.crowd_ticks.max(1);
        ant.settled = ant.crowd_ticks >= swarm.settle_ticks;
    }
}
