//! What the interface calls places and errands.

use std::f32::consts::FRAC_PI_4;

use antfront_sim::{Caste, ColonyId, Hold, Point, SiteId, SiteKind, TeamId, World};

use super::orders::{Target, are_rivals};
use crate::field::units::place;
use crate::model::scene::Scene;

/// "your" or "Ada's".
pub fn whose(scene: &Scene, colony: ColonyId) -> String {
    if scene.player() == Some(colony) { "your".into() } else { format!("{}'s", scene.name(colony)) }
}

/// "you", "Ada", "your team" or "team 2".
pub fn team(scene: &Scene, world: &World, team: TeamId) -> String {
    let colonies = (0..world.colonies().len() as u8).map(ColonyId);
    let members: Vec<_> = colonies.filter(|&colony| world.colony(colony).team == team).collect();
    match (&members[..], scene.player().is_some_and(|player| members.contains(&player))) {
        ([_], true) => "you".into(),
        ([alone], false) => scene.name(*alone).into(),
        (_, true) => "your team".into(),
        (_, false) => format!("team {}", team.0),
    }
}

/// Why workers stay behind an open door, from the longest wording to the shortest.
pub fn hold(hold: Hold) -> [&'static str; 3] {
    match hold {
        Hold::Siege => ["Hiding from raiders", "Raiders at door", "Hiding"],
        Hold::Guards => ["Enemies guard the food", "Food guarded", "Guarded"],
        Hold::NoFood => ["Waiting for food to grow", "Waiting for food", "Waiting"],
    }
}

fn compass(point: Point) -> &'static str {
    const WINDS: [&str; 8] = ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];
    let at = place(point);
    if at.length() < 8.0 {
        "middle"
    } else {
        WINDS[((at.to_angle() / FRAC_PI_4).round() as i32).rem_euclid(8) as usize]
    }
}

pub fn food(world: &World, site: SiteId) -> &'static str {
    match world.map().sites[site.index()].kind {
        SiteKind::Seeds { .. } => "seeds",
        SiteKind::Aphids => "aphids",
        _ => "prey",
    }
}

/// "Ada's nest", "your seeds", "north aphids".
pub fn target(scene: &Scene, world: &World, target: Target) -> String {
    let site = match target {
        Target::Nest(colony) => return format!("{} nest", whose(scene, colony)),
        Target::Site(site) => site,
    };
    let plan = &world.map().sites[site.index()];
    match plan.kind {
        SiteKind::Seeds { of } => format!("{} seeds", whose(scene, of)),
        kind if world.map().sites.iter().filter(|other| other.kind == kind).count() == 1 => {
            format!("the {}", food(world, site))
        }
        _ => format!("{} {}", compass(plan.at), food(world, site)),
    }
}

/// "Raid Ada's nest", "Gather north aphids".
pub fn errand(scene: &Scene, world: &World, colony: ColonyId, chamber: Caste, to: Target) -> String {
    format!("{} {}", verb(world, colony, chamber, to), target(scene, world, to))
}

/// "Raid Ada", "Gather aphids": for where the whole errand does not fit.
pub fn short_errand(scene: &Scene, world: &World, colony: ColonyId, chamber: Caste, to: Target) -> String {
    let what = match to {
        Target::Nest(nest) => scene.name(nest),
        Target::Site(site) => food(world, site),
    };
    format!("{} {what}", verb(world, colony, chamber, to))
}

pub fn verb(world: &World, colony: ColonyId, chamber: Caste, to: Target) -> &'static str {
    match to {
        Target::Nest(nest) if are_rivals(world, colony, nest) => "Raid",
        Target::Site(_) if chamber == Caste::Worker => "Gather",
        Target::Nest(_) | Target::Site(_) => "Guard",
    }
}
