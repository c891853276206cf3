//! What the window says of a match is so.

mod arrivals;
mod causes;
mod marks;

use antfront_sim::bots::Recipe;
use antfront_sim::{ColonyId, MapPlan, Rules, Setup, TeamId, TickInputs, World};

/// Shows each world to `watch`, and gives the last.
fn play(map: &str, seed: u64, players: &[Recipe], mut watch: impl FnMut(&World)) -> World {
    let mut world = start(map, seed, players.len());
    while world.outcome().is_none() {
        let seats = players.iter().zip((0..).map(ColonyId));
        let commands = seats.flat_map(|(it, id)| it.commands(&world, id).into_iter().map(move |command| (id, command)));
        world.step(&TickInputs { commands: commands.collect() });
        watch(&world);
    }
    world
}

fn start(map: &str, seed: u64, colonies: usize) -> World {
    let teams = (1..=colonies as u8).map(TeamId).collect();
    Setup::generate(Rules::default(), map.parse::<MapPlan>().unwrap(), teams, seed).and_then(World::new).unwrap()
}
