//! The same start gives the same bits, whatever runs it.

use antfront_sim::{Caste, Kernels, Rules, TickInputs, World, scenario};
use proptest::prelude::*;

use super::properties::{Script, script};

fn after(mut world: World, kernels: Kernels, ticks: u32) -> World {
    world.use_kernels(kernels);
    (0..ticks).for_each(|_| world.step(&TickInputs::default()));
    world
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
        let (plain, vector) = (after(world.clone(), Kernels::PLAIN, 200), after(world, Kernels::best(), 200));
        assert_eq!(plain.first_difference(&vector), None);
    }
}

#[test]
fn the_number_of_threads_changes_nothing() {
    let hash = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| after(scenario::melee(20_000, &Caste::ALL), Kernels::best(), 30).hash())
    };
    assert_eq!([hash(2), hash(7)], [hash(1); 2]);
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
