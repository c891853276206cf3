//! The seeded fault simulation. `scripts/fault-sim` runs it on thousands of seeds.

use std::ops::Range;
use std::panic::catch_unwind;

use antfront_tests::network::{Faults, survive_faults};
use rayon::prelude::*;

type Count = fn(&Faults) -> usize;

const USUAL_SEEDS: Range<u64> = 0..36;

/// `ANTFRONT_FAULT_SEEDS=FIRST..END` chooses others.
fn seeds() -> Range<u64> {
    let Ok(text) = std::env::var("ANTFRONT_FAULT_SEEDS") else { return USUAL_SEEDS };
    let bounds = text.split_once("..").and_then(|(first, end)| Some(first.parse().ok()?..end.parse().ok()?));
    bounds.expect("ANTFRONT_FAULT_SEEDS must be FIRST..END")
}

#[test]
fn whole_matches_survive_random_faults() {
    let run = |seed| catch_unwind(|| survive_faults(seed)).map_err(|_| seed);
    let (survived, failed): (Vec<_>, Vec<_>) = seeds().into_par_iter().map(run).partition(Result::is_ok);
    let failed: Vec<_> = failed.into_iter().filter_map(Result::err).collect();
    assert!(failed.is_empty(), "seeds {failed:?} failed; run one again with `scripts/fault-sim 1 SEED`");

    let kinds: [(&str, Count); 12] = [
        ("partitions", |run| run.partitions as usize),
        ("freezes", |run| run.freezes as usize),
        ("client crashes", |run| run.client_crashes as usize),
        ("server kills", |run| run.server_kills as usize),
        ("torn writes", |run| run.torn_writes as usize),
        ("power cuts", |run| run.power_cuts as usize),
        ("repairs", |run| run.repairs),
        ("rejoins", |run| run.rejoins),
        ("takeovers", |run| run.takeovers),
        ("slow links", |run| run.slow_links),
        ("door commands", |run| run.door_commands),
        ("gather commands", |run| run.gather_commands),
    ];
    for (kind, count) in kinds {
        let total: usize = survived.iter().flatten().map(count).sum();
        println!("{total:>8} {kind}");
        assert!(total > 0 || survived.len() < USUAL_SEEDS.count(), "no {kind} were simulated");
    }
}

#[test]
fn a_seed_gives_the_same_run_again() {
    assert_eq!(survive_faults(1000), survive_faults(1000));
}
