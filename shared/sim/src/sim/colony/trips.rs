//! The turning points of a trip: what an ant does when it gets where it was sent, and when it gets home.

use super::{digging, forage, nest, tunnel};
use crate::math::U;
use crate::sim::deed::DeedKind;
use crate::sim::{Constants, Event, Tick};
use crate::state::State;
use crate::{Ant, AntState, Caste, ColonyId, Errand, Order, Point, Resident, SiteId, SiteKind, TICKS_PER_SECOND};

/// How near an ant must be to go down a hole.
const ENTRANCE_RADIUS: i32 = 4 * U;
/// How near a worker must be to take food.
const SITE_RADIUS: i32 = 5 * U;
/// From here, an ant that is held up gets in at home, or takes its food, all the same. Otherwise those who come would
/// wall in those who go.
const CRUSH_RADIUS: i32 = 12 * U;
/// From here a raider counts as at the nest, and a guard as at its post.
const SIEGE_RADIUS: i32 = 20 * U;
const POST_RADIUS: i32 = 8 * U;

#[inline(always)]
fn entrance_radius(consts: &Constants) -> i32 {
    ENTRANCE_RADIUS * consts.setup.size.mound()
}

/// Asked at each scan. Once it is true, it stays true for that leg of the trip.
#[inline(always)]
pub(in crate::sim) fn is_near_goal(consts: &Constants, ant: &Ant) -> bool {
    let radius = match ant.errand {
        Errand::Stand | Errand::Rally => return false,
        Errand::Raid(_) => consts.distance(SIEGE_RADIUS),
        Errand::GuardNest(_) | Errand::GuardSite(_) => consts.distance(POST_RADIUS),
        Errand::Gather(_) | Errand::Return | Errand::Carry | Errand::Flee if ant.is_held_up() => {
            consts.distance(CRUSH_RADIUS)
        }
        Errand::Gather(_) => consts.distance(SITE_RADIUS),
        Errand::Return | Errand::Carry | Errand::Flee => entrance_radius(consts),
    };
    ant.errand_ticks > 0 || ant.crowd_ticks > 0 || ant.at.is_within(radius, ant.goal)
}

pub(in crate::sim) fn handle_arrivals(tick: &mut Tick) {
    for index in 0..tick.scratch.deeds.len() {
        let deed = tick.scratch.deeds[index];
        let slot = deed.slot as usize;
        let ant = &tick.state.ants[slot];
        // Since it arrived, a bite may have killed it, or turned it for home.
        let is_far_from_home =
            ant.errand.is_homeward() && !ant.at.is_within(tick.consts.distance(CRUSH_RADIUS) + U, ant.goal);
        if deed.kind == DeedKind::Arrive && ant.health > 0 && !is_far_from_home {
            arrive(tick, slot);
        }
    }
}

fn arrive(tick: &mut Tick, slot: usize) {
    let ant = &mut tick.state.ants[slot];
    // A raider that spares gatherers would otherwise be kept out by them.
    let pushes_in = tick.consts.revision.raiders_spare_gatherers && ant.is_held_up();
    let radius = if pushes_in { tick.consts.distance(CRUSH_RADIUS) } else { entrance_radius(tick.consts) };
    let is_at_hole = ant.at.is_within(radius, ant.goal);
    if !ant.errand.is_homeward() {
        ant.errand_ticks = ant.errand_ticks.saturating_add(tick.consts.swarm.scan_period_ticks.into());
    }
    let ant = *ant;
    let setup = &tick.consts.setup;
    let keeps_post =
        setup.scripted_rival() == Some(ant.colony) && setup.challenge.as_ref().is_some_and(|it| it.guards_stay);
    match ant.errand {
        Errand::Stand | Errand::Rally => {}
        Errand::Return | Errand::Carry | Errand::Flee if ant.state < AntState::Chase => come_home(tick, slot),
        Errand::Return | Errand::Carry | Errand::Flee => {}
        Errand::Gather(site) => gather(tick, slot, site),
        Errand::Raid(nest) | Errand::GuardNest(nest) if !tick.colony(nest).is_alive() => {
            give_up(tick, slot, Order::Fight { toward: nest });
        }
        Errand::GuardSite(site) if !keeps_post && forage::is_spent(&tick.consts.setup, tick.state, site) => {
            give_up(tick, slot, Order::Gather { site, feeds: ant.feeds });
        }
        Errand::Raid(_) if patience_left(tick.consts, &ant) == 0 => turn_home(tick, slot),
        Errand::Raid(nest) if is_at_hole && ant.state != AntState::Bite && ant.leap_ticks == 0 => {
            tunnel::try_enter(tick, slot, nest, patience_left(tick.consts, &ant));
        }
        Errand::Raid(_) => {}

        Errand::GuardNest(_) | Errand::GuardSite(_) if keeps_post => {}
        Errand::GuardNest(_) | Errand::GuardSite(_) => {
            // A fight is finished first, unless it lasts as long again as the guard.
            let is_free =
                ant.state == AntState::March || u32::from(ant.errand_ticks) >= 2 * stay_ticks(tick.consts, &ant);
            if patience_left(tick.consts, &ant) == 0 && is_free {
                turn_home(tick, slot);
            }
        }
    }
}

