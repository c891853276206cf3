//! For duels, at a person's pace: it decides once in 3 s. It fights much as `pulser` does, but spreads its workers
//! over all the safe food, where the bots of revision 1 work one site at a time. It never reads the rival's castes.

use antfront_sim::{Ant, Caste, ColonyId, Command, Order, Point, SiteId, TICKS_PER_SECOND, World};

pub const APHIDS: [SiteId; 2] = [SiteId(2), SiteId(3)];

pub fn decide(world: &World, me: ColonyId) -> Vec<Command> {
    if !world.tick().is_multiple_of(3 * TICKS_PER_SECOND) {
        return Vec::new();
    }
    let (chambers, rival) = (&world.colony(me).chambers, ColonyId(1 - me.0));
    let inside = |caste: Caste| chambers[caste].ants() - chambers[caste].out;
    let (force, raiders) = (4 * inside(Caste::Soldier) + 6 * inside(Caste::Spitter), 5 * raiders(world, me, 60.0));
    let toward = if force >= 600 + world.tick() / TICKS_PER_SECOND {
        Some(rival)
    } else if raiders >= 240 && force >= 240 && 5 * force >= 4 * raiders {
        Some(if 4 * force >= 3 * army(world, rival) { rival } else { me })
    } else {
        None
    };
    let is_leaving = |&caste: &Caste| chambers[caste].order != Order::Shut && inside(caste) > 10;
    let doors = [Caste::Soldier, Caste::Spitter].into_iter().filter(|caste| !is_leaving(caste));
    doors.map(|chamber| Command::Door { chamber, toward }).chain([gather(world, me)]).collect()
}

/// To the safe site with the most food that nobody is on the way to, feeding the castes in a fixed rota.
pub fn gather(world: &World, me: ColonyId) -> Command {
    let at = |site: SiteId| world.map().sites[site.index()].at;
    let is_safe = |&site: &SiteId| {
        fighters(world, me).filter(|ant| distance(ant.goal, at(site)).min(distance(ant.at, at(site))) < 25.0).count()
            <= 10
    };
    let bound_for = |site: SiteId| world.ants().iter().filter(|ant| ant.goal == at(site)).count() as i32;
    let food = |site: SiteId| world.sites()[site.index()].food as i32;
    let is_rich = |&site: &SiteId| {
        let falling = world.sites()[site.index()].lands_at.map_or(0, |_| 900 / (world.sites().len() as i32 - 4));
        food(site) + falling > 8 * bound_for(site) && raiders(world, me, 400.0) < 20
    };
    let prey = (4..world.sites().len() as u8).map(SiteId).filter(is_rich).find(is_safe);
    let aphids = || APHIDS.into_iter().filter(is_safe).max_by_key(|&site| food(site) - 4 * bound_for(site));

    let (seconds, workers) = (world.tick() / TICKS_PER_SECOND, world.figures(me).ants[Caste::Worker]);
    let feeds = match seconds / 3 % 4 {
        _ if seconds < 21 => Caste::Worker,
        0 if workers < 220 => Caste::Worker,
        2 if seconds > 45 => Caste::Spitter,
        _ => Caste::Soldier,
    };
    Command::Gather { chamber: Caste::Worker, site: prey.or_else(aphids).unwrap_or(SiteId(me.0)), feeds }
}

/// In food: a minute's upkeep is 15% of it.
pub fn army(world: &World, colony: ColonyId) -> u32 {
    world.figures(colony).upkeep * 100 / 15
}

fn fighters(world: &World, me: ColonyId) -> impl Iterator<Item = &Ant> {
    world.ants().iter().filter(move |ant| ant.colony != me && ant.caste != Caste::Worker)
}

fn raiders(world: &World, me: ColonyId, within: f32) -> u32 {
    let nest = world.map().nests[me.index()];
    fighters(world, me).filter(|ant| ant.goal == nest && distance(ant.at, nest) < within).count() as u32
}

fn distance(a: Point, b: Point) -> f32 {
    let ([ax, ay], [bx, by]) = (a.to_f32(), b.to_f32());
    (ax - bx).hypot(ay - by)
}
