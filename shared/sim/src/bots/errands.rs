//! What a bot's army does while it waits for a raid: it hunts creatures and takes herds.

use super::Recipe;
use super::sense::Sense;
use super::tactics::has_odds;

use crate::{Caste, CreatureKind, Order, SiteId, SiteKind, TICKS_PER_SECOND};

/// A herd is valued at this many minutes of its pay.
const HERD_MINUTES: u32 = 2;

/// The best errand for an army that is worth this much.
pub(super) fn order(recipe: &Recipe, sense: &Sense, worth: u32) -> Option<Order> {
    let (world, strength) = (sense.world, sense.as_wave(worth));
    let is_together = 100 * worth >= recipe.together_percent * sense.army(sense.id);
    if worth < world.wave_food() || !is_together || sense.raiders_coming >= world.rules().shelter.food {
        return None;
    }
    let at_rivals = sense.as_wave(sense.inside(sense.rival));
    let gain = |site: SiteId| match world.map().sites[site.index()].kind {
        SiteKind::Prey if has_odds(recipe.hunt_odds, strength, at_rivals) && can_kill(sense, site, worth) => {
            world.site_capacity(site)
        }
        SiteKind::Herd if has_odds(recipe.herd_odds, strength, at_rivals) => {
            let gain = HERD_MINUTES * world.flow_per_minute(site);
            match world.sites()[site.index()].holder {
                None => gain,
                Some(holder) => 2 * gain * u32::from(world.colony(holder).team != sense.us.team),
            }
        }
        _ => 0,
    };
    let way = |site: SiteId| i64::from(sense.nest().to(world.map().sites[site.index()].at).length());
    let is_free = |&site: &SiteId| {
        let there = sense.sites[site.index()];
        sense.is_in_range(site) && there.friendly_guards == 0 && 5 * there.enemy_guards <= 4 * strength
    };
    let sites = sense.left_first((0..sense.sites.len() as u8).map(SiteId).filter(is_free).collect());
    let best = sites
        .into_iter()
        .filter(|&site| gain(site) > 0)
        .max_by_key(|&site| i64::from(gain(site)) * 100 / (way(site) >> 13).max(1));
    best.map(|site| Order::Gather { site, feeds: Caste::Worker })
}

/// Whether a creature will be there to meet the fighters who wait inside, and they are enough for it.
fn can_kill(sense: &Sense, site: SiteId, worth: u32) -> bool {
    let world = sense.world;
    let is_due = |it: &&crate::Creature| it.is_alive() || it.arrives_at <= world.tick() + 10 * TICKS_PER_SECOND;
    let spitters = sense.waiting(sense.id, Caste::Spitter);
    world.creature_at(site).filter(is_due).is_some_and(|creature| match creature.kind {
        CreatureKind::Beetle => worth - spitters.min(worth) >= world.wave_food(),
        CreatureKind::Spider => 2 * spitters >= world.wave_food() || worth >= 2 * world.wave_food(),
    })
}

/// Whether a caste stays home from this order. A wave of spitters kills a spider alone, and loses nobody.
pub(super) fn is_left_out(sense: &Sense, order: Order, caste: Caste) -> bool {
    let Order::Gather { site, .. } = order else { return false };
    caste != Caste::Spitter
        && sense.world.creature_at(site).is_some_and(|creature| creature.kind == CreatureKind::Spider)
        && sense.sites[site.index()].enemy_guards == 0
        && sense.waiting(sense.id, Caste::Spitter) >= sense.world.wave_food()
}
