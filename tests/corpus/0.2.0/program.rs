//! A program written against 0.2.0. It uses all that this release added in Rust, and must always compile and run.

use std::collections::BTreeSet;
use std::error::Error;

use antfront_shared::replay::{Fault, FaultKind, Replay};
use antfront_shared::{
    Ant, BuiltinBot, Caste, Chamber, Colony, ColonyId, Command, Countdown, Creature, CreatureKind, Errand, Order,
    PerCaste, Point, Refusal, Site, SiteId, SiteKind, SitePlan, StartError, TeamId, TickInputs, Trait, UnknownName,
    World,
};

/// Plays two built-in bots against each other for so many ticks, reading everything on the way.
pub fn spar(map: &str, bots: [&str; 2], ticks: u32) -> Result<World, Box<dyn Error + Send + Sync>> {
    let mut world = World::start(map, &[TeamId(1), TeamId(2)], 7).map_err(|error: StartError| error.clone())?;
    let named = |name| BuiltinBot::named(name).map_err(|error: UnknownName| error.to_string());
    let bots: [BuiltinBot; 2] = [named(bots[0])?, named(bots[1])?];
    assert!(bots.iter().all(|bot| BuiltinBot::all().any(|other| other == *bot && other.name() == bot.name())));
    let mut copy = world.clone();
    while world.outcome().is_none() && world.tick() < ticks {
        let mut inputs = TickInputs::default();
        for (colony, bot) in (0..).map(ColonyId).zip(bots) {
            let commands: Vec<Command> = bot.commands(&world, colony);
            inputs.commands.extend(commands.into_iter().map(|command| (colony, command)));
        }
        world.step(&inputs);
        if world.tick() % 300 == 0 {
            copy.clone_from(&world);
            read_everything(&copy);
        }
    }
    Ok(world)
}

/// The names of the traits that were dug for in a replay, and of the creatures that were seen alive.
pub fn sights(file: &[u8]) -> Result<BTreeSet<&'static str>, Box<dyn Error + Send + Sync>> {
    let mut seen = BTreeSet::new();
    let look = |world: &World| {
        if world.tick() % 150 == 0 {
            read_everything(world);
            seen.extend(world.creatures().iter().filter(|it| it.is_alive()).map(|it| it.kind.name()));
            seen.extend((0..8).flat_map(|colony| world.traits(ColonyId(colony))).map(Trait::name));
        }
    };
    Replay::read(file)?.play(look).map_err(explain)?;
    Ok(seen)
}

fn explain(fault: Fault) -> &'static str {
    match fault.kind {
        FaultKind::Damaged | FaultKind::OverLimit => "unsound",
        FaultKind::WrongHash | FaultKind::WrongSnapshot | FaultKind::WrongResult => "untrue",
        _ => "something newer",
    }
}

fn read_everything(world: &World) {
    let prices: PerCaste<u32> = PerCaste::from_fn(|caste| world.price(caste));
    assert!(Caste::FIGHTERS.iter().all(|caste| prices.0[caste.index()] > 0) && world.wave_price() > 0u32);
    if let Some(Countdown { team: TeamId(team), ends_at, .. }) = world.countdown() {
        assert!(team > 0 && ends_at >= world.tick());
    }
    read_ground(world);
    world.ants().iter().for_each(|ant| read_ant(world, ant));
    for (id, colony) in (0..).map(ColonyId).zip(world.colonies()) {
        read_colony(world, id, colony);
    }
}

fn read_ground(world: &World) {
    for (id, SitePlan { kind, .. }) in (0..).map(SiteId).zip(&world.map().sites) {
        let Site { holder, .. } = world.sites()[id.index()];
        let _: (bool, Option<ColonyId>) = (world.site_yields(id), holder);
        assert_eq!(usize::from(id.number()), id.index() + 1);
        match *kind {
            SiteKind::Seeds { of } | SiteKind::Dig { of } => assert!(of.index() < world.colonies().len()),
            SiteKind::Aphids | SiteKind::Prey | SiteKind::Herd => {}
            _ => {}
        }
    }
    for &Creature { site, kind, at, health, arrives_at, .. } in world.creatures() {
        let _: (Point, u32, u32) = (at, health, arrives_at);
        assert!(matches!(kind, CreatureKind::Beetle | CreatureKind::Spider));
        assert_eq!(world.map().sites[site.index()].kind, SiteKind::Prey);
    }
}

fn read_ant(world: &World, &Ant { errand, feeds, rested, in_wave, has_trait, colony, caste, .. }: &Ant) {
    let _: (Caste, bool, bool) = (feeds, rested, in_wave);
    assert!(!has_trait || world.colony(colony).has_enlarged(caste));
    match errand {
        Errand::Raid(nest) | Errand::GuardNest(nest) => assert!(nest.index() < world.colonies().len()),
        Errand::GuardSite(site) | Errand::Gather(site) => assert!(site.index() < world.sites().len()),
        Errand::Stand | Errand::Rally | Errand::Return | Errand::Carry | Errand::Flee => {}
        _ => {}
    }
}

fn read_colony(world: &World, id: ColonyId, colony: &Colony) {
    let _: (u32, bool, u32) = (colony.reserve, colony.had_last_brood, colony.creatures_killed);
    let dug: Vec<Caste> = colony.enlarged().collect();
    assert_eq!(Vec::from_iter(world.traits(id).into_iter().map(Trait::caste)), dug);
    let mut raiders: PerCaste<u32> = world.raiders_in(id);
    raiders.iter_mut().for_each(|(caste, count)| *count *= world.price(caste));
    for (caste, chamber @ Chamber { food, .. }) in colony.chambers.iter() {
        let _: (u32, u32, u32) = (*food, chamber.egg_count(), world.loads_to_dig(id, caste));
        assert!(world.rested(id, caste) <= chamber.ants());
        assert!(world.offered_trait(caste).is_none_or(|offered| Trait::all().any(|it| it == offered) && owner(offered) == caste));
        let order: Order = chamber.leaving_order();
        let command: Command = order.command(caste);
        assert_eq!((command.chamber(), command.order()), (caste, order));
        match world.check(id, command) {
            Err(Refusal::NotYourDig) => panic!("{command}"),
            Err(Refusal::NothingToDig | Refusal::NothingToCarry | Refusal::Sealed | Refusal::Scripted) => {}
            _ => {}
        }
    }
}

fn owner(gift: Trait) -> Caste {
    match gift {
        Trait::Honeypot | Trait::Trail => Caste::Worker,
        Trait::Sting | Trait::Carapace => Caste::Soldier,
        Trait::Spring | Trait::Snap => Caste::TrapJaw,
        Trait::Spray | Trait::LongShot => Caste::Spitter,
        Trait::DoorHead | Trait::Crusher => Caste::Major,
        newer => newer.caste(),
    }
}
