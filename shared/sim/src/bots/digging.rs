//! When a bot digs, and which chamber.

use super::Recipe;
use super::sense::Sense;
use crate::rng::{Dice, Purpose};
use crate::{Caste, Order};

/// With fewer, a chamber takes minutes.
const LEAST_WORKERS: u32 = 100;

/// None while its workers should gather.
pub(super) fn order(recipe: &Recipe, sense: &Sense) -> Option<Order> {
    let (world, finished) = (sense.world, sense.us.enlarged().count() as u32);
    let site = world.dig_site(sense.id).filter(|_| finished < recipe.chambers)?;
    let can_dig = |&chamber: &Caste| world.loads_to_dig(sense.id, chamber) > 0;
    let begun = world.digging(sense.id).or(Caste::ALL.into_iter().find(|&chamber| sense.us.dug[chamber] > 0));

    let is_due = sense.seconds() >= recipe.dig_seconds + finished * recipe.dig_period_seconds;
    let has_hands = recipe.dig_seconds == 0
        || sense.us.chambers[Caste::Worker].ants() >= (LEAST_WORKERS * world.size().ants()).min(recipe.workers);
    // Soil counts for nothing in the harvest, and hatches no defenders.
    let is_safe = world.countdown().is_none() && sense.raiders_coming <= sense.as_wave(sense.inside(sense.id)) / 2;
    let next = || (is_due && has_hands && is_safe).then(|| choice(recipe, sense, finished, can_dig)).flatten();
    begun.filter(can_dig).or_else(next).map(|feeds| Order::Gather { site, feeds })
}

/// The first is drawn by its share of the mix. After it come the workers' chamber, which pays for longest, and then
/// those of the largest shares.
fn choice(recipe: &Recipe, sense: &Sense, finished: u32, can_dig: impl Fn(&Caste) -> bool) -> Option<Caste> {
    let army: u32 = recipe.mix.iter().sum();
    let share = |caste: Caste| if caste == Caste::Worker { army / 3 } else { recipe.mix[caste.index() - 1] };
    let useful = || Caste::ALL.into_iter().filter(|&caste| share(caste) > 0).filter(&can_dig);
    if finished > 0 {
        return useful().max_by_key(|&caste| (caste == Caste::Worker, share(caste)));
    }
    let mut draw =
        Dice::new(sense.world.setup().seed, Purpose::Bots, sense.id.0.into()).roll().below(useful().map(share).sum());
    let drawn = useful().find(|&caste| draw.checked_sub(share(caste)).inspect(|&left| draw = left).is_none());
    recipe.first_chamber.filter(&can_dig).or(drawn)
}
