//! What a bot does with its army.

use super::sense::Sense;
use super::{Recipe, errands};
use crate::{Caste, ColonyId, Order, SiteId, SiteKind, TICKS_PER_SECOND};

/// From its door to the rival's, and through the fight there.
const RAID_SECONDS: u32 = 65;
/// Too few to learn anything from.
const FEW_LOSSES: u32 = 20;

/// The order for all its fighters.
pub(super) fn order(recipe: &Recipe, sense: &Sense) -> Order {
    let is_sealed = sense.world.setup().is_sealed(sense.rival);
    if recipe.wave == 0 {
        return if is_sealed { sense.defend() } else { sense.attack() };
    }
    let worth = sense.inside(sense.id) - recipe.keeps_home().map(|caste| sense.waiting(sense.id, caste)).sum::<u32>();
    let strength = sense.as_wave(worth);
    let order = if worth < recipe.wave.min(sense.world.wave_food()) {
        None
    } else if sense.raiders_near >= sense.world.rules().shelter.food && !holds_the_tunnel(sense, strength) {
        sally(recipe, sense, strength)
    } else if is_sealed {
        hold_out(recipe, sense, worth)
    } else if recipe.holds_lead && sense.awaits_last_raid() {
        meet(recipe, sense, strength)
    } else {
        last_raid(recipe, sense, strength)
            .or_else(|| meet(recipe, sense, strength))
            .or_else(|| free_food(recipe, sense, strength))
            .or_else(|| strike(recipe, sense, worth))
            .or_else(|| errands::order(recipe, sense, worth))
    };
    order.unwrap_or(Order::Shut)
}

pub(super) fn has_odds(odds: Option<u32>, ours: u32, theirs: u32) -> bool {
    odds.is_some_and(|odds| 100 * u64::from(ours) >= u64::from(odds) * u64::from(theirs))
}

/// Whether the raiders at its door are too few to be worth a wave, and will find no gap on the way to the queen.
fn holds_the_tunnel(sense: &Sense, strength: u32) -> bool {
    strength >= 4 * sense.raiders_near && sense.world.tunnel_blocked(sense.id) >= sense.world.tunnel_width()
}

/// Comes out against the raiders at its door, which frees its workers. It marches on if the rival has little else.
fn sally(recipe: &Recipe, sense: &Sense, strength: u32) -> Option<Order> {
    let is_worth_it = has_odds(recipe.sally_odds, strength + sense.home_guards, sense.raiders_coming);
    let can_raid = !sense.world.setup().is_sealed(sense.rival);
    let marches_on = can_raid && strength > defence(sense) && has_odds(recipe.raid_odds, strength, defence(sense));
    is_worth_it.then(|| if marches_on { sense.attack() } else { sense.defend() })
}

/// In a challenge whose rival cannot be raided: it helps a friend who is outmatched, and stays home for its own turn.
fn hold_out(recipe: &Recipe, sense: &Sense, worth: u32) -> Option<Order> {
    let world = sense.world;
    let is_next = world.coming_wave().is_some_and(|coming| {
        coming.order == sense.defend() && coming.wave.tick <= world.tick() + 30 * TICKS_PER_SECOND
    });
    if is_next || sense.raiders_coming > 0 {
        return None;
    }
    let is_outmatched = |&friend: &ColonyId| sense.raiders_at[friend.index()] > sense.as_wave(sense.inside(friend));
    let friend = (0..world.colonies().len() as u8).map(ColonyId).find(is_outmatched);
    let help = friend.map(|toward| Order::Fight { toward });
    help.or_else(|| free_food(recipe, sense, sense.as_wave(worth))).or_else(|| errands::order(recipe, sense, worth))
}

/// Raids share one road, so a raid of its own meets the enemy's on the way.
fn meet(recipe: &Recipe, sense: &Sense, strength: u32) -> Option<Order> {
    let coming = unanswered_raiders(sense);
    (coming >= sense.world.wave_food() && has_odds(recipe.meet_odds, strength, coming)).then(|| sense.attack())
}

/// Drives off the guards that keep its gatherers from their aphids, where it stands the best chance.
fn free_food(recipe: &Recipe, sense: &Sense, strength: u32) -> Option<Order> {
    let enemies = |site: &SiteId| {
        let there = sense.sites[site.index()];
        there.enemy_guards.saturating_sub(there.friendly_guards)
    };
    let aphids = sense.nearby(|site| sense.world.map().sites[site.index()].kind == SiteKind::Aphids);
    let site =
        aphids.into_iter().filter(|site| enemies(site) >= sense.world.rules().shelter.food).min_by_key(enemies)?;
    (has_odds(recipe.free_odds, strength, enemies(&site)) && !is_outmatched(recipe, sense, strength))
        .then_some(Order::Gather { site, feeds: Caste::Worker })
}

