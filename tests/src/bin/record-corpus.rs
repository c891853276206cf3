//! Records this version's folder of `tests/corpus/`, once. CONTRIBUTING.md says when.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use antfront_format::replay::{EXTENSION, End, EndReason, Header, Note, Player, Writer};
use antfront_sim::bots::{self, Strategy};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, ColonyId, Command, MapKind, Point, Rules, Setup, SiteId, TeamId, TickInputs, World};
use antfront_tests::folders;
use antfront_tests::programs::{self, Running};
use serde_json::{Value, json};

/// A match between bots.
struct Plan {
    name: &'static str,
    map: MapKind,
    /// Each colony's bot and team.
    colonies: &'static [(&'static str, u8)],
    /// Changes the default rules.
    rules: fn(&mut Rules),
    /// The colonies leave their bots out, and show off every caste and order.
    parades: bool,
    first_tick: u32,
    /// Ends it a second before its time, from outside the world.
    stopped_by: Option<EndReason>,
}

const DUEL: Plan = Plan {
    name: "",
    map: MapKind::Meadow,
    colonies: &[("open", 1), ("pulser", 2)],
    rules: |rules| rules.time_limit_seconds = 5,
    parades: false,
    first_tick: 0,
    stopped_by: None,
};

const PLANS: [Plan; 9] = [
    Plan {
        name: "meadow-queen",
        colonies: &[("open", 1), ("turtle", 2)],
        rules: |rules| rules.raid.queen_health /= 10,
        ..DUEL
    },
    Plan {
        name: "passes-castes",
        map: MapKind::Passes,
        rules: |rules| (rules.time_limit_seconds, rules.colony.queen_food, rules.colony.max_ants) = (150, 40, 400),
        parades: true,
        ..DUEL
    },
    Plan {
        name: "pond-teams",
        map: MapKind::Pond,
        colonies: &[("adaptive", 1), ("raider", 1), ("rusher", 2), ("counter", 2)],
        rules: |rules| rules.time_limit_seconds = 200,
        ..DUEL
    },
    Plan {
        name: "own-rules",
        map: MapKind::Passes,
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
            let file = fs::File::open(folder().join("rules.toml")).expect("write this version's rules.toml first");
            *rules = Rules::from_file(&TextFile::read("rules.toml", file).unwrap()).unwrap();
        },
        ..DUEL
    },
    Plan { name: "late-join", first_tick: 1000, rules: |rules| rules.time_limit_seconds = 60, ..DUEL },
    Plan { name: "resigned", stopped_by: Some(EndReason::Resignation), ..DUEL },
    Plan { name: "host-left", stopped_by: Some(EndReason::Host), ..DUEL },
    Plan { name: "abandoned", stopped_by: Some(EndReason::Abandoned), ..DUEL },
    Plan { name: "fault", stopped_by: Some(EndReason::Fault), ..DUEL },
];

fn folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(env!("CARGO_PKG_VERSION"))
}

fn main() {
    let folder = folder();
    let replays = folder.join("replays");
    assert!(!replays.exists(), "{} is frozen. A new corpus needs a new version", folder.display());
    fs::create_dir_all(&replays).unwrap();

    let mut expected = BTreeMap::new();
    for plan in &PLANS {
        let (bytes, world) = record(plan);
        let path = format!("replays/{}.{EXTENSION}", plan.name);
        fs::write(folder.join(&path), bytes).unwrap();
        expected.insert(path, json!({ "ticks": world.tick(), "hash": world.hash().to_string() }));
    }
    expected.extend(save_a_match(&folder));
    fs::write(folder.join("hashes.json"), format!("{:#}\n", json!(expected))).unwrap();
    println!("Recorded {}", folder.display());
}

fn record(plan: &Plan) -> (Vec<u8>, World) {
    let mut rules = Rules::default();
    (plan.rules)(&mut rules);
    let teams = plan.colonies.iter().map(|&(_, team)| TeamId(team)).collect();
    let setup = Setup::generate(rules, plan.map, teams, 2026).unwrap();
    let players = plan.colonies.iter().map(|&(name, _)| Player { name: name.into(), bot: true }).collect();
    let header = Header::new(plan.name, 1_798_200_000, players, setup.clone());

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
    (writer.take(), world)
}

fn inputs(plan: &Plan, world: &World) -> TickInputs {
    if plan.parades {
        let of_colony = |colony| parade(colony, world).into_iter().map(move |command| (colony, command));
        return TickInputs { commands: [ColonyId(0), ColonyId(1)].into_iter().flat_map(of_colony).collect() };
    }
    let strategies: Vec<Strategy> = plan.colonies.iter().map(|(bot, _)| bot.parse().unwrap()).collect();
    bots::inputs(&strategies, world)
}

/// Feeds each chamber in turn, and sends the fighters to guard and to raid. At last the workers raid too.
fn parade(colony: ColonyId, world: &World) -> Vec<Command> {
    if !world.tick().is_multiple_of(240) {
        return Vec::new();
    }
    let turn = world.tick() as usize / 240;
    let site = SiteId((turn % world.sites().len()) as u8);
    let raid = |chamber| Command::Door { chamber, toward: Some(ColonyId(1 - colony.0)) };
    let order = |chamber| match (chamber, turn % 6) {
        _ if turn >= 12 => raid(chamber),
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

/// Kills a real server and its player in the middle of a match, and keeps the folders of both.
fn save_a_match(folder: &Path) -> Vec<(String, Value)> {
    let scratch = tempfile::tempdir().unwrap();
    let (data, home) = (scratch.path().join("saved"), scratch.path().join("home"));
    let flags = "--players 1 --bots rusher --speed 10 --time-limit 90 --seed 2026";
    let mut server = Running::spawn(programs::server(&data).args(flags.split(' ')));
    let listening = server.event("listening");
    let bot = |home: &Path, flags: &[&str]| {
        let address = listening["address"].as_str().unwrap();
        Running::spawn(
            programs::client(home)
                .args(["bot", address, "--json", "--match", "league", "--password", "sesame"])
                .args(flags),
        )
    };
    let mut player = bot(&home, &["--name", "Zoë"]);
    player.event("started");
    let mut pest = bot(&scratch.path().join("pest"), &["--name", "Pest", "--watch"]);
    pest.event("joined");
    assert_eq!(programs::run(programs::server(&data).args(["admin", "ban", "Pest"])).status, Some(0));
    player.event_where(|event| event["tick"].as_u64() >= Some(900));
    server.kill();
    player.kill();

    fs::remove_file(data.join("admin.json")).unwrap();
    fs::write(folder.join("invite.txt"), listening["invite"].as_str().unwrap()).unwrap();
    let keep = |part: &str| {
        folders::copy(&scratch.path().join(part), &folder.join(part));
        let replay = folder.join(part).join("replays").read_dir().unwrap().next().unwrap().unwrap();
        let verified = programs::verify(&replay.path());
        let path = format!("{part}/replays/{}", replay.file_name().display());
        (path, json!({ "ticks": verified["ticks"], "hash": verified["hash"] }))
    };
    ["saved", "home"].map(keep).into()
}
