//! What the window says of a match is so.

mod arrivals;
mod causes;
mod marks;

use antfront_sim::bots::Recipe;
use antfront_sim::{ColonyId, Command, MapPlan, Rules, Setup, TeamId, TickInputs, World};

fn play(map: &str, seed: u64, players: &[Recipe], watch: impl FnMut(&World)) -> World {
    play_by(start(map, seed, players.len()), |world, id| players[id.index()].commands(world, id), watch)
}

/// Shows each world to `watch`, and gives the last.
fn play_by(
    mut world: World,
    script: impl Fn(&World, ColonyId) -> Vec<Command>,
    mut watch: impl FnMut(&World),
) -> World {
    while world.outcome().is_none() {
        let seats = (0..world.colonies().len() as u8).map(ColonyId);
        let commands = seats.flat_map(|id| script(&world, id).into_iter().map(move |command| (id, command)));
        world.step(&TickInputs { commands: commands.collect() });
        watch(&world);
    }
    world
}

fn start(map: &str, seed: u64, colonies: usize) -> World {
    let teams = (1..=colonies as u8).map(TeamId).collect();
    Setup::generate(Rules::default(), map.parse::<MapPlan>().unwrap(), teams, seed).and_then(World::new).unwrap()
}
