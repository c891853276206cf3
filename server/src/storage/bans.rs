//! Who may not join.

use antfront_server_core::Bans;

use super::DataDir;

const FILE_NAME: &str = "bans.json";

impl DataDir {
    pub(crate) fn bans(&self) -> Bans {
        self.read_or_set_aside(&self.path().join(FILE_NAME)).unwrap_or_default()
    }

    /// Why the bans in force are not on the disk, if they are not.
    pub(crate) fn why_bans_are_unsaved(&self) -> Option<String> {
        self.why_unsaved(&self.path().join(FILE_NAME))
    }

    pub(crate) fn save_bans(&self, bans: &Bans) {
        self.store(self.path().join(FILE_NAME), bans);
    }
}
