//! Digging: each worker who is sent to the spoil heap takes a load of soil out of a chamber. A finished chamber gives
//! its caste a trait.

use super::forage;
use crate::sim::{Event, Tick};
use crate::{Caste, Colony, ColonyId, Order, PerCaste, Rules, Setup, SiteKind};

/// The loads that the colony's next chamber takes. None once it has finished as many as it may.
pub(crate) fn price(rules: &Rules, colony: &Colony) -> Option<u32> {
    let finished = colony.enlarged().count() as u32;
    (finished < rules.digging.chambers).then(|| (rules.digging.loads + finished * rules.digging.more_loads).max(1))
}

/// 0 if the chamber cannot be dug.
pub(crate) fn loads_left(rules: &Rules, colony: &Colony, chamber: Caste) -> u32 {
    let price = price(rules, colony).filter(|_| !colony.has_enlarged(chamber));
    price.map_or(0, |price| price.saturating_sub(colony.dug[chamber]).max(1))
}

/// The chamber that this order for the workers would dig.
pub(crate) fn chamber_of(setup: &Setup, order: Order) -> Option<Caste> {
    let Order::Gather { site, feeds } = order else { return None };
    matches!(setup.map.sites[site.index()].kind, SiteKind::Dig { .. }).then_some(feeds)
}

/// The worker in this slot has reached the heap.
pub(super) fn drop_soil(tick: &mut Tick, slot: usize) {
    let (setup, ant) = (&tick.consts.setup, tick.state.ants[slot]);
    let (colony, chamber) = (tick.colony(ant.colony), ant.feeds);
    match loads_left(&setup.rules, colony, chamber) {
        0 => {}
        1 => finish(tick, ant.colony, chamber),
        _ => colony.dug[chamber] += 1,
    }
}

fn finish(tick: &mut Tick, id: ColonyId, chamber: Caste) {
    let setup = &tick.consts.setup;
    let colony = tick.colony(id);
    (colony.dug[chamber], colony.ranks[chamber]) = (0, colony.enlarged().count() as u8 + 1);
    if price(&setup.rules, colony).is_none() {
        colony.dug = PerCaste::default();
    }
    let ordered = chamber_of(setup, colony.chambers[Caste::Worker].order);
    if ordered.is_some_and(|ordered| loads_left(&setup.rules, colony, ordered) == 0) {
        tick.colony(id).chambers[Caste::Worker].order = forage::fallback(tick, id, Caste::Worker);
    }
    tick.events.push(Event::ChamberEnlarged { colony: id, chamber });
}

/// A wave that gets into the tunnel undoes all that is not finished. It is the answer to a rival who digs.
pub(super) fn cave_in(tick: &mut Tick, id: ColonyId) {
    if std::mem::take(&mut tick.colony(id).dug) != PerCaste::default() {
        tick.events.push(Event::CaveIn { colony: id });
    }
}
