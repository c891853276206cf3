//! The mark that a drain is not over.

use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile};

const FILE_NAME: &str = "draining.json";

#[derive(Serialize, Deserialize)]
struct Draining {}

impl JsonFile for Draining {
    const VERSION: u32 = 1;
}

impl DataDir {
    pub(crate) fn is_draining(&self) -> bool {
        self.read_or_set_aside::<Draining>(&self.path().join(FILE_NAME)).is_some()
    }

    pub(crate) fn save_draining(&self, is_draining: bool) {
        let path = self.path().join(FILE_NAME);
        if is_draining { self.store(path, &Draining {}) } else { self.remove(&path) }
    }
}
