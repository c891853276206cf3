//! What is worth an alert, and its words.

use antfront_client_core::story::colony_ids;
use antfront_sim::{Caste, ColonyId, Event, Order, PerCaste, SiteKind, SitePlan, TICKS_PER_SECOND, World};
use bevy::prelude::Vec2;

use crate::field::units::place;
use crate::hud::names;
use crate::hud::targets::{Target, are_rivals};
use crate::model::scene::Scene;

/// More workers than the seeds can keep busy.
const SEEDS_CROWD: u32 = 55;
/// A mix overshoots by up to a second's food, which is no cause for a warning.
const SPARE_WORKERS: u32 = 25;
/// A rival's digging is news until so many loads are out.
const FIRST_LOADS: u32 = 10;
/// What to say, where it is, and whether it is a danger to the player.
type News = (String, Option<Vec2>, bool);

pub(super) fn of_event(scene: &Scene, world: &World, event: &Event) -> Option<News> {
    let is_mine = |colony| scene.player() == Some(colony);
    let of_queen = |colony: ColonyId, what: &str| {
        (
            format!("{} queen {what}", names::whose(scene, colony)),
            Some(Target::Nest(colony).place(world)),
            is_mine(colony),
        )
    };
    let who = |colony| if is_mine(colony) { "you" } else { scene.name(colony) };
    let of_prey = |site, what: &str| (what.to_owned(), Some(Target::Site(site).place(world)), false);
    Some(match *event {
        Event::QueenBitten { colony, .. } if world.colony(colony).is_alive() => of_queen(colony, "is being bitten"),
        Event::Emergency { colony } => of_queen(colony, "hatched emergency soldiers"),
        Event::QueenDied { colony } => of_queen(colony, "is dead"),
        Event::ReserveSpent { colony } if is_mine(colony) => of_queen(colony, "has spent her reserve"),
        Event::LastBrood { colony } => {
            let (text, at, _) = of_queen(colony, "hatched her last brood");
            (text, at, false)
        }
        Event::CountdownStarted { team } => {
            let is_against_me = scene.player().is_some_and(|player| world.colony(player).team != team);
            (format!("The countdown has begun for {}", names::team(scene, world, team)), None, is_against_me)
        }
        Event::CountdownBroken { .. } if world.outcome().is_none() => {
            ("The countdown is broken".to_owned(), None, false)
        }
        Event::PreyAnnounced { site } => of_prey(site, "Prey is about to fall"),
        Event::PreyLanded { site } => of_prey(site, "Prey has landed"),
        Event::CreatureAnnounced { site } => of_prey(site, &format!("A {} is coming", names::food(world, site))),
        Event::CreatureKilled { site, by } => {
            of_prey(site, &format!("{} killed a {}: food to carry", who(by), names::food(world, site)))
        }
        Event::HerdTaken { site, by, from } if from.is_some_and(is_mine) => {
            let (text, at, _) = of_prey(site, &format!("{} took your herd", who(by)));
            (text, at, true)
        }
        Event::HerdTaken { site, by, .. } => {
            of_prey(site, &format!("{} took {}", who(by), names::target(scene, world, Target::Site(site))))
        }
        Event::ChamberEnlarged { colony, chamber } => {
            let (whose, gift) = (names::whose(scene, colony), names::trait_of(world, chamber).to_lowercase());
            (format!("{whose} {chamber}s have a trait: {gift}"), Some(Target::Nest(colony).place(world)), false)
        }
        Event::CaveIn { colony } => {
            let (_, at, is_urgent) = of_queen(colony, "");
            (format!("{} digging has caved in", names::whose(scene, colony)), at, is_urgent)
        }
        Event::WaveSent { wave } if world.tick() > TICKS_PER_SECOND => {
            let from = Target::Nest(world.setup().scripted_rival()?).place(world);
            (format!("Wave {} has set out", wave + 1), Some(from), true)
        }
        Event::Death { at, caste: Caste::Worker, colony, .. } if is_mine(colony) && world.colony(colony).is_alive() => {
            ("Your workers are being killed".to_owned(), Some(place(at)), true)
        }
        _ => return None,
    })
}

