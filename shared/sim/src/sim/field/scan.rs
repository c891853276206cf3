//! Every few ticks an ant looks round, and makes up its mind for the ticks until it looks again.

use super::{DeedKind, FieldView, Pass, bite, hunt, leap, relay, settle, steer};
use crate::math::squared;
use crate::sim::colony::trips;
use crate::sim::director;
use crate::sim::grid::{Look, Neighbour, Seen};
use crate::sim::subset::{SQUAD, Subset};
use crate::{Angle, Ant, AntState, Errand, Point, Sighting};

/// Room for a squad's scans.
pub(super) struct Scans {
    looks: [Look; SQUAD],
    answers: [Seen; SQUAD],
    news: [Sighting; SQUAD],
    aims: [Point; SQUAD],
}

impl Default for Scans {
    fn default() -> Self {
        Self {
            looks: [Look::default(); _],
            answers: [Seen::default(); _],
            news: [Sighting::default(); _],
            aims: [Point::ORIGIN; _],
        }
    }
}

impl Pass<'_> {
    #[inline(never)]
    pub(super) fn scan(&mut self, scanning: Subset, Scans { looks, answers, news, aims }: &mut Scans) {
        let (view, mut count) = (&self.view, 0);
        for index in scanning.iter() {
            let ant = &self.ants[index];
            looks[count % SQUAD] = Look {
                slot: (self.first_slot + index) as u32,
                left: (ant.bearing + Angle::fraction(1, 4)).reach(1 << 12).pack(),
                friend_radius: view.consts.swarm.scan_radius,
                enemy_radius: view.consts.body(ant.breed()).sight,
            };
            count += 1;
        }
        let (looks, answers, news, aims) =
            (&looks[..count], &mut answers[..count], &mut news[..count], &mut aims[..count]);
        self.search.look(view.kernels, view.grid, looks, answers);
        // Fetched in a loop of their own, the friends' records miss the cache side by side, not one after another.
        for number in 0..count {
            news[number] = relay::ask(view, looks[number].slot as usize, &answers[number]);
        }
        for number in 0..count {
            let slot = looks[number].slot as usize;
            aims[number] = decide(&mut self.ants[slot % SQUAD], slot, view, &answers[number], &news[number]);
        }
        // Likewise the divisions of one ant overlap those of the next.
        let (mut jittering, mut leaping) = (Subset::default(), Subset::default());
        for number in 0..count {
            let index = looks[number].slot as usize % SQUAD;
            let ant = &mut self.ants[index];
            steer::set_course(ant, view, aims[number], answers[number].push_left());
            jittering.insert_if(steer::is_due_to_jitter(ant, view), index);
            leaping.insert_if(view.consts.body(ant.breed()).leap > 0, index);
        }
        for index in jittering.iter() {
            steer::jitter(&mut self.ants[index], view);
        }
        for index in leaping.iter() {
            if leap::try_leap(&mut self.ants[index], view) {
                self.deeds.push(view.deed(&self.ants[index], self.first_slot + index, DeedKind::Leap));
            }
        }
        for index in scanning.filter(|index| trips::is_near_goal(view.consts, &self.ants[index])).iter() {
            self.deeds.push(view.deed(&self.ants[index], self.first_slot + index, DeedKind::Arrive));
        }
    }
}

/// Returns its aim.
#[inline(always)]
fn decide(ant: &mut Ant, slot: usize, view: &FieldView, seen: &Seen, news: &Sighting) -> Point {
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
    aim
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
        let in_range =
            body.sprays && enemy.offset.length_sq() < squared(body.radius + body.reach + view.grid.radius(enemy.tag));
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
