//! Who wins. A bot keeps a resigned colony going, so the world alone cannot say.

use std::collections::BTreeSet;

use antfront_format::protocol::Control;
use antfront_format::replay::{End, EndReason};
use antfront_sim::World;

use super::controller::Controller;

/// The result, if the game is over.
pub(super) fn decide(world: &World, controllers: &[Controller]) -> Option<End> {
    let of_world = End::of(world);
    let has_resigned = |controller: &Controller| controller.control == Control::Resigned;
    if !controllers.iter().any(has_resigned) {
        return of_world;
    }
    let trying = controllers.iter().filter(|one| !has_resigned(one)).map(|one| world.colony(one.colony));
    let contenders: BTreeSet<u8> = trying.filter(|colony| colony.is_alive()).map(|colony| colony.team.0).collect();
    if of_world.is_none() && contenders.len() > 1 {
        return None;
    }
    let leaders = world.leaders(|colony| !has_resigned(&controllers[colony.index()]));
    let winner = if let [sole] = leaders[..] { Some(sole) } else { None };
    let by_resignation = || End { tick: world.tick(), hash: world.hash(), winner, by: EndReason::Resignation };
    Some(of_world.filter(|end| end.winner == winner).unwrap_or_else(by_resignation))
}
