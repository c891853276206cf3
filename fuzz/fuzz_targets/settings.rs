//! The window's settings: any file opens, and what is then saved reads as the same.
#![no_main]

// The settings need only these two parts of Bevy, and so are compiled here without the rest of the window.
extern crate self as bevy;
pub use bevy_ecs::prelude;
pub use bevy_input as input;

#[path = "../../client/gui/src/model/settings/mod.rs"]
pub mod settings;

use antfront_client_core::store::{MemoryStore, SETTINGS, Shelf, Store};
use settings::{SettingsFile, store_name, stored_name};

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let home = MemoryStore::default();
    home.write(Shelf::Settings, SETTINGS, data).unwrap();
    // As text, since a key of a newer version may hold a NaN.
    let open_and_save = || {
        let (file, settings, problem) = SettingsFile::open(&home);
        file.save(&home, &settings).unwrap();
        (home.read(Shelf::Settings, SETTINGS, u64::MAX).unwrap(), problem)
    };
    let (saved, _) = open_and_save();
    assert_eq!(open_and_save(), (saved, None));
    store_name(&home, "Ada");
    assert_eq!(stored_name(&home), "Ada");
});
