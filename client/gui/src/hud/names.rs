//! What the interface calls places and errands.

use std::f32::consts::FRAC_PI_4;

use antfront_client_core::story::colony_ids;
use antfront_sim::{Caste, ColonyId, Hold, Point, SiteId, SiteKind, TeamId, World};

use super::targets::{Target, are_rivals, owner_of_heap};
use crate::field::units::place;
use crate::model::scene::Scene;
use crate::model::words;

/// "your" or "Ada's".
pub fn whose(scene: &Scene, colony: ColonyId) -> String {
    if scene.player() == Some(colony) { "your".into() } else { possessive(scene.name(colony)) }
}

/// A challenge's rival may go by a plural.
fn possessive(name: &str) -> String {
    if name.ends_with(" ants") { format!("{name}'") } else { format!("{name}'s") }
}

/// "you", "Ada", "your team" or "team 2".
pub fn team(scene: &Scene, world: &World, team: TeamId) -> String {
    let members: Vec<_> = colony_ids(world).filter(|&colony| world.colony(colony).team == team).collect();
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

/// What is at a site: "aphids", "herd", "spider".
pub fn food(world: &World, site: SiteId) -> &'static str {
    let plan = &world.map().sites[site.index()];
    match plan.kind {
        SiteKind::Seeds { .. } => "seeds",
        SiteKind::Aphids => "aphids",
        SiteKind::Herd => "herd",
        SiteKind::Dig { .. } => "chamber",
        _ => plan.creature.map_or("prey", |creature| creature.name()),
    }
}

/// "Ada's nest", "your seeds", "north aphids".
pub fn target(scene: &Scene, world: &World, target: Target) -> String {
    let site = match target {
        Target::Nest(colony) => return format!("{} nest", whose(scene, colony)),
        Target::Dig(_, chamber) => return format!("for {}", trait_of(world, chamber).to_lowercase()),
        Target::Site(site) => site,
    };
    let (sites, what) = (&world.map().sites, food(world, site));
    let alike = || (0..sites.len() as u8).map(SiteId).filter(|&other| food(world, other) == what);
    let way = |site: SiteId| compass(sites[site.index()].at);
    let (same_way, out) =
        (|| alike().filter(|&other| way(other) == way(site)), |it: SiteId| place(sites[it.index()].at).length());
    match sites[site.index()].kind {
        SiteKind::Seeds { of } => format!("{} seeds", whose(scene, of)),
        SiteKind::Dig { .. } => "a chamber".into(),
        _ if alike().count() == 1 => format!("the {what}"),
        _ if same_way().any(|other| out(other) > out(site) + 1.0) => format!("inner {} {what}", way(site)),
        _ => format!("{} {what}", way(site)),
    }
}

/// The trait that a chamber gives in this match.
pub fn trait_of(world: &World, chamber: Caste) -> String {
    words::trait_name(world.setup().offer.to(chamber))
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
        Target::Dig(_, chamber) => &trait_of(world, chamber).to_lowercase(),
    };
    format!("{} {what}", verb(world, colony, chamber, to))
}

pub fn verb(world: &World, colony: ColonyId, chamber: Caste, to: Target) -> &'static str {
    match to {
        Target::Nest(nest) if are_rivals(world, colony, nest) => "Raid",
        Target::Dig(..) => "Dig",
        Target::Site(site) if owner_of_heap(world, site).is_some() => "Dig",
        Target::Site(_) if chamber == Caste::Worker => "Gather",
        Target::Site(site) if world.creature_at(site).is_some() => "Hunt",
        Target::Site(site) if world.map().sites[site.index()].kind == SiteKind::Herd => "Hold",
        Target::Nest(_) | Target::Site(_) => "Guard",
    }
}
