//! Ground that can be held: a herd pays the colony whose wave guarded it last.

use super::nest;
use crate::sim::{Event, Tick};
use crate::{ColonyId, Errand, MAX_COLONIES, Rules, SiteId, SiteKind, SitePlan, TICKS_PER_SECOND};

/// What a herd pays, in food a minute.
pub(crate) fn pay(rules: &Rules, plan: &SitePlan) -> u32 {
    plan.worth.of(60 * rules.herds.flow)
}

pub(in crate::sim) fn tend(tick: &mut Tick) {
    if !tick.state.tick.is_multiple_of(TICKS_PER_SECOND) {
        return;
    }
    let (setup, second) = (&tick.consts.setup, tick.state.tick / TICKS_PER_SECOND);
    for (plan, site) in setup.map.sites.iter().zip((0..).map(SiteId)).filter(|(plan, _)| plan.kind == SiteKind::Herd) {
        let held_by = tick.state.sites[site.index()].holder.filter(|&holder| tick.colony(holder).is_alive());
        let taker =
            taker(tick, site).filter(|&taker| held_by.map(|it| tick.consts.team(it)) != Some(tick.consts.team(taker)));
        tick.events.extend(taker.map(|by| Event::HerdTaken { site, by, from: held_by }));
        tick.state.sites[site.index()].holder = taker.or(held_by);

        if let Some(holder) = taker.or(held_by) {
            let paid_by = |second: u32| u64::from(pay(&setup.rules, plan)) * u64::from(second) / 60;
            let (food, feeds) = ((paid_by(second) - paid_by(second - 1)) as u32, tick.colony(holder).feeds);
            tick.state.food.made += u64::from(food);
            nest::harvest(tick, holder, feeds, food, 0);
        }
    }
}

/// The colony with the largest wave at the site, if its team's waves there outweigh all the others together. A trickle
/// takes nothing, or holding ground would be a chore of small errands.
fn taker(tick: &Tick, site: SiteId) -> Option<ColonyId> {
    let (consts, mut forces) = (tick.consts, [0; MAX_COLONIES]);
    for ant in &tick.state.ants {
        if ant.errand == Errand::GuardSite(site) && ant.in_wave && ant.errand_ticks > 0 && ant.health > 0 {
            forces[ant.colony.index()] += consts.rules().castes[ant.caste].food;
        }
    }
    let largest = tick.colonies_in_turn().max_by_key(|colony| forces[colony.index()])?;
    let is_friend = |colony: &ColonyId| consts.team(*colony) == consts.team(largest);
    let friends: u32 = tick.colonies_in_turn().filter(is_friend).map(|colony| forces[colony.index()]).sum();
    (2 * friends > forces.iter().sum::<u32>()).then_some(largest)
}
