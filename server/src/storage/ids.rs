//! The numbers that `admin list` shows for people. One is never given twice, even after a restart.

use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile};

const FILE_NAME: &str = "ids.json";

#[derive(Serialize, Deserialize)]
struct Ids {
    next: u64,
}

impl JsonFile for Ids {
    const VERSION: u32 = 1;
}

impl DataDir {
    pub(crate) fn next_id(&self) -> u64 {
        self.read_or_set_aside(&self.path().join(FILE_NAME)).map_or(1, |Ids { next }| next)
    }

    pub(crate) fn save_next_id(&self, next: u64) {
        self.store(self.path().join(FILE_NAME), &Ids { next });
    }
}
