//! The same start gives the same bits, whatever runs it.

use antfront_sim::scenario::{self, Scenario};
use antfront_sim::text_file::TextFile;
use antfront_sim::{Caste, Kernels, Rules, Switch, TickInputs, World};
use proptest::prelude::*;

use super::properties::{Script, script};

fn after(mut world: World, kernels: Kernels, ticks: u32) -> World {
    world.use_kernels(kernels);
    (0..ticks).for_each(|_| world.step(&TickInputs::default()));
    world
}

fn assert_all_kernels_agree(world: &World, ticks: u32) {
    let plain = after(world.clone(), Kernels::PLAIN, ticks);
    for kernels in Kernels::all().filter(|kernels| kernels.name() != Kernels::PLAIN.name()) {
        assert_eq!(plain.first_difference(&after(world.clone(), kernels, ticks)), None, "{}", kernels.name());
    }
}

#[test]
fn plain_and_vector_code_agree_on_every_caste_and_at_the_rules_limits() {
    #[cfg(target_arch = "x86_64")]
    let has_vectors = is_x86_feature_detected!("avx2");
    #[cfg(not(target_arch = "x86_64"))]
    let has_vectors = cfg!(target_arch = "aarch64");
    // Without them, the simulation's own tests run the vector code on SSE2.
    assert_eq!(Kernels::best().name() != Kernels::PLAIN.name(), has_vectors);
    let melee = scenario::melee(1500, &Caste::ALL);
    let mut extreme: Rules = melee.rules().clone();
    extreme.swarm.knobs().iter_mut().for_each(|knob| knob.set(knob.max));
    extreme.castes[Caste::Major].knobs().iter_mut().for_each(|knob| knob.set(knob.max));
    for world in
        [melee.with_rules(extreme).unwrap(), melee, scenario::melee(700, &[Caste::Soldier]), scenario::siege(900)]
    {
        assert_all_kernels_agree(&world, 200);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let army = |team: i32| {
        format!(
            "{{team = {team}, caste = 'soldier', count = 5000, health = 8, start = 'disc', at = [{}, 0], toward = [0, 0]}}",
            130 * team - 195
        )
    };
    let slaughter = staged(&format!("size = [300, 200]\narmy = [{}, {}]", army(1), army(2)), Rules::default(), 1);
    for (world, ticks, has_deaths) in [(scenario::melee(20_000, &Caste::ALL), 30, false), (slaughter, 150, true)] {
        let with = |threads| {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
            pool.install(|| after(world.clone(), Kernels::best(), ticks))
        };
        let alone = with(1);
        assert_eq!([with(2).hash(), with(7).hash()], [alone.hash(); 2]);
        assert_eq!(alone.ants().len() < world.ants().len(), has_deaths);
    }
}

fn staged(text: &str, rules: Rules, seed: u64) -> World {
    let file = TextFile::from_text("staged", &format!("seconds = 60\n{text}"));
    Scenario::from_file(&file).unwrap().world(rules, seed).unwrap()
}

/// Armies that pour out of holes toward one spot, among stones. Without some of the swarm's rules, they heap up.
fn brawl() -> impl Strategy<Value = World> {
    let place = || (-28..28i32, -28..28i32).prop_map(|(x, y)| format!("[{x}, {y}]"));
    let army = (proptest::sample::select(&Caste::ALL[..]), 1..250u32, place(), -3..3i32);
    let stone = (prop_oneof![-14..-7i32, 7..14i32], 1..5i32);
    let parts = (proptest::collection::vec(army, 2..7), proptest::collection::vec(stone, 0..3));
    (parts, any::<[bool; 6]>(), any::<u64>()).prop_map(|((armies, stones), are_on, seed)| {
        let mut text = String::from("size = [60, 60]\n");
        for (index, (caste, count, at, goal)) in armies.into_iter().enumerate() {
            let team = 1 + index % 3;
            text += &format!("[[army]]\nteam = {team}\ncaste = '{caste}'\ncount = {count}\nstart = 'hole'\n");
            text += &format!("at = {at}\ntoward = [{goal}, 0]\n");
        }
        for (x, radius) in stones {
            text += &format!("[[stone]]\nat = [{x}, {}]\nradius = {radius}\n", x / 2);
        }
        let mut rules = Rules::default();
        Switch::ALL.into_iter().zip(are_on).for_each(|(switch, is_on)| rules.swarm.set(switch, is_on));
        staged(&text, rules, seed)
    })
}

#[test]
fn a_corrupted_world_stays_different_and_the_field_is_named() {
    let sound = after(Script::plain().world(), Kernels::best(), 100);
    for entropy in 0..48 {
        let mut corrupt = sound.clone();
        corrupt.corrupt(entropy * 1_000_003);
        assert!(sound.first_difference(&corrupt).unwrap().contains(" != "));
        assert_ne!(after(corrupt, Kernels::best(), 30).hash(), after(sound.clone(), Kernels::best(), 30).hash());
    }
}

proptest! {
    #![proptest_config(super::cases(8))]

    #[test]
    fn plain_and_vector_code_agree_in_any_brawl(world in brawl()) {
        assert_all_kernels_agree(&world, 600);
    }

    #[test]
    fn plain_and_vector_code_agree_in_any_match(script in script()) {
        let hash = |kernels| {
            let mut world = script.world();
            world.use_kernels(kernels);
            while world.outcome().is_none() {
                world.step(&script.inputs(world.tick()));
            }
            world.hash()
        };
        let hashes = Vec::from_iter(Kernels::all().map(hash));
        prop_assert!(hashes.iter().all(|hash| *hash == hashes[0]), "{hashes:?}");
    }

    #[test]
    fn restoring_a_snapshot_is_the_same_as_never_stopping(script in script(), every in 50..900u32) {
        let (mut straight, mut restored) = (script.world(), script.world());
        restored.use_kernels(Kernels::PLAIN);
        while straight.outcome().is_none() {
            let inputs = script.inputs(straight.tick());
            straight.step(&inputs);
            restored.step(&inputs);
            if straight.tick().is_multiple_of(every) {
                restored = World::restore(&restored.snapshot()).unwrap();
            }
        }
        prop_assert_eq!(straight.first_difference(&restored), None);
        prop_assert_eq!(straight.hash(), restored.hash());
    }
}
