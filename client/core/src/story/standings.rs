//! Who is ahead in the race for the harvest.

use antfront_sim::{ColonyId, TeamId, World};

use super::world::colony_ids;

/// A team's place in the race for the harvest.
#[derive(Clone, Debug, PartialEq)]
pub struct Standing {
    pub team: TeamId,
    pub colonies: Vec<ColonyId>,
    pub harvest: u32,
    /// From 1. Equal teams share a place, and one with no queen has none.
    pub place: Option<usize>,
}

/// In the order of the teams' numbers.
pub fn standings(world: &World) -> Vec<Standing> {
    let mut members: Vec<_> = colony_ids(world).collect();
    members.sort_by_key(|&colony| world.colony(colony).team.0);
    let teams = members.chunk_by(|&one, &other| world.colony(one).team == world.colony(other).team);
    let harvest = |team: &[ColonyId]| team.iter().map(|&colony| world.colony(colony).harvest).sum::<u32>();
    let lives = |team: &&[ColonyId]| team.iter().any(|&colony| world.colony(colony).is_alive());
    let ahead_of = |team| teams.clone().filter(lives).filter(|other| harvest(other) > harvest(team)).count();
    let standing = |team| Standing {
        place: lives(&team).then(|| ahead_of(team) + 1),
        team: world.colony(team[0]).team,
        colonies: team.to_vec(),
        harvest: harvest(team),
    };
    teams.clone().map(standing).collect()
}
