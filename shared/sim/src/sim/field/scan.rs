//! Every few ticks an ant looks round, and makes up its mind for the ticks until it looks again.

use super::{BATCH_ANTS, DeedKind, FieldView, Pass, Subset, bite, hunt, leap, relay, settle, steer};
use crate::math::squared;
use crate::sim::colony::trips;
use crate::sim::director;
use crate::sim::grid::{Look, Neighbour, Seen};
use crate::{Angle, Ant, AntState, Errand, Point, Sighting};

impl Pass<'_> {
    #[inline(never)]
    pub(super) fn scan(&mut self, scanning: Subset) {
        let view = &self.view;
        let (mut looks, mut answers) = ([Look::default(); BATCH_ANTS], [Seen::default(); BATCH_ANTS]);
        for (index, look) in scanning.iter().zip(&mut looks) {
            let ant = &self.ants[index];
            *look = Look {
                slot: (self.first_slot + index) as u32,
                left: (ant.bearing + Angle::fraction(1, 4)).reach(1 << 12).pack(),
                friend_radius: view.consts.swarm.scan_radius,
                enemy_radius: view.consts.body(ant.breed()).sight,
            };
        }
        view.kernels.look(view.grid, &looks[..scanning.len()], &mut answers);
        // Fetched in a loop of their own, the friends' records miss the cache side by side, not one after another.
        let mut news = [Sighting::default(); BATCH_ANTS];
        for ((index, seen), news) in scanning.iter().zip(&answers).zip(&mut news) {
            *news = relay::ask(view, self.first_slot + index, seen);
        }
        for ((index, seen), news) in scanning.iter().zip(&answers).zip(&news) {
            let (ant, slot) = (&mut self.ants[index], self.first_slot + index);
            decide(ant, slot, view, seen, news);
            if view.consts.body(ant.breed()).leap > 0 && leap::try_leap(ant, view) {
                self.deeds.push(view.deed(ant, slot, DeedKind::Leap));
            }
            if trips::is_near_goal(ant) {
                self.deeds.push(view.deed(ant, slot, DeedKind::Arrive));
            }
        }
    }
}

#[inline(always)]
fn decide(ant: &mut Ant, slot: usize, view: &FieldView, seen: &Seen, news: &Sighting) {
    let target = seen.nearest_enemy(view.grid, slot).map(|enemy| view.grid.neighbour(ant.at, enemy));
    let presses_on = presses_on(ant, view);
    let hunts = || ant.errand.hunts_gatherers() && !presses_on && !bite::spares_gatherers(view, ant);
    let target = target.filter(|enemy| !enemy.tag.is_peaceful() || hunts());
    match target {
        Some(enemy) => {
            let enemies = seen.enemies.min(u8::MAX.into()) as u8;
            relay::learn(ant, view, Sighting { at: ant.at + enemy.offset, tick: view.tick, enemies });
        }
        None => relay::listen(ant, view, *news),
    }
    let (state, aim) = choose_aim(ant, view, target, presses_on);
    // Its guard begins when it reaches its quarry, which stands between it and its post.
    ant.errand_ticks = ant.errand_ticks.max(hunt::quarry(view, ant).is_some().into());
    if ant.state == AntState::March && state != AntState::March {
        ant.alarmed_ticks = 0;
    }
    ant.state = state;
    let is_waylaid = (state != AntState::March) & ant.errand.is_sortie();
    let waylaid_ticks = u16::from(view.consts.swarm.scan_period_ticks) * u16::from(is_waylaid);
    ant.waylaid_ticks = ant.waylaid_ticks.saturating_add(waylaid_ticks);
    settle::consider(ant, view);
    steer::set_course(ant, view, aim, seen.push_left());
}

/// Whether it fights the fighters that it meets, but answers no call. So does one on its way home, and one that has
/// been kept from its goal for long: a trickle of workers from a hole would otherwise hold an army there for ever.
#[inline(always)]
fn presses_on(ant: &Ant, view: &FieldView) -> bool {
    let is_overdue = (ant.errand_ticks == 0) & (ant.waylaid_ticks >= view.consts.swarm.waylaid_ticks);
    (ant.errand == Errand::Return) | is_overdue
}

/// The first that it has of: its own target, a friend's, its quarry, the director's point, its goal.
#[inline(always)]
fn choose_aim(ant: &Ant, view: &FieldView, target: Option<Neighbour>, presses_on: bool) -> (AntState, Point) {
    if ant.errand.is_peaceful() {
        return (AntState::March, ant.goal);
    }
    if let Some(enemy) = target {
        let body = view.consts.body(ant.breed());
        let in_range = body.sprays && enemy.offset.length_sq() < squared(body.radius + body.reach + enemy.tag.radius());
        (if in_range { AntState::Bite } else { AntState::Chase }, ant.sighting.at)
    } else if presses_on {
        (AntState::March, ant.goal)
    } else if relay::is_alarmed(ant, view) {
        (AntState::Alerted, ant.sighting.at)
    } else if let Some(creature) = hunt::quarry(view, ant) {
        (AntState::Directed, creature.at)
    } else if ant.errand != Errand::Stand
        && let Some(fight) = director::nearest_fight(view.consts, view.fights, ant)
    {
        (AntState::Directed, fight)
    } else {
        (AntState::March, ant.goal)
    }
}
