//! A wave: enough ants that leave together to be stronger on their trip. The more they are, the harder each bites.

use crate::sim::Constants;
use crate::{Caste, Chamber, Colony, Order};

/// The door of `caste` was shut until this command. If that makes a wave, all who wait behind its doors belong to it.
pub(super) fn open(consts: &Constants, colony: &mut Colony, caste: Caste) {
    let wave = wave_with(consts, colony, &[caste]);
    if !consts.revision.doors_share_a_wave {
        let chamber = &mut colony.chambers[caste];
        chamber.wave_left = if wave.is_some() { chamber.inside.len() as u32 } else { 0 };
    } else if let Some(fury) = wave.filter(|_| colony.chambers[caste].order != Order::Shut) {
        colony.wave_fury = fury;
        for (_, chamber) in colony.chambers.iter_mut().filter(|(caste, chamber)| is_open_to_fight(*caste, chamber)) {
            (chamber.wave_left, chamber.wave_order) = (chamber.inside.len() as u32, chamber.order);
        }
    }
}

/// The rest of a wave follows its door's new order, but a shut door does not call it back. Otherwise a door that was
/// opened for an instant at a time would give a wave's strength to a trickle.
pub(super) fn steer(consts: &Constants, chamber: &mut Chamber) {
    if consts.revision.doors_share_a_wave && chamber.order != Order::Shut {
        chamber.wave_order = chamber.order;
    }
}

/// The fury of the wave that these chambers would leave in if their doors opened now, or None if they make no wave.
/// They join one that is still leaving.
pub(crate) fn wave_with(consts: &Constants, colony: &Colony, opened: &[Caste]) -> Option<u8> {
    let rules = consts.rules();
    let worth = |&caste: &Caste| colony.chambers[caste].inside.len() as u32 * rules.castes[caste].food;
    if !consts.revision.doors_share_a_wave {
        return opened.iter().any(|caste| worth(caste) >= rules.colony.wave_food).then_some(0);
    }
    let is_open = |caste: &&Caste| opened.contains(caste) || is_open_to_fight(**caste, &colony.chambers[**caste]);
    let together: u32 = Caste::FIGHTERS.iter().filter(is_open).map(worth).sum();
    let new = (together >= rules.colony.wave_food).then(|| rules.wave_fury(together));
    let leaving = colony.chambers.iter().any(|(_, chamber)| chamber.wave_left > 0).then_some(colony.wave_fury);
    new.max(leaving).filter(|_| opened.iter().any(|&caste| caste != Caste::Worker))
}

fn is_open_to_fight(caste: Caste, chamber: &Chamber) -> bool {
    caste != Caste::Worker && chamber.order != Order::Shut
}
