//! A program written against 0.1.0. It uses all that this release offered in Rust, and must always compile and run.

use std::error::Error;
use std::path::Path;

use antfront::{PlayError, Seat};
use antfront_shared::replay::{Cursor, Fault, OpenError, Replay};
use antfront_shared::{
    Ant, Caste, Chamber, Colony, ColonyId, Command, Figures, Map, Order, Outcome, PerCaste, Point, Refusal, Site,
    SiteId, SitePlan, StateHash, TICKS_PER_SECOND, TeamId, TickInputs, World,
};

/// Sends the workers to the fullest site, and the fighters at the next nest.
pub fn play(invite: &str, password: &str, home: &Path) -> Result<Option<TeamId>, PlayError> {
    Seat::new(invite, "Mine").password(password).home(home).play(|world: &World, me: ColonyId| {
        let fullest = (0..).map(SiteId).zip(world.sites()).max_by_key(|(_, site)| site.food);
        let rival = ColonyId((me.0 + 1) % world.colonies().len() as u8);
        let order = |chamber: Caste| match (chamber, fullest) {
            (Caste::Worker, Some((site, _))) => Command::Gather { chamber, site, feeds: Caste::Soldier },
            (Caste::Worker | Caste::Soldier | Caste::TrapJaw | Caste::Spitter | Caste::Major, _) => {
                Command::Door { chamber, toward: Some(rival) }
            }
        };
        Caste::ALL.map(order).into()
    })
}

/// Plays a complete replay in each of the ways offered, and gives the winner and the last hash.
pub fn study(file: &[u8]) -> Result<(Option<TeamId>, StateHash), Box<dyn Error + Send + Sync>> {
    let replay: Replay = Replay::read(file).map_err(explain)?;
    let last: World = replay.verify().map_err(|fault: Fault| format!("{fault} ({})", fault.tick))?;
    assert!(replay.is_complete() && replay.names().count() == last.colonies().len());

    let mut world: World = replay.world_at(replay.first_tick() + TICKS_PER_SECOND)?;
    let mut cursor: Cursor = replay.cursor()?;
    cursor.seek(world.tick())?;
    while cursor.step()? {
        let inputs = TickInputs { commands: replay.inputs(world.tick() + 1).commands };
        world.step(&inputs);
    }
    let mut ticks = 0;
    replay.play(|_: &World| ticks += 1)?;
    assert_eq!(ticks, replay.last_tick() - replay.first_tick() + 1);
    assert_eq!((world.hash(), cursor.clone().world().clone().hash()), (last.hash(), last.hash()));
    read_everything(&last);
    Ok((replay.winner(), last.hash()))
}

fn explain(error: OpenError) -> String {
    match error {
        OpenError::Unreadable(cause) => format!("{:?}", cause.kind()),
        OpenError::NewerFormat(format) => u16::to_string(&format),
        OpenError::NewerRules(revision) => u32::to_string(&revision),
        OpenError::Empty | OpenError::NotAReplay | OpenError::CutHeader | OpenError::DamagedHeader => "unsound".into(),
        other => other.to_string(),
    }
}

fn read_everything(world: &World) {
    let Map { half_size, nests, sites, .. } = world.map();
    let [east, north]: [f32; 2] = half_size.to_f32();
    let is_inside = |point: &Point| point.to_f32()[0].abs() <= east && point.to_f32()[1].abs() <= north;
    assert!(nests.iter().all(is_inside) && sites.iter().all(|SitePlan { at, .. }| is_inside(at)));
    for &Site { lands_at, .. } in world.sites() {
        assert!(lands_at.is_none_or(|tick: u32| tick > world.tick()));
    }
    for &Ant { id, colony, caste, at, health, goal, load, .. } in world.ants() {
        let _: (u32, u8) = (id, load);
        assert!(is_inside(&at) && is_inside(&goal) && health > 0u16 && world.colony(colony).chambers[caste].out > 0);
    }
    for (id, colony) in (0..).map(ColonyId).zip(world.colonies()) {
        let Colony { team: TeamId(1..), queen_health, harvest, chambers, feeds, .. } = colony else { panic!() };
        let figures: Figures = world.figures(id);
        let ants: PerCaste<u32> = figures.ants;
        let _: [u32; 5] = [figures.out, figures.eggs, figures.income, figures.upkeep, figures.kills];
        assert_eq!((figures.queen_health, figures.harvest), (*queen_health, *harvest));
        assert_eq!(figures.hatched - figures.lost, ants.iter().map(|(_, count)| count).sum::<u32>());
        assert_eq!((colony.is_alive(), usize::from(id.number())), (*queen_health > 0, id.index() + 1));
        assert_eq!(feeds.name().parse::<Caste>().ok(), Some(*feeds));
        for (caste, chamber @ Chamber { order, .. }) in chambers.iter() {
            assert_eq!(chamber.ants(), ants[caste]);
            let command = match *order {
                Order::Shut => Command::Door { chamber: caste, toward: None },
                Order::Fight { toward } => Command::Door { chamber: caste, toward: Some(toward) },
                Order::Gather { site, feeds } if site.index() < sites.len() => {
                    Command::Gather { chamber: caste, site, feeds }
                }
                Order::Gather { .. } => panic!(),
            };
            match world.check(id, command) {
                Ok(()) | Err(Refusal::QueenDead) => assert_eq!(world.outcome(), None),
                Err(Refusal::NoSuchColony | Refusal::NoSuchNest | Refusal::NoSuchSite | Refusal::EnemySeeds) => panic!("{command}"),
                Err(refusal) => assert_eq!(refusal, Refusal::MatchOver),
            }
        }
    }
    if let Some(Outcome { winner: Some(team), .. }) = world.outcome() {
        assert!(world.colonies().iter().any(|colony| colony.team == team), "{team}");
    }
}
