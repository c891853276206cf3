//! A gatherer's choice at the door. It spares the player two chores: shifting workers between sites as the food runs
//! low, and shutting them in whenever enemies come.

use super::census::Census;
use super::{digging, forage};
use crate::math::U;
use crate::sim::{Constants, Tick};
use crate::state::State;
use crate::{Caste, ColonyId, Order, SiteId, SiteKind, TICKS_PER_SECOND};

/// Gatherers spill over to aphids that are at most this much farther than their nearest.
const SPILL_RANGE: i32 = 12 * U;

/// How a site looks to one colony's gatherers.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Outlook {
    /// Gatherers on their way there.
    pub bound: u32,
    /// The loads that it will have when a gatherer who leaves now arrives.
    pub loads: u32,
    /// Enemy guards hold it.
    pub is_guarded: bool,
}

impl Outlook {
    pub(crate) fn of(consts: &Constants, state: &State, census: &Census, colony: ColonyId, id: SiteId) -> Self {
        let (rules, plan, site) = (consts.rules(), consts.setup.map.sites[id.index()], state.sites[id.index()]);
        let own = &state.colonies[colony.index()];
        let walk_ticks = walk_ticks(consts, state, colony, id);
        let grown = forage::flow(rules, &plan, state.tick) * walk_ticks / TICKS_PER_SECOND;
        let falls_in_time = site.lands_at.is_some_and(|tick| tick <= state.tick + walk_ticks);
        let food = if falls_in_time { site.food.max(forage::prey_share(&consts.setup)) } else { site.food + grown };
        let dug = digging::chamber_of(&consts.setup, own.chambers[Caste::Worker].order);
        Self {
            bound: census.bound_for(colony, id),
            loads: match dug.filter(|_| plan.kind == SiteKind::Dig { of: colony }) {
                Some(chamber) => digging::loads_left(rules, own, chamber),
                // The last crumbs of prey are a load too, or nobody would ever clear them.
                None => food.div_ceil(forage::load(rules, plan.kind).max(1)),
            },
            is_guarded: consts.revision.gatherers_choose && census.is_guarded_against(consts, colony, id),
        }
    }

    /// How many more gatherers would each find a load. Below 0, there are too many.
    pub fn room(self) -> i64 {
        i64::from(self.loads) - i64::from(self.bound)
    }
}

/// What the next worker does, when its chamber has this order.
pub(super) fn reconsider(tick: &mut Tick, colony: ColonyId, order: Order) -> Order {
    let consts = tick.consts;
    let Order::Gather { site, feeds } = order else { return order };
    if !consts.revision.gatherers_choose {
        return order;
    }
    if forage::is_spent(&consts.setup, tick.state, site) {
        tick.colony(colony).chambers[Caste::Worker].order = forage::fallback(tick, colony, Caste::Worker);
        return Order::Shut;
    }
    tick.scratch.census.take(consts, tick.state);
    if tick.scratch.census.is_besieged(consts, colony) {
        return Order::Shut;
    }
    let seeds = || forage::seeds_in_need(&consts.setup, tick.state, colony);
    choose_site(tick, colony, site).or_else(seeds).map_or(Order::Shut, |site| Order::Gather { site, feeds })
}

/// The ordered site while it has room, and then the aphids with the most. Workers that were sent to their own seeds
/// were told to stay near home, so they go nowhere else.
fn choose_site(tick: &Tick, colony: ColonyId, ordered: SiteId) -> Option<SiteId> {
    let consts = tick.consts;
    let room = |site: SiteId| {
        let outlook = Outlook::of(consts, tick.state, &tick.scratch.census, colony, site);
        (!outlook.is_guarded && outlook.room() > 0).then_some(outlook.room())
    };
    if room(ordered).is_some() {
        return Some(ordered);
    }
    let in_reach = spills_to(consts, colony, ordered);
    in_reach.filter_map(|site| Some((room(site)?, tick.luck.with(site.0.into()), site))).max().map(|best| best.2)
}

/// Where workers go when the site that they were sent to has no room.
pub(crate) fn spills_to(consts: &Constants, colony: ColonyId, ordered: SiteId) -> impl Iterator<Item = SiteId> {
    let roams = consts.setup.map.sites[ordered.index()].kind != SiteKind::Seeds { of: colony };
    near_aphids(consts, colony).filter(move |_| roams)
}

fn near_aphids(consts: &Constants, colony: ColonyId) -> impl Iterator<Item = SiteId> {
    let plans = &consts.setup.map.sites;
    let distance = move |site: SiteId| consts.nest(colony).to(plans[site.index()].at).length();
    let aphids = (0..plans.len() as u8).map(SiteId).filter(|site| plans[site.index()].kind == SiteKind::Aphids);
    let nearest = aphids.clone().map(distance).min().unwrap_or(0);
    aphids.filter(move |&site| distance(site) <= nearest + consts.distance(SPILL_RANGE))
}

fn walk_ticks(consts: &Constants, state: &State, colony: ColonyId, site: SiteId) -> u32 {
    let way = consts.nest(colony).to(consts.setup.map.sites[site.index()].at).length();
    (way / consts.body(state.colonies[colony.index()].breed(Caste::Worker)).speed) as u32
}

/// The workers that could carry home all that grows on a colony's seeds and nearest aphids, if no rival took any.
pub(crate) fn workers_needed(consts: &Constants, state: &State, colony: ColonyId) -> u32 {
    let (rules, plans) = (consts.rules(), &consts.setup.map.sites);
    let flow = |site: SiteId| u64::from(forage::flow(rules, &plans[site.index()], state.tick));
    // There and back, and a sixth more for the crowds.
    let grown_in_a_trip = |site| flow(site) * u64::from(walk_ticks(consts, state, colony, site)) * 7 / 3;
    let grown: u64 = near_aphids(consts, colony).map(grown_in_a_trip).sum();
    let loads = grown / u64::from(rules.food.aphid_load * TICKS_PER_SECOND);
    rules.food.seed_gatherers.saturating_add(loads.try_into().unwrap_or(u32::MAX))
}
