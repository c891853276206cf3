//! Where a bot's workers go, and what their food hatches.

use super::sense::Sense;
use super::{Recipe, digging};
use crate::{Caste, Order, PerCaste, SiteId, SiteKind};

/// With fewer, no army can be paid for.
const LEAST_WORKERS: u32 = 130;

pub(super) fn order(recipe: &Recipe, sense: &Sense) -> Order {
    let gather = || site(recipe, sense).map(|site| Order::Gather { site, feeds: feeds(recipe, sense) });
    digging::order(recipe, sense).or_else(gather).unwrap_or(Order::Shut)
}

/// Of the castes that have a share, the one that is worth least for that share.
pub fn neediest(worth: &PerCaste<u32>, shares: PerCaste<u32>) -> Option<Caste> {
    let wanted = Caste::ALL.into_iter().filter(|&caste| shares[caste] > 0);
    wanted.min_by_key(|&caste| u64::from(worth[caste]) * 1000 / u64::from(shares[caste]))
}

fn feeds(recipe: &Recipe, sense: &Sense) -> Caste {
    let worth = sense.world.committed_food(sense.id);
    let army: u32 = Caste::FIGHTERS.into_iter().map(|caste| worth[caste]).sum();
    let earned = recipe.first_workers + army / (2 * sense.cost(Caste::Worker));
    let workers = worth[Caste::Worker] / sense.cost(Caste::Worker);
    let is_outgunned = workers >= LEAST_WORKERS * sense.world.size().ants()
        && 100 * army < recipe.parity_percent * sense.committed_army(sense.rival);
    // A recipe's numbers suit the meadow. On other maps there is less to carry.
    let enough = recipe.workers.min(sense.world.workers_needed(sense.id) * 11 / 10);
    if workers < earned.min(enough) && !is_outgunned {
        return Caste::Worker;
    }
    neediest(&worth, answering_mix(recipe, sense)).unwrap_or(Caste::Worker)
}

/// Each fighting caste beats the next, and the last beats the first.
fn answering_mix(recipe: &Recipe, sense: &Sense) -> PerCaste<u32> {
    let worth = |caste: Caste| sense.world.colony(sense.rival).chambers[caste].ants() * sense.cost(caste);
    let total = Caste::FIGHTERS.into_iter().map(worth).sum::<u32>().max(1);
    let mut shares = PerCaste::default();
    for (index, caste) in Caste::FIGHTERS.into_iter().enumerate() {
        shares[caste] = recipe.mix[index] + recipe.answers * worth(Caste::FIGHTERS[(index + 1) % 4]) / total;
        shares[caste] += recipe.trait_shares * u32::from(sense.us.has_enlarged(caste));
    }
    shares
}

/// Workers share out the aphids by themselves, so all that is left to choose is whether to go for prey.
fn site(recipe: &Recipe, sense: &Sense) -> Option<SiteId> {
    let (world, rules) = (sense.world, sense.world.rules());
    let of_kind = |kind: SiteKind| sense.nearby(|site| world.map().sites[site.index()].kind == kind);
    let seeds = || of_kind(SiteKind::Seeds { of: sense.id }).into_iter().find(|&site| world.site_yields(site));
    if !recipe.roams {
        return seeds();
    }
    let outlooks = world.prospects(sense.id).sites;
    let is_safe = |site: &SiteId| {
        let there = sense.sites[site.index()];
        there.enemy_guards < rules.shelter.food.max(there.friendly_guards)
    };
    // Workers who are sent to a living creature go to the aphids until it is dead.
    let is_hunted = |site: SiteId| world.creature_at(site).is_some() && sense.sites[site.index()].friendly_guards > 0;
    let is_prey = |site: SiteId| world.map().sites[site.index()].kind == SiteKind::Prey && sense.is_in_range(site);
    let prey =
        sense.nearby(|site| is_prey(site) && is_safe(&site) && (outlooks[site.index()].room() > 0 || is_hunted(site)));
    let prey = prey.into_iter().filter(|_| recipe.takes_prey).max_by_key(|site| outlooks[site.index()].room());
    let aphids = || {
        let safe: Vec<SiteId> = of_kind(SiteKind::Aphids).into_iter().filter(is_safe).collect();
        let order = sense.us.chambers[Caste::Worker].order;
        let is_current = |&&site: &&SiteId| matches!(order, Order::Gather { site: current, .. } if current == site);
        safe.iter().find(is_current).or(safe.first()).copied()
    };
    prey.or_else(aphids).or_else(seeds).or_else(|| of_kind(SiteKind::Aphids).first().copied())
}
