//! The swarm and the game.

mod balance;
mod battle;
mod challenges;
mod creatures;
mod determinism;
mod digging;
mod endgame;
mod game;
mod gatherers;
mod herds;
mod map_files;
mod maps;
mod motion;
mod offline;
mod properties;
mod restoring;
mod rulings;
mod swarm;
mod tools;
mod traffic;
mod waves;

/// Seeded, so that every run tries the same cases.
fn cases(count: u32) -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: count,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..Default::default()
    }
}
