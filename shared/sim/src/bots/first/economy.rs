//! Where a bot's workers go, and what their food hatches.

use super::{Plan, Sense};
use crate::math::U;
use crate::{Caste, Order, PerCaste, SiteId, SiteKind};

/// How a bot grows.
#[derive(Clone, Copy)]
pub(super) struct Economy {
    /// Workers come first up to this many.
    pub first_workers: u32,
    /// After that they share the food with the army, up to this many.
    pub workers: u32,
    /// The share of the army's food for each fighting caste, in the order of `Caste::FIGHTERS`.
    pub mix: [u32; 4],
    pub takes_prey: bool,
    /// Whether its workers keep away from enemy fighters.
    pub is_wary: bool,
}

impl Economy {
    /// The workers' order, and one for all the fighters.
    pub fn plan(&self, sense: &Sense, fighters: Order) -> Plan {
        let workers = self.workers_order(sense);
        PerCaste::from_fn(|caste| if caste == Caste::Worker { workers } else { fighters })
    }

    fn workers_order(&self, sense: &Sense) -> Order {
        let is_besieged =
            self.is_wary && sense.is_wave_coming() && sense.raiders_within(130) > 2 * sense.inside(sense.us) + 400;
        match self.site(sense) {
            Some(site) if !is_besieged => Order::Gather { site, feeds: self.feeds(sense) },
            _ => Order::Shut,
        }
    }

    pub fn feeds(&self, sense: &Sense) -> Caste {
        let brood = sense.brood(sense.us);
        let worth = |caste: Caste| brood[caste] * sense.cost(caste);
        // Food on its way home counts too, or it would overshoot by a whole trip.
        let mut coming = PerCaste::<u32>::default();
        for ant in sense.world.ants().iter().filter(|ant| ant.colony == sense.id && ant.errand.is_peaceful()) {
            coming[ant.feeds] += 3;
        }
        let workers = brood[Caste::Worker] + coming[Caste::Worker] / sense.cost(Caste::Worker);
        let army: u32 = Caste::FIGHTERS.into_iter().map(|caste| worth(caste) + coming[caste]).sum();
        let earned = self.first_workers + army / (2 * sense.cost(Caste::Worker));
        if workers < earned.min(self.workers) {
            return Caste::Worker;
        }
        let wanted = Caste::FIGHTERS.into_iter().zip(self.mix).filter(|&(_, share)| share > 0);
        let neediest = wanted.min_by_key(|&(caste, share)| (worth(caste) + coming[caste]) * 100 / share);
        neediest.map_or(Caste::Worker, |(caste, _)| caste)
    }

    fn site(&self, sense: &Sense) -> Option<SiteId> {
        let is_safe = |&site: &SiteId| !self.is_wary || sense.danger_at(site) <= 40;
        let has_plenty = |site: &SiteId| {
            let site = sense.world.sites()[site.index()];
            site.food >= 350 || site.lands_at.is_some_and(|tick| tick <= sense.world.tick() + 450)
        };
        let prey = nearby(sense, SiteKind::Prey)
            .into_iter()
            .filter(has_plenty)
            .find(is_safe)
            .filter(|_| self.takes_prey && sense.raiders_within(400) == 0);
        let aphids = || {
            let current = Sense::gathering_site(sense.us);
            let mut aphids: Vec<SiteId> = nearby(sense, SiteKind::Aphids).into_iter().filter(is_safe).collect();
            // It stays where it is until the other site has much more.
            let appeal =
                |site: &SiteId| sense.world.sites()[site.index()].food + 200 * u32::from(Some(*site) == current);
            aphids.sort_by_key(|site| std::cmp::Reverse(appeal(site)));
            aphids.first().copied()
        };
        prey.or_else(aphids).or_else(|| seeds(sense))
    }
}

pub(super) fn seeds(sense: &Sense) -> Option<SiteId> {
    nearby(sense, SiteKind::Seeds { of: sense.id }).into_iter().find(|&site| sense.world.site_yields(site))
}

/// The nearest sites of a kind, the one on its left first, so that every seat chooses alike.
pub(super) fn nearby(sense: &Sense, kind: SiteKind) -> Vec<SiteId> {
    let plans = sense.world.map().sites.iter().zip((0..).map(SiteId));
    let mut sites: Vec<SiteId> = plans.filter(|(plan, _)| plan.kind == kind).map(|(_, site)| site).collect();
    let distance = |site: SiteId| sense.nest().to(sense.site(site)).length();
    let nearest = sites.iter().map(|&site| distance(site)).min().unwrap_or(0);
    sites.retain(|&site| distance(site) <= nearest + 4 * U);
    sites.sort_by_key(|&site| sense.nest().offset().cross(sense.site(site).offset()));
    sites
}
