//! The TOML files that people edit.
#![no_main]

use antfront_sim::Rules;
use antfront_sim::scenario::Scenario;
use antfront_sim::text_file::TextFile;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let Ok(file) = TextFile::read("fuzz.toml", data) else { return };
    if let Ok(rules) = Rules::from_file(&file) {
        rules.validate().unwrap();
    }
    Scenario::from_file(&file).ok();
});
