//! Battles without nests or food, for studying the swarm.

mod deploy;
mod file;
mod formation;
mod loads;

pub use self::loads::{MAX_LOAD_ANTS, melee, siege};
use crate::setup::MAX_SCENARIO_ANTS as MAX_ANTS;
use crate::{Caste, Obstacle, Point, TeamId};

macro_rules! examples {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("../../../../scenarios/", $name, ".toml")))),*]
    };
}

/// The files in `scenarios/`, by name.
pub const EXAMPLES: &[(&str, &str)] = examples!(
    "clash" "skirmish" "war" "castes" "column" "abreast" "ambush" "approach" "chain" "barrier" "ring" "detour" "gorge"
);

/// A checked scenario file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Scenario {
    ticks: u32,
    half_size: Point,
    armies: Vec<ArmyPlan>,
    stones: Vec<Obstacle>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ArmyPlan {
    team: TeamId,
    caste: Caste,
    size: ArmySize,
    start: Start,
    at: Point,
    /// None if it stands fast.
    toward: Option<Point>,
    health: Option<u16>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum ArmySize {
    Count(u32),
    /// As many as this buys.
    Food(u32),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Start {
    Hole,
    Disc,
    Line { to: Point },
}
