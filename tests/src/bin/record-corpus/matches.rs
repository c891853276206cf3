//! The corpus's replays: between them, every map, size, trait, creature, note and ending.

use antfront::tools::input::chosen;
use antfront_format::replay::{End, EndReason, Header, Note, Player, Writer};
use antfront_sim::bots::{self, Strategy};
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::text_file::TextFile;
use antfront_sim::{
    Caste, ColonyId, Command, MapPlan, Percent, Point, Rules, Setup, SiteId, Size, TeamId, TickInputs, Trait, World,
};

/// A match between bots.
pub struct Plan {
    pub name: &'static str,
    /// A map's name, or a file of the corpus. One with `challenge` in its name is played as that.
    map: &'static str,
    /// Each colony's bot and team.
    colonies: &'static [(&'static str, u8)],
    /// Changes the default rules.
    rules: fn(&mut Rules),
    size: Size,
    handicaps: &'static [Percent],
    /// The colonies leave their bots out. They dig for each caste's first trait (0) or its second (1), and then show off
    /// every caste and order.
    parade: Option<usize>,
    first_tick: u32,
    /// Ends it a second before its time, from outside the world.
    stopped_by: Option<EndReason>,
}

const DUEL: Plan = Plan {
    name: "",
    map: "meadow",
    colonies: &[("open", 1), ("pulser", 2)],
    rules: |rules| rules.time_limit_seconds = 5,
    size: Size::Normal,
    handicaps: &[],
    parade: None,
    first_tick: 0,
    stopped_by: None,
};

const PARADE: Plan = Plan {
    rules: |rules| {
        (rules.time_limit_seconds, rules.colony.queen_food, rules.colony.max_ants) = (180, 40, 400);
        (rules.digging.chambers, rules.digging.loads, rules.digging.more_loads) = (5, 10, 0);
        rules.raid.queen_health *= 20;
    },
    ..DUEL
};

pub const PLANS: [Plan; 14] = [
    Plan {
        name: "meadow-queen",
        colonies: &[("rusher", 1), ("boomer", 2)],
        rules: |rules| rules.raid.queen_health /= 10,
        ..DUEL
    },
    Plan { name: "passes-traits", map: "passes", parade: Some(0), ..PARADE },
    Plan { name: "gully-traits", map: "gully", parade: Some(1), ..PARADE },
    Plan {
        name: "pond-teams",
        map: "pond",
        colonies: &[("adaptive", 1), ("raider", 1), ("rusher", 2), ("counter", 2)],
        rules: |rules| rules.time_limit_seconds = 200,
        ..DUEL
    },
    Plan {
        name: "pasture-countdown",
        map: "pasture",
        colonies: &[("boomer", 1), ("turtle", 2)],
        rules: |rules| (rules.countdown.lead, rules.countdown.seconds) = (1500, 30),
        handicaps: &[Percent(200), Percent(50)],
        ..DUEL
    },
    Plan {
        name: "thicket-large",
        map: "thicket",
        size: Size::Large,
        rules: |rules| rules.time_limit_seconds = 110,
        ..DUEL
    },
    Plan { name: "dunes-vast", map: "dunes", size: Size::Vast, rules: |rules| rules.time_limit_seconds = 40, ..DUEL },
    Plan {
        name: "own-rules",
        map: "map.toml",
        colonies: &[
            ("open", 1),
            ("turtle", 2),
            ("rusher", 3),
            ("boomer", 4),
            ("open", 5),
            ("raider", 6),
            ("counter", 2),
            ("adaptive-hard", 7),
        ],
        rules: |rules| {
            let file = std::fs::File::open("rules.toml").expect("write this version's rules.toml first");
            *rules = Rules::from_file(&TextFile::read("rules.toml", file).unwrap()).unwrap();
        },
        ..DUEL
    },
    Plan { name: "own-challenge", map: "challenge.toml", colonies: &[("turtle", 1), ("turtle", 1)], ..DUEL },
    Plan { name: "late-join", first_tick: 1000, rules: |rules| rules.time_limit_seconds = 60, ..DUEL },
    Plan { name: "resigned", stopped_by: Some(EndReason::Resignation), ..DUEL },
    Plan { name: "host-left", stopped_by: Some(EndReason::Host), ..DUEL },
    Plan { name: "abandoned", stopped_by: Some(EndReason::Abandoned), ..DUEL },
    Plan { name: "fault", stopped_by: Some(EndReason::Fault), ..DUEL },
];

const SEED: u64 = 2026;
/// Each order of a parade lasts this long.
const TURN_TICKS: u32 = 240;
const DIGGING_TURNS: usize = 8;