/// The longest that it stays at its goal.
fn stay_ticks(consts: &Constants, ant: &Ant) -> u32 {
    let rules = consts.rules();
    TICKS_PER_SECOND
        * match ant.errand {
            Errand::Raid(_) => rules.raid.give_up_seconds,
            Errand::GuardNest(_) | Errand::GuardSite(_) => rules.colony.guard_seconds,
            _ => 0,
        }
}

fn patience_left(consts: &Constants, ant: &Ant) -> u32 {
    stay_ticks(consts, ant).saturating_sub(ant.errand_ticks.into())
}

/// It takes what there is, and waits only for prey that is about to fall.
fn gather(tick: &mut Tick, slot: usize, id: SiteId) {
    let (setup, is_spent) = (&tick.consts.setup, forage::is_spent(&tick.consts.setup, tick.state, id));
    let (ant, site) = (&mut tick.state.ants[slot], &mut tick.state.sites[id.index()]);
    if matches!(setup.map.sites[id.index()].kind, SiteKind::Dig { .. }) {
        digging::drop_soil(tick, slot);
        turn_home(tick, slot);
    } else if is_spent {
        let feeds = ant.feeds;
        give_up(tick, slot, Order::Gather { site: id, feeds });
    } else if site.food == 0 && site.lands_at.is_some() {
        ant.settled = true;
    } else {
        ant.load = forage::load(&setup.rules, setup.map.sites[id.index()].kind).min(site.food) as u8;
        site.food -= u32::from(ant.load);
        turn_home(tick, slot);
    }
}

/// Its order has come to nothing. If the chamber still has that order, it drops it.
fn give_up(tick: &mut Tick, slot: usize, order: Order) {
    let Ant { colony, caste, .. } = tick.state.ants[slot];
    let is_current = match (tick.colony(colony).chambers[caste].order, order) {
        (Order::Gather { site, .. }, Order::Gather { site: spent, .. }) => site == spent,
        (current, order) => current == order,
    };
    if is_current {
        tick.colony(colony).chambers[caste].order = forage::fallback(tick, colony, caste);
    }
    turn_home(tick, slot);
}

fn turn_home(tick: &mut Tick, slot: usize) {
    let ant = &mut tick.state.ants[slot];
    let errand = if ant.errand.is_peaceful() { Errand::Carry } else { Errand::Return };
    ant.head_for(errand, tick.consts.nest(ant.colony));
}

fn come_home(tick: &mut Tick, slot: usize) {
    let (ant, now) = (tick.remove(slot), tick.state.tick);
    let bonus_percent = tick.consts.body(ant.breed()).gift.harvest;
    let (colony, food) = (tick.colony(ant.colony), u32::from(ant.load));
    colony.end_trip(ant.caste, ant.on_seeds);
    colony.chambers[ant.caste].inside.push_back(Resident { health: ant.health, since_tick: now });
    if food > 0 {
        let feeds = if ant.errand == Errand::Return { colony.feeds } else { ant.feeds };
        let food = nest::harvest(tick, ant.colony, feeds, food, bonus_percent);
        tick.events.push(Event::Delivered { colony: ant.colony, food });
    }
}

pub(crate) fn first_home_ticks(consts: &Constants, state: &State, colony: ColonyId, caste: Caste) -> Option<u32> {
    let nest = *consts.setup.map.nests.get(colony.index())?;
    let speed = consts.body(state.colonies[colony.index()].breed(caste)).speed;
    let walk = |from: Point, to: Point| (from.to(to).length() / speed) as u32;
    let above = state
        .ants
        .iter()
        .filter(|ant| (ant.colony, ant.caste) == (colony, caste))
        .map(|ant| walk(ant.at, ant.goal) + patience_left(consts, ant) + walk(ant.goal, nest));
    let below = state.colonies.iter().zip(&consts.setup.map.nests).flat_map(|(host, &at)| {
        let ours = host.tunnel.iter().filter(|raider| (raider.colony, raider.caste) == (colony, caste));
        ours.map(move |raider| u32::from(raider.ticks_left) + walk(at, nest))
    });
    above.chain(below).min()
}
