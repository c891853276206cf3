//! Tests of whole worlds that need to see inside one.

use serde_json::Value;

use crate::record::InLayout;
use crate::scenario::{self, EXAMPLES, Scenario};
use crate::state::State;
use crate::text_file::TextFile;
use crate::{
    Ant, Caste, ColonyId, Command, Errand, Kernels, MapKind, Point, Rules, Setup, SetupError, SnapshotError, TeamId,
    TickInputs, World, codec, sim,
};

/// A match with raiders in a tunnel, a fight above ground and eggs on the way.
fn busy_match() -> World {
    let mut rules = Rules::default();
    (rules.colony.workers, rules.colony.soldiers) = (6, 30);
    let mut world = World::new(Setup::generate(rules, MapKind::Pond, vec![TeamId(1), TeamId(2)], 1).unwrap()).unwrap();
    while world.colonies()[1].tunnel.is_empty() || world.fights().is_empty() {
        let toward = Some(ColonyId(1));
        let doors = [(0, Caste::Soldier), (1, Caste::Worker)];
        let commands = doors.map(|(colony, chamber)| (ColonyId(colony), Command::Door { chamber, toward }));
        world.step(&TickInputs { commands: commands.into() });
        assert_eq!(world.outcome(), None);
    }
    world
}

/// The path of every number, flag and name, taking the first item of each list and both halves of a pair.
fn leaves(path: String, value: &Value, found: &mut Vec<String>) {
    match value {
        Value::Object(fields) => fields.iter().for_each(|(key, field)| leaves(format!("{path}/{key}"), field, found)),
        Value::Array(items) => {
            let count = if items.len() <= 5 { items.len() } else { 1 };
            (0..count).for_each(|index| leaves(format!("{path}/{index}"), &items[index], found));
        }
        _ => found.push(path),
    }
}

fn changed(tree: &Value, path: &str, values: impl IntoIterator<Item = Value>) -> impl Iterator<Item = State> {
    values.into_iter().filter(move |value| tree.pointer(path) != Some(value)).filter_map(move |value| {
        let mut tree = tree.clone();
        *tree.pointer_mut(path)? = value;
        serde_json::from_value(tree).ok()
    })
}

#[test]
fn the_hash_notices_a_change_to_any_field() {
    let others = serde_json::json!([
        0, 1, true, false, "Worker", "Major", "March", "Bite", "Shut", "Return", "Flee", "Waiting", "Leaving", "Beetle", "Spider",
        { "Fight": { "toward": 0 } }, { "x": { "bits": 1 }, "y": { "bits": 1 } }, { "winner": 1, "by": "Queen" }, { "last_tick": 1, "armies": [] },
        { "team": 1, "ends_at": 1 }
    ]);
    for world in [busy_match(), scenario::melee(4, &[Caste::Soldier])] {
        let (tree, mut paths) = (serde_json::to_value(&world.state).unwrap(), Vec::new());
        // The tree is the whole state, so no field can hide from this test.
        assert_eq!(serde_json::from_value::<State>(tree.clone()).unwrap(), world.state);
        leaves(String::new(), &tree, &mut paths);
        assert!(paths.len() > 100);
        for path in paths {
            let state = changed(&tree, &path, others.as_array().unwrap().clone()).next().expect(&path);
            let other = World { state, ..world.clone() };
            assert_ne!(other.hash(), world.hash(), "{path}");
            let field = path.split('/').nth(1).unwrap();
            assert!(world.first_difference(&other).unwrap().starts_with(field), "{path}");
        }
    }
}

#[test]
fn a_snapshot_with_any_number_at_an_extreme_is_refused_or_runs() {
    let extremes = [0, 1, 127, 255, 65535, -1, i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MAX];
    let column = Scenario::from_file(&TextFile::from_text("", EXAMPLES[1].1)).unwrap();
    let mut battle = column.world(Rules::default(), 1).unwrap();
    (0..3).for_each(|_| battle.step(&TickInputs::default()));
    for world in [busy_match(), battle] {
        let (tree, mut paths) = (serde_json::to_value(&world.state).unwrap(), Vec::new());
        leaves(String::new(), &tree, &mut paths);
        let forged = paths.iter().flat_map(|path| changed(&tree, path, extremes.map(Value::from)));
        let (mut refused, mut ran) = (0, 0);
        for state in forged {
            if sim::validate(&world.consts, &state).is_err() {
                refused += 1;
                continue;
            }
            let mut forged = World { state, ..world.clone() };
            (0..31).for_each(|_| forged.step(&TickInputs::default()));
            forged.figures(ColonyId(0));
            ran += 1;
        }
        assert!(refused > 50 && ran > 50, "{refused} refused, {ran} ran");
    }
}

