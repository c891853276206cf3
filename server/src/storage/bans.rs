//! Who may not join.

use std::collections::BTreeSet;
use std::net::IpAddr;

use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile, report_unusable};
use antfront_format::secret::Digest;

const FILE_NAME: &str = "bans.json";

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Bans {
    pub(crate) keys: BTreeSet<Digest>,
    pub(crate) addresses: BTreeSet<IpAddr>,
}

impl JsonFile for Bans {
    const VERSION: u32 = 1;
}

impl DataDir {
    pub(crate) fn bans(&self) -> Bans {
        let path = self.path().join(FILE_NAME);
        Bans::read(&path).inspect_err(|cause| report_unusable(&path, cause)).ok().flatten().unwrap_or_default()
    }

    pub(crate) fn save_bans(&self, bans: &Bans) {
        self.store(self.path().join(FILE_NAME), bans);
    }
}
