//! What the lab is opened with.

use antfront_sim::scenario::{EXAMPLES, Scenario};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Rules, World};
use bevy::prelude::Resource;

/// A scenario that is known to make a world.
#[derive(Resource)]
pub struct Experiment {
    pub(crate) title: String,
    pub(crate) scenario: Scenario,
    pub(crate) world: World,
}

impl Experiment {
    pub fn new(title: String, scenario: Scenario, seed: u64) -> Result<Self, String> {
        let world = scenario.world(Rules::default(), seed).map_err(|error| error.to_string())?;
        Ok(Self { title, scenario, world })
    }

    /// One of the built-in scenarios, such as `clash`.
    pub fn example(name: &str, seed: u64) -> Result<Self, String> {
        let (_, text) =
            EXAMPLES.iter().find(|(known, _)| *known == name).ok_or(format!("there is no example `{name}`"))?;
        let scenario = Scenario::from_file(&TextFile::from_text(name, text)).map_err(|error| error.to_string())?;
        Self::new(name.to_owned(), scenario, seed)
    }
}
