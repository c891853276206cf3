//! Food above ground: how it grows and falls, and which site a worker goes to.

use crate::sim::{Event, Tick};
use crate::state::State;
use crate::{Angle, Caste, ColonyId, Creature, Order, Rules, Setup, SiteId, SiteKind, SitePlan, TICKS_PER_SECOND};

pub(crate) fn site_capacity(rules: &Rules, plan: &SitePlan) -> u32 {
    plan.worth.of(match plan.kind {
        SiteKind::Seeds { .. } => rules.food.seed_flow * rules.food.store_seconds,
        SiteKind::Aphids => rules.food.aphid_flow * rules.food.store_seconds,
        SiteKind::Prey => rules.food.prey_food,
        SiteKind::Herd | SiteKind::Dig { .. } => 0,
    })
}

pub(crate) fn load(rules: &Rules, kind: SiteKind) -> u32 {
    match kind {
        SiteKind::Seeds { .. } => rules.food.seed_load,
        SiteKind::Aphids => rules.food.aphid_load,
        SiteKind::Prey => rules.food.prey_load,
        SiteKind::Herd | SiteKind::Dig { .. } => 0,
    }
}

/// The food that grows there in a second, for workers to carry.
pub(crate) fn flow(rules: &Rules, plan: &SitePlan, now: u32) -> u32 {
    plan.worth.of(match plan.kind {
        SiteKind::Seeds { .. } if now < rules.food.seeds_last_seconds * TICKS_PER_SECOND => rules.food.seed_flow,
        SiteKind::Aphids => rules.food.aphid_flow,
        _ => 0,
    })
}

/// The creatures of a match at tick 0, none of which has come yet.
pub(crate) fn expected_creatures(setup: &Setup) -> Vec<Creature> {
    let of_site = |(plan, site): (&SitePlan, SiteId)| {
        let (at, kind) = (plan.at, plan.creature?);
        // The first step is tick 1.
        let (arrives_at, facing) = ((setup.rules.of_creature(kind).first_seconds * TICKS_PER_SECOND).max(1), Angle(0));
        Some(Creature { site, kind, at, health: 0, arrives_at, was_at: at, facing, cooldown_ticks: 0, calm_ticks: 0 })
    };
    setup.map.sites.iter().zip((0..).map(SiteId)).filter_map(of_site).collect()
}

/// What falls at each of the places where prey falls.
pub(super) fn prey_share(setup: &Setup) -> u32 {
    let places = setup.map.sites.iter().filter(|plan| plan.kind == SiteKind::Prey).count() as u32;
    setup.rules.food.prey_food / places.max(1)
}

/// Whether there is food to carry, or some is growing or about to fall.
pub(crate) fn yields(setup: &Setup, state: &State, id: SiteId) -> bool {
    let site = state.sites[id.index()];
    site.food > 0 || site.lands_at.is_some() || flow(&setup.rules, &setup.map.sites[id.index()], state.tick) > 0
}

/// The creature that is at a site, or has been announced there.
pub(crate) fn creature_at<'a>(rules: &Rules, state: &'a State, site: SiteId) -> Option<&'a Creature> {
    let is_announced = |it: &Creature| {
        rules.of_creature(it.kind).health > 0 && it.arrives_at <= state.tick + rules.prey_warning_ticks()
    };
    state.creatures.iter().find(|it| it.site == site).filter(|it| it.is_alive() || is_announced(it))
}

/// Whether an order that leads there has come to nothing.
pub(crate) fn is_spent(setup: &Setup, state: &State, id: SiteId) -> bool {
    let lasts = matches!(setup.map.sites[id.index()].kind, SiteKind::Herd | SiteKind::Dig { .. });
    !lasts && !yields(setup, state, id) && creature_at(&setup.rules, state, id).is_none()
}

pub(in crate::sim) fn grow_food(tick: &mut Tick) {
    let (rules, plans, now) = (tick.consts.rules(), &tick.consts.setup.map.sites, tick.state.tick);
    let next_prey = now.next_multiple_of(rules.food.prey_period_seconds * TICKS_PER_SECOND);
    let is_announced = next_prey - now <= rules.prey_warning_ticks();

    for ((site, plan), id) in tick.state.sites.iter_mut().zip(plans).zip((0..).map(SiteId)) {
        let before = site.food;
        if plan.kind != SiteKind::Prey || plan.creature.is_some() {
            // A second's flow is spread over its ticks, in whole food.
            let by = |tick: u32| flow(rules, plan, now) * (tick % TICKS_PER_SECOND + 1) / TICKS_PER_SECOND;
            let grown = by(now) - if now % TICKS_PER_SECOND == 0 { 0 } else { by(now - 1) };
            site.food = before.max(site_capacity(rules, plan).min(before + grown));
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
    setup.map.site_of(SiteKind::Seeds { of: colony })
}

/// A colony's seeds, if they are short of the gatherers that work them whatever the order.
pub(super) fn seeds_in_need(setup: &Setup, state: &State, colony: ColonyId) -> Option<SiteId> {
    let is_short = state.colonies[colony.index()].seed_gatherers < setup.rules.food.seed_gatherers;
    seeds_of(setup, colony).filter(|&seeds| is_short && !is_spent(setup, state, seeds))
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
