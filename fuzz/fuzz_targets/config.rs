//! A server's configuration, and its key.
#![no_main]

use std::fs;
use std::sync::LazyLock;

use antfront_server::config::{Config, Flags};
use antfront_server::storage::DataDir;
use tempfile::TempDir;

static FOLDER: LazyLock<TempDir> = LazyLock::new(|| tempfile::tempdir().unwrap());
static DATA: LazyLock<DataDir> = LazyLock::new(|| DataDir::open(FOLDER.path()).unwrap());

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    let path = FOLDER.path().join("key.pem");
    fs::write(&path, data).unwrap();
    DATA.identity().ok();
    match Config::load(&Flags { config: Some(path), ..Flags::default() }) {
        Ok(config) => drop(config.host_settings()),
        Err(error) => assert!(!error.to_string().contains(char::is_control), "{error:?}"),
    }
});
