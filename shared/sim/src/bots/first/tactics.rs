//! The uses of an army that several bots share.

use super::Sense;
use crate::{Caste, Order, SiteKind};

/// Keeps the doors shut until there is an order to launch, then open until the wave has left.
pub(super) fn wave(sense: &Sense, launch: Option<Order>) -> Order {
    sense.leaving().or(launch).unwrap_or(Order::Shut)
}

/// Comes out against raiders near the door, if it is a match for them. If it is a match for all that the rival has, it
/// marches on.
pub(super) fn sally(sense: &Sense) -> Option<Order> {
    let (near, inside) = (sense.raiders_within(55), sense.inside(sense.us));
    let is_worth_it = near >= 240 && inside >= 2 * sense.world.rules().colony.wave_food && 5 * inside >= 4 * near;
    let marches_on = 4 * inside >= 3 * sense.army(sense.rival) + 2 * sense.inside(sense.rival);
    is_worth_it.then(|| if marches_on { sense.attack() } else { sense.defend() })
}

/// Goes for the site where the rival's workers are sent, unless that is by its own nest.
pub(super) fn hunt(sense: &Sense) -> Option<Order> {
    let site = Sense::gathering_site(sense.rival)?;
    let is_exposed = !matches!(sense.world.map().sites[site.index()].kind, SiteKind::Seeds { .. });
    is_exposed.then_some(Order::Gather { site, feeds: Caste::Worker })
}
