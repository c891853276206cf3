//! The TOML files that people edit.
#![no_main]

use antfront_sim::challenge::ChallengePlan;
use antfront_sim::scenario::Scenario;
use antfront_sim::text_file::TextFile;
use antfront_sim::{MapPlan, Rulebook, Rules, World};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(file) = TextFile::read("fuzz.toml", data) else { return };
    if let Ok(rules) = Rules::from_file(&file) {
        rules.validate().unwrap();
    }
    Rulebook::from_file(&file).ok();
    Scenario::from_file(&file).ok();
    MapPlan::from_file(&file).ok();
    // What has been accepted must start.
    if let Ok(plan) = ChallengePlan::from_file(&file) {
        World::new(plan.setup(plan.players, 1).unwrap()).unwrap();
    }
});