fn setup(plan: &Plan) -> Setup {
    if plan.map.contains("challenge") {
        return chosen(plan.map, ChallengePlan::from_file).unwrap().setup(plan.colonies.len(), SEED).unwrap();
    }
    let mut rules = Rules::default();
    (plan.rules)(&mut rules);
    let teams = plan.colonies.iter().map(|&(_, team)| TeamId(team)).collect();
    let setup = Setup::generate(rules, chosen(plan.map, MapPlan::from_file).unwrap(), teams, SEED);
    let mut setup = setup.and_then(|setup| setup.at_size(plan.size)?.with_handicaps(plan.handicaps)).unwrap();
    if let Some(which) = plan.parade {
        setup.offer = Trait::all().skip(which).step_by(2).fold(setup.offer, |offer, wanted| offer.with(wanted));
    }
    setup
}

/// The files that a plan names are in the working folder.
pub fn record(plan: &Plan) -> Vec<u8> {
    let setup = setup(plan);
    let names = plan.colonies.iter().map(|&(name, _)| name).chain(["Wild ants"]).take(setup.teams.len());
    let players = names.map(|name| Player { name: name.into(), bot: true }).collect();
    let header = Header::new(plan.name, 1_798_700_000, players, setup.clone());

    let mut world = World::new(setup).unwrap();
    while world.tick() < plan.first_tick {
        world.step(&inputs(plan, &world));
    }
    let mut writer = Writer::new(&header, &world);
    let last_tick = world.last_tick() - u32::from(plan.stopped_by.is_some()) * antfront_sim::TICKS_PER_SECOND;
    while world.outcome().is_none() && world.tick() < last_tick {
        let inputs = inputs(plan, &world);
        world.step(&inputs);
        writer.record(&inputs, &world);
        if world.tick() == 45 && plan.stopped_by == Some(EndReason::Resignation) {
            every_note().into_iter().for_each(|note| writer.note(note));
        }
    }
    let winner = (plan.stopped_by == Some(EndReason::Resignation)).then_some(TeamId(1));
    let stopped = plan.stopped_by.map(|by| End { tick: world.tick(), hash: world.hash(), winner, by });
    writer.end(stopped.or(End::of(&world)).unwrap());
    writer.take()
}

fn inputs(plan: &Plan, world: &World) -> TickInputs {
    if plan.parade.is_some() {
        let of_colony = |colony| parade(colony, world).into_iter().map(move |command| (colony, command));
        return TickInputs { commands: [ColonyId(0), ColonyId(1)].into_iter().flat_map(of_colony).collect() };
    }
    let strategies: Vec<Strategy> = plan.colonies.iter().map(|(bot, _)| bot.parse().unwrap()).collect();
    bots::inputs(&strategies, world)
}

/// Digs, feeds each chamber in turn, and sends the fighters to guard and to raid. At last the workers raid too.
fn parade(colony: ColonyId, world: &World) -> Vec<Command> {
    let undug = Caste::ALL.into_iter().find(|&chamber| !world.colony(colony).has_enlarged(chamber));
    if let Some(feeds) = undug.filter(|_| world.tick().is_multiple_of(30)) {
        let heap = SiteId((world.sites().len() - 2 + colony.index()) as u8);
        return vec![Command::Gather { chamber: Caste::Worker, site: heap, feeds }];
    }
    if !world.tick().is_multiple_of(TURN_TICKS) {
        return Vec::new();
    }
    let turn = ((world.tick() / TURN_TICKS) as usize).saturating_sub(DIGGING_TURNS);
    let site = SiteId((turn % (world.sites().len() - 2)) as u8);
    let raid = |chamber| Command::Door { chamber, toward: Some(ColonyId(1 - colony.0)) };
    let order = |chamber| match (chamber, turn % 6) {
        _ if turn >= 11 => raid(chamber),
        (Caste::Worker, _) | (_, 4) => Command::Gather { chamber, site, feeds: Caste::ALL[turn % Caste::ALL.len()] },
        (_, 5) => raid(chamber),
        _ => Command::Door { chamber, toward: None },
    };
    Caste::ALL.map(order).into()
}

fn every_note() -> Vec<Note> {
    let (colony, name) = (ColonyId(1), || "Zoë 🐜".to_owned());
    vec![
        Note::Joined { colony: Some(colony), name: name() },
        Note::Joined { colony: None, name: name() },
        Note::Dropped { colony },
        Note::TakenOver { colony },
        Note::Rejoined { colony },
        Note::Left { colony },
        Note::Kicked { colony },
        Note::Repaired { colony },
        Note::Paused { colony: Some(colony) },
        Note::Unpaused,
        Note::Restarted,
        Note::Chat { name: name(), team: Some(TeamId(2)), text: "Μυρμήγκια!".into() },
        Note::Chat { name: "The host".into(), team: None, text: "Back in five minutes".into() },
        Note::Ping { colony, at: Point::default() },
        Note::Resigned { colony },
    ]
}