#[test]
fn a_snapshot_under_an_unknown_revision_is_refused() {
    let world = busy_match();
    for revision in [0, crate::RULES_REVISION + 1] {
        let records = codec::encode(&(
            InLayout::<2, _>(&Setup { revision, ..world.setup().clone() }),
            InLayout::<2, _>(&world.state),
        ));
        let no_ants = [(); crate::record::row::WORDS].map(|()| codec::deflate(&[]));
        let snapshot = [vec![2], codec::encode(&(codec::deflate(&records), no_ants))].concat();
        assert_eq!(World::restore(&snapshot).err(), Some(SnapshotError::Setup(SetupError::Revision(revision))));
    }
}

#[test]
fn a_world_copied_over_any_other_goes_on_as_its_source_does() {
    let worlds = || [busy_match(), scenario::melee(40, &Caste::ALL), scenario::siege(300)];
    for mut source in worlds() {
        for mut copy in worlds() {
            copy.step(&TickInputs::default());
            copy.clone_from(&source);
            for _ in 0..40 {
                assert_eq!((&copy.state, copy.events()), (&source.state, source.events()));
                copy.step(&TickInputs::default());
                source.step(&TickInputs::default());
            }
        }
    }
}

/// Each colony's ants are all on one spot: on its nest, or with everyone else's.
fn heaped(colonies: u8, ants: u32, errand: Errand, is_one_heap: bool) -> World {
    let mut rules = Rules::default();
    (rules.colony.workers, rules.colony.soldiers, rules.colony.max_ants) = (0, 0, 8000);
    let teams = (1..=colonies).map(TeamId).collect();
    let mut world = World::new(Setup::generate(rules, MapKind::Meadow, teams, 1).unwrap()).unwrap();
    for colony in (0..colonies).map(ColonyId) {
        let at = if is_one_heap { Point::ORIGIN } else { world.map().nests[colony.index()] };
        world.state.ants.extend((0..ants).map(|id| Ant { errand, ..Ant::new(id, colony, Caste::Worker, at, 1) }));
        world.state.colonies[colony.index()].chambers[Caste::Worker].out = ants;
    }
    world
}

#[test]
fn a_snapshot_is_refused_only_for_more_work_than_any_match_can_make() {
    let restores = |world: World| World::restore(&world.snapshot()).map(|_| ()).map_err(|error| error.to_string());
    assert_eq!(restores(heaped(8, 8000, Errand::Carry, false)), Ok(()));
    for forged in [heaped(8, 8000, Errand::Carry, true), heaped(2, 500, Errand::Raid(ColonyId(0)), true)] {
        assert!(restores(forged).unwrap_err().contains("would take too long"));
    }
}

#[test]
fn plain_and_vector_code_agree_whatever_this_cpu_has() {
    for world in [scenario::melee(600, &Caste::ALL), heaped(2, 200, Errand::Return, true)] {
        let after = |kernels| {
            let mut world = world.clone();
            world.use_kernels(kernels);
            (0..60).for_each(|_| world.step(&TickInputs::default()));
            world
        };
        let plain = after(Kernels::PLAIN);
        Kernels::all().for_each(|kernels| assert_eq!(plain.first_difference(&after(kernels)), None, "{kernels:?}"));
    }
}

#[test]
fn plain_and_vector_code_agree_in_heaps_of_every_size() {
    // Each side of what one vector holds, and of what the vector code leaves to the plain.
    for (ants, errand) in (1..=30).zip([Errand::Return, Errand::Carry, Errand::Raid(ColonyId(0))].into_iter().cycle()) {
        let hash = |kernels| {
            let mut world = heaped(2, ants, errand, true);
            world.use_kernels(kernels);
            (0..20).for_each(|_| world.step(&TickInputs::default()));
            world.hash()
        };
        let plain = hash(Kernels::PLAIN);
        Kernels::all().for_each(|kernels| assert_eq!(hash(kernels), plain, "{ants} ants, {}", kernels.name()));
    }
}
