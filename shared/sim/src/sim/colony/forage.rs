//! Food above ground: how it grows and falls, and which site a worker goes to.

use crate::sim::{Event, Tick};
use crate::state::State;
use crate::{Ant, Caste, ColonyId, Order, Rules, Setup, SiteId, SiteKind, TICKS_PER_SECOND};

pub(crate) fn site_capacity(rules: &Rules, kind: SiteKind) -> u32 {
    match kind {
        SiteKind::Seeds { .. } => rules.food.seed_flow * rules.food.store_seconds,
        SiteKind::Aphids => rules.food.aphid_flow * rules.food.store_seconds,
        SiteKind::Prey => rules.food.prey_food,
    }
}

pub(crate) fn load(rules: &Rules, kind: SiteKind) -> u32 {
    match kind {
        SiteKind::Seeds { .. } => rules.food.seed_load,
        SiteKind::Aphids => rules.food.aphid_load,
        SiteKind::Prey => rules.food.prey_load,
    }
}

/// Food a second.
pub(super) fn flow(rules: &Rules, kind: SiteKind, now: u32) -> u32 {
    match kind {
        SiteKind::Seeds { .. } if now < rules.food.seeds_last_seconds * TICKS_PER_SECOND => rules.food.seed_flow,
        SiteKind::Aphids => rules.food.aphid_flow,
        SiteKind::Seeds { .. } | SiteKind::Prey => 0,
    }
}

/// What falls at each of the places where prey falls.
pub(crate) fn prey_share(setup: &Setup) -> u32 {
    let places = setup.map.sites.iter().filter(|plan| plan.kind == SiteKind::Prey).count() as u32;
    setup.rules.food.prey_food / places.max(1)
}

/// Empty, with nothing growing and nothing announced.
pub(crate) fn is_spent(setup: &Setup, state: &State, id: SiteId) -> bool {
    let site = state.sites[id.index()];
    site.food == 0 && site.lands_at.is_none() && flow(&setup.rules, setup.map.sites[id.index()].kind, state.tick) == 0
}

pub(in crate::sim) fn grow_food(tick: &mut Tick) {
    let (rules, plans, now) = (tick.consts.rules(), &tick.consts.setup.map.sites, tick.state.tick);
    let period = rules.food.prey_period_seconds * TICKS_PER_SECOND;
    let next_prey = now.next_multiple_of(period);
    // A whole scan passes between a fall and the next warning, so that no worker waits through both.
    let warning = (rules.food.prey_warning_seconds * TICKS_PER_SECOND).min(period - 2 * TICKS_PER_SECOND);
    let is_announced = next_prey - now <= warning;
    for ((site, plan), id) in tick.state.sites.iter_mut().zip(plans).zip((0..).map(SiteId)) {
        let before = site.food;
        if plan.kind != SiteKind::Prey {
            // A second's flow is spread over its ticks, in whole food.
            let by = |tick: u32| flow(rules, plan.kind, now) * (tick % TICKS_PER_SECOND + 1) / TICKS_PER_SECOND;
            let grown = by(now) - if now % TICKS_PER_SECOND == 0 { 0 } else { by(now - 1) };
            site.food = before.max(site_capacity(rules, plan.kind).min(before + grown));
        } else if now == next_prey {
            (site.food, site.lands_at) = (before.max(prey_share(&tick.consts.setup)), None);
            tick.events.push(Event::PreyLanded { site: id });
        } else if is_announced && site.lands_at.is_none() {
            site.lands_at = Some(next_prey);
            tick.events.push(Event::PreyAnnounced { site: id });
        }
        tick.state.food.made += u64::from(site.food - before);
    }
}

pub(super) fn seeds_of(setup: &Setup, colony: ColonyId) -> Option<SiteId> {
    setup.map.sites.iter().position(|plan| plan.kind == SiteKind::Seeds { of: colony }).map(|index| SiteId(index as u8))
}

/// A colony's seeds, if they are short of the gatherers that work them whatever the order.
pub(super) fn seeds_in_need(setup: &Setup, state: &State, colony: ColonyId) -> Option<SiteId> {
    let is_short = state.colonies[colony.index()].seed_gatherers < setup.rules.food.seed_gatherers;
    seeds_of(setup, colony).filter(|&seeds| is_short && !is_spent(setup, state, seeds))
}

pub(super) fn assign(tick: &mut Tick, worker: &mut Ant, ordered: SiteId) -> SiteId {
    let Some(seeds) = seeds_in_need(&tick.consts.setup, tick.state, worker.colony) else { return ordered };
    tick.colony(worker.colony).seed_gatherers += 1;
    worker.on_seeds = true;
    seeds
}

/// What a chamber does once its order has come to nothing. Workers go to the nearest aphids, or under revision 1, to
/// their seeds while those last. Other doors shut.
pub(super) fn fallback(tick: &Tick, id: ColonyId, caste: Caste) -> Order {
    let setup = &tick.consts.setup;
    let seeds = seeds_of(setup, id).filter(|&seeds| !is_spent(setup, tick.state, seeds));
    let aphids = setup.map.sites.iter().zip((0..).map(SiteId)).filter(|(plan, _)| plan.kind == SiteKind::Aphids);
    // Two are equally near but for rounding, so chance picks between them.
    let rank = |distance: crate::Length, site: SiteId| (distance.round(), tick.luck.with(site.0.into()));
    let nearest = aphids.min_by_key(|&(plan, site)| rank(plan.at.distance(tick.consts.nest(id)), site));
    let aphids = nearest.map(|(_, site)| site);
    match if tick.consts.revision.gatherers_choose { aphids.or(seeds) } else { seeds.or(aphids) } {
        Some(site) if caste == Caste::Worker => Order::Gather { site, feeds: tick.state.colonies[id.index()].feeds },
        _ => Order::Shut,
    }
}
