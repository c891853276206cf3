//! The latest results of listed matches, for the front page.

use antfront_format::protocol::{FrontPage, ListedResult};
use serde::{Deserialize, Serialize};

use super::replay_file::is_own_name;
use super::{DataDir, JsonFile};

const FILE_NAME: &str = "results.json";

#[derive(Clone, Default, Serialize, Deserialize)]
pub(crate) struct Results {
    /// The latest first.
    results: Vec<StoredResult>,
}

#[derive(Clone, Serialize, Deserialize)]
struct StoredResult {
    /// The name of its replay.
    file: String,
    #[serde(flatten)]
    result: ListedResult,
}

impl JsonFile for Results {
    const VERSION: u32 = 1;
}

impl Results {
    pub(crate) fn add(&mut self, file: String, result: ListedResult) {
        self.results.insert(0, StoredResult { file, result });
        self.results.truncate(FrontPage::MAX_RESULTS);
    }

    /// Each with the name of its replay. A result goes when that is deleted.
    pub(crate) fn kept_in(self, data_dir: &DataDir) -> impl Iterator<Item = (String, ListedResult)> {
        let latest = self.results.into_iter().take(FrontPage::MAX_RESULTS).map(|stored| (stored.file, stored.result));
        latest.filter(|(file, _)| is_own_name(file) && data_dir.replays().join(file).exists())
    }
}

impl DataDir {
    pub(crate) fn results(&self) -> Results {
        self.read_or_set_aside(&self.path().join(FILE_NAME)).unwrap_or_default()
    }

    pub(crate) fn save_results(&self, results: &Results) {
        self.store(self.path().join(FILE_NAME), results);
    }
}
