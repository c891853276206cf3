//! Who wins. A bot keeps a resigned colony going, so the world alone cannot say.

use std::collections::BTreeSet;

use antfront_format::protocol::Control;
use antfront_format::replay::{End, EndReason};
use antfront_sim::{Event, TeamId, World};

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
    // If the last queens fell together, the teams that never gave up are still owed a winner.
    let teams = if contenders.is_empty() && of_world.is_some() { last_to_fall(world, controllers) } else { contenders };
    let winner = best_of(world, &teams);
    let by_resignation = || End { tick: world.tick(), hash: world.hash(), winner, by: EndReason::Resignation };
    Some(of_world.filter(|end| end.winner == winner).unwrap_or_else(by_resignation))
}

/// The teams of the queens that died in the last tick, not counting those that had resigned.
fn last_to_fall(world: &World, controllers: &[Controller]) -> BTreeSet<u8> {
    let fell = world.events().iter().filter_map(|event| match event {
        Event::QueenDied { colony } => Some(&controllers[colony.index()]),
        _ => None,
    });
    fell.filter(|one| one.control != Control::Resigned).map(|one| world.colony(one.colony).team.0).collect()
}

/// As the world ranks teams when time runs out: by harvest, then by the queens' health. A tie has no winner.
fn best_of(world: &World, teams: &BTreeSet<u8>) -> Option<TeamId> {
    let score = |team: u8| {
        let colonies = world.colonies().iter().filter(|colony| colony.team.0 == team);
        colonies.fold((0u32, 0u32), |(harvest, health), colony| {
            (harvest.saturating_add(colony.harvest), health.saturating_add(colony.queen_health))
        })
    };
    let best = teams.iter().copied().map(score).max()?;
    let mut leaders = teams.iter().copied().filter(|&team| score(team) == best);
    leaders.next().filter(|_| leaders.next().is_none()).map(TeamId)
}