/// Guards at one site come to the help of those at the next, so small waves are eaten one after another.
fn is_outmatched(recipe: &Recipe, sense: &Sense, strength: u32) -> bool {
    has_odds(recipe.outmatched_percent, sense.sites.iter().map(|site| site.enemy_guards).sum(), strength)
}

fn unanswered_raiders(sense: &Sense) -> u32 {
    sense.raiders_coming.saturating_sub(sense.raiders_sent)
}

/// What a raid that leaves now would meet: the rival's fighters at home or on the way, and those that hatch meanwhile.
fn defence(sense: &Sense) -> u32 {
    sense.as_wave(sense.inside(sense.rival) + reinforcements(sense)) + sense.rivals_in_the_way
}

fn reinforcements(sense: &Sense) -> u32 {
    sense.world.figures(sense.rival).income / 2
}

/// When the rival's countdown has just time enough left for a raid, all go.
fn last_raid(recipe: &Recipe, sense: &Sense, strength: u32) -> Option<Order> {
    let countdown =
        sense.world.countdown().filter(|countdown| recipe.minds_countdown && countdown.team != sense.us.team)?;
    let seconds_left = countdown.ends_at.saturating_sub(sense.world.tick()) / TICKS_PER_SECOND;
    (seconds_left <= sense.world.size().per_trip(RAID_SECONDS) || strength >= defence(sense)).then(|| sense.attack())
}

fn strike(recipe: &Recipe, sense: &Sense, worth: u32) -> Option<Order> {
    let (wave, strength) = (recipe.wave + recipe.wave_growth * sense.seconds() / 60, sense.as_wave(worth));
    let is_threatened = has_odds(recipe.wary_percent, unanswered_raiders(sense), strength);
    if worth < wave || sense.seconds() < recipe.calm_seconds || is_threatened {
        return None;
    }
    if has_odds(recipe.raid_odds, strength, defence(sense)) {
        return Some(sense.attack());
    }
    let (army, theirs) = (sense.army(sense.id), sense.army(sense.rival) + reinforcements(sense));
    if has_odds(recipe.finish_odds, army, theirs) {
        return (4 * worth >= 3 * army).then(|| sense.attack());
    }
    if is_outmatched(recipe, sense, strength) {
        return None;
    }
    // A rival that answers guards with a larger wave wins each exchange.
    let lost = |colony| sense.world.colony(colony).lost;
    if has_odds(recipe.losses_percent, lost(sense.id), lost(sense.rival) + FEW_LOSSES * sense.world.size().ants()) {
        return None;
    }
    // If it left now, only what hatches would meet a raid.
    let left_at_home = sense.as_wave(sense.world.figures(sense.id).income / 2) + sense.returning;
    if has_odds(recipe.caution_percent, sense.as_wave(sense.inside(sense.rival)), left_at_home) {
        return None;
    }
    let guard = || site_to_guard(recipe, sense, strength).map(|site| Order::Gather { site, feeds: Caste::Worker });
    errands::order(recipe, sense, worth).or_else(guard)
}

/// The site where guards would gain it most, of those that it is strong enough to take.
fn site_to_guard(recipe: &Recipe, sense: &Sense, strength: u32) -> Option<SiteId> {
    let world = sense.world;
    let of_kind = |kind: SiteKind| sense.nearby(|site| world.map().sites[site.index()].kind == kind);
    let gain = |site: SiteId| {
        let (there, store) = (sense.sites[site.index()], world.sites()[site.index()]);
        let food = match world.map().sites[site.index()].kind {
            SiteKind::Prey => store.food / 2,
            _ => world.site_capacity(site),
        };
        let is_held = there.friendly_guards > there.enemy_guards + world.rules().shelter.food;
        if is_held { food / 8 } else { food + 4 * there.enemy_gatherers + there.enemy_guards / 2 }
    };
    let can_take = |site: &SiteId| {
        let there = sense.sites[site.index()];
        has_odds(recipe.guard_odds, strength + there.friendly_guards, there.enemy_guards)
    };
    // Where each nest has aphids of its own, it is the rival's that are worth guarding.
    let is_worked = |site: SiteId| sense.sites[site.index()].enemy_gatherers > 0 && sense.is_in_range(site);
    let worked = sense.nearby(|site| world.map().sites[site.index()].kind == SiteKind::Aphids && is_worked(site));
    let aphids = if worked.is_empty() { of_kind(SiteKind::Aphids) } else { worked };
    let sites = aphids.into_iter().chain(of_kind(SiteKind::Prey));
    sites.filter(|&site| world.site_yields(site)).filter(can_take).max_by_key(|&site| gain(site))
}
