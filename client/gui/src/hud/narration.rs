//! Sentences about armies, battles and the marks of a story.

use antfront_client_core::story::{Army, Battle, Happening, Mark, Stage, colony_ids};
use antfront_sim::{ColonyId, Errand, SiteKind, World};
use bevy::math::Vec2;

use super::names;
use super::targets::{Target, are_rivals};
use crate::field::units::stretch;
use crate::model::Scene;
use crate::model::words::{self, capitalised, wait};

/// In u. A place is named after a nest or a site that is this near.
const NEAR: f32 = 36.0;

fn target_of(army: &Army) -> Target {
    match army.errand {
        Errand::GuardSite(site) => Target::Site(site),
        Errand::Raid(nest) | Errand::GuardNest(nest) => Target::Nest(nest),
        _ => Target::Nest(army.colony),
    }
}

/// What an army is doing, at length and in short. None for guards who are at their post.
pub fn of_army(scene: &Scene, world: &World, army: &Army) -> Option<[String; 2]> {
    let (target, ants) = (target_of(army), army.ants());

    let (kind, place) = (if army.fury.is_some() { "wave" } else { "party" }, names::target(scene, world, target));
    let long = capitalised(&format!("{} {kind} of {ants}", names::whose(scene, army.colony)));
    Some(match army.stage {
        Stage::Marching { ticks } => {
            let (whose, when) = (capitalised(&names::whose(scene, army.colony)), wait(ticks));
            let verb = if army.raids().is_some() { "raid" } else { "get to" };
            [format!("{whose} {ants} {verb} {place} in {when}"), format!("{ants} {verb} {place} in {when}")]
        }
        Stage::Meeting { ticks, whom, .. } => {
            let whom = format!("{} army in {}", names::whose(scene, whom), wait(ticks));
            [format!("{long} meets {whom}"), format!("{ants} meet {whom}")]
        }
        Stage::Fighting => [format!("{long} is fighting on its way to {place}"), format!("{ants} fight on their way")],
        Stage::Arrived if army.raids().is_some() => [format!("{long} is at {place}"), format!("{ants} are at {place}")],
        Stage::Arrived => return None,
    })
}

/// "at your nest", "at north aphids", "in the open".
pub fn whereabouts(scene: &Scene, world: &World, at: Vec2) -> String {
    let is_landmark = |target: &Target| match target {
        Target::Site(site) => {
            !matches!(world.map().sites[site.index()].kind, SiteKind::Dig { .. } | SiteKind::Seeds { .. })
        }
        _ => true,
    };
    let distance = |target: &Target| target.place(world).distance(at);
    let nearest = Target::all(world).filter(is_landmark).min_by(|a, b| distance(a).total_cmp(&distance(b)));
    let near = nearest.filter(|target| distance(target) < NEAR * stretch(world));
    near.map_or("in the open".into(), |target| format!("at {}", names::target(scene, world, target)))
}

/// What is said once a battle is over.
pub struct Report {
    /// At length, and in short.
    pub heading: [String; 2],
    pub losses: String,
    /// None where there was nobody to beat, or nobody was beaten.
    pub winner: Option<ColonyId>,
    /// A colony of each team that took part, the player's first.
    pub sides: Vec<ColonyId>,
}

impl Report {
    pub fn of(scene: &Scene, world: &World, battle: &Battle) -> Self {
        let took_part = |it: &ColonyId| battle.brought.0[it.index()] > 0 || battle.lost[it.index()].0 != [0; 5];
        let mut sides: Vec<_> = colony_ids(world).filter(took_part).collect();
        sides.sort_by_key(|&it| (scene.player().map(|me| are_rivals(world, me, it)), world.colony(it).team.0));
        sides.dedup_by_key(|it| world.colony(*it).team);
        let team = |colony: ColonyId| names::team(scene, world, world.colony(colony).team);
        let lost = |&it: &ColonyId| {
            format!("{} lost {}", team(it), battle.lost_by(world, world.colony(it).team).0.iter().sum::<u32>())
        };
        let (winner, place) = (battle.winner(world).filter(|_| sides.len() > 1), whereabouts(scene, world, battle.at));
        let heading = [format!(" {place}"), String::new()].map(|place| match winner {
            _ if sides.len() == 1 => format!("A hunt{place}"),
            Some(winner) => capitalised(&format!("{} won the battle{place}", team(winner))),
            None => format!("The battle{place} was even"),
        });
        let losses = capitalised(&sides.iter().map(lost).collect::<Vec<_>>().join(", "));
        Self { heading, losses, winner, sides }
    }
}

pub fn of_mark(scene: &Scene, world: &World, mark: &Mark) -> String {
    let (name, team) = (scene.name(mark.colony), names::team(scene, world, world.colony(mark.colony).team));
    capitalised(&match mark.what {
        Happening::Launch { ants, order } => {
            let target = Target::of(world, order).unwrap_or(Target::Nest(mark.colony));
            format!("{name} sends {ants} to {}", names::target(scene, world, target))
        }
        Happening::Trait(chamber) => {
            let gift = names::trait_of(world, chamber).to_lowercase();
            format!("{} {} gain {gift}", names::whose(scene, mark.colony), words::plural(chamber).to_lowercase())
        }
        Happening::Kill(site) => format!("{name} kills a {}", names::food(world, site)),
        Happening::Lead => format!("{team} takes the lead"),
        Happening::Countdown => format!("The countdown begins for {team}"),
        Happening::QueenDied => format!("{} queen dies", names::whose(scene, mark.colony)),
    })
}
