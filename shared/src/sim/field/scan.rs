//! Every few ticks an ant looks round, and makes up its mind for the ticks until it looks again.

use super::{DeedKind, List, Pass, View, leap, relay, settle, steer};
use crate::math::squared;
use crate::sim::colony::trips;
use crate::sim::director;
use crate::sim::grid::{Cursors, Kernel, Look, Neighbour, Seen};
use crate::{Ant, AntState, Errand, Point, Sighting};

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn scan(&mut self, kernel: impl Kernel, scanning: &List<u16>) {
        let view = self.view;
        // Those who see farther begin their runs earlier, and would drag the others' cursors to and fro.
        let mut cursors = [Cursors::at(self.first_slot), Cursors::at(self.first_slot)];
        for index in scanning.iter().map(usize::from) {
            let (ant, slot) = (&mut self.ants[index], self.first_slot + index);
            let body = &view.fixed.bodies[ant.caste];
            let look = Look {
                at: ant.at,
                tag: view.grid.tag(slot),
                heading: ant.bearing.reach(1 << 12),
                friend_radius: view.fixed.swarm.scan_radius,
                enemy_radius: body.sight,
                luck: view.luck_of(ant).bits(),
            };
            let seen = kernel.look(view.grid, &mut cursors[usize::from(body.sprays)], &look);
            decide(ant, &view, &seen);
            if body.leap > 0 && leap::try_leap(ant, &view) {
                self.deeds.push(view.deed(ant, slot, DeedKind::Leap));
            }
            if trips::is_near_goal(ant) {
                self.deeds.push(view.deed(ant, slot, DeedKind::Arrive));
            }
        }
    }
}

#[inline(always)]
fn decide(ant: &mut Ant, view: &View, seen: &Seen) {
    let target = seen.nearest_enemy.map(|slot| view.grid.neighbour(ant.at, slot));
    match target {
        Some(enemy) => {
            let enemies = seen.enemies.min(u8::MAX.into()) as u8;
            relay::learn(ant, view, Sighting { at: ant.at + enemy.offset, tick: view.tick, enemies });
        }
        None => relay::listen(ant, view, seen.best_informed),
    }
    let (state, aim) = choose_aim(ant, view, target);
    if ant.state == AntState::March && state != AntState::March {
        ant.alarmed_ticks = 0;
    }
    ant.state = state;
    settle::consider(ant, view);
    steer::set_course(ant, view, aim, seen.push_left());
}

/// The first that it has of: its own target, a friend's, the director's point, its goal.
#[inline(always)]
fn choose_aim(ant: &Ant, view: &View, target: Option<Neighbour>) -> (AntState, Point) {
    if ant.errand.is_peaceful() {
        return (AntState::March, ant.goal);
    }
    // On its way home it fights what it meets, but hunts no gatherer and answers no call.
    let is_returning = ant.errand == Errand::Return;
    if let Some(enemy) = target.filter(|enemy| !(is_returning && enemy.tag.is_peaceful())) {
        let body = &view.fixed.bodies[ant.caste];
        let in_range = body.sprays && enemy.offset.length_sq() < squared(body.radius + body.reach + enemy.tag.radius());
        (if in_range { AntState::Bite } else { AntState::Chase }, ant.sighting.at)
    } else if is_returning {
        (AntState::March, ant.goal)
    } else if relay::is_alarmed(ant, view) {
        (AntState::Alerted, ant.sighting.at)
    } else if ant.errand != Errand::Stand
        && let Some(fight) = director::nearest_fight(view.fixed, view.fights, ant)
    {
        (AntState::Directed, fight)
    } else {
        (AntState::March, ant.goal)
    }
}