/// News of how things stand, which no one event tells.
pub(super) fn warnings(scene: &Scene, world: &World) -> impl Iterator<Item = News> {
    let player = scene.player().filter(|&colony| world.colony(colony).is_alive());
    [
        player.and_then(|colony| raid(world, colony)),
        player.and_then(|colony| idle_workers(world, colony)),
        player.and_then(|colony| reserve(world, colony)),
        player.and_then(|colony| too_many_workers(world, colony)),
        doubling(world),
    ]
    .into_iter()
    .flatten()
    .chain(player.into_iter().flat_map(move |player| rivals_digging(scene, world, player)))
}

/// Told as the work begins, which leaves time for a raid.
fn rivals_digging(scene: &Scene, world: &World, player: ColonyId) -> impl Iterator<Item = News> {
    let rivals = colony_ids(world).filter(move |&other| are_rivals(world, player, other));
    rivals.filter_map(|rival| {
        let chamber = world
            .digging(rival)
            .filter(|&chamber| world.colony(rival).dug[chamber] < FIRST_LOADS * world.size().ants())?;
        let text = format!("{} is digging for {}", scene.name(rival), names::trait_of(world, chamber).to_lowercase());
        Some((text, Some(Target::Site(world.dig_site(rival)?).place(world)), false))
    })
}

fn raid(world: &World, colony: ColonyId) -> Option<News> {
    let nest = Target::Nest(colony).place(world);
    (!world.colony(colony).tunnel.is_empty()).then(|| ("Raiders are in your tunnel".to_owned(), Some(nest), true))
}

/// A newcomer leaves the workers on the seeds, where all but the first few dozen find nothing.
fn idle_workers(world: &World, colony: ColonyId) -> Option<News> {
    let workers = &world.colony(colony).chambers[Caste::Worker];
    let Order::Gather { site, .. } = workers.order else { return None };
    let on_seeds =
        world.challenge().is_none() && matches!(world.map().sites[site.index()].kind, SiteKind::Seeds { .. });
    let is_aphids = |site: &&SitePlan| site.kind == SiteKind::Aphids;
    let home = Target::Nest(colony).place(world);
    let aphids = world.map().sites.iter().filter(is_aphids).map(|site| place(site.at));
    let nearest = aphids.min_by_key(|at| at.distance(home) as u32)?;
    let is_crowded =
        workers.ants() >= SEEDS_CROWD * world.size().ants() && world.sites()[site.index()].food < workers.ants() / 4;
    (on_seeds && is_crowded).then(|| ("Too few seeds: send your workers to aphids".to_owned(), Some(nearest), false))
}

fn reserve(world: &World, colony: ColonyId) -> Option<News> {
    world.is_drawing_on_reserve(colony).then(|| ("Your queen hatches from her reserve".to_owned(), None, false))
}

fn too_many_workers(world: &World, colony: ColonyId) -> Option<News> {
    let is_fed = world.colony(colony).feeds == Caste::Worker;
    let is_too_many = |worth: PerCaste<u32>| {
        worth[Caste::Worker] / world.rules().castes[Caste::Worker].food
            > world.workers_needed(colony) + SPARE_WORKERS * world.size().ants()
    };
    (is_fed && is_too_many(world.committed_food(colony)))
        .then(|| ("Enough workers: feed your fighters".to_owned(), None, false))
}

fn doubling(world: &World) -> Option<News> {
    let since = world.tick().checked_sub(world.rules().double_from_tick())?;
    (since < 3 * TICKS_PER_SECOND && !world.colonies().is_empty() && world.challenge().is_none())
        .then(|| ("Food now counts double".to_owned(), None, false))
}
