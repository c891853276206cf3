//! Small questions about a world, which the story and the window both ask.

use antfront_sim::{ColonyId, World};

/// How many times as far apart things lie as in a normal match.
pub fn stretch(world: &World) -> f32 {
    world.size().distance(1000) as f32 / 1000.0
}

/// Every colony, living or dead.
pub fn colony_ids(world: &World) -> impl Iterator<Item = ColonyId> + Clone + use<> {
    (0..world.colonies().len() as u8).map(ColonyId)
}
