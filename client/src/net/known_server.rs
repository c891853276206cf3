//! The certificate that was last trusted at an address.

use std::path::PathBuf;

use antfront_format::protocol::{Fingerprint, Invite};
use antfront_format::secret::digest_of;
use antfront_server::storage::{JsonFile, set_aside, write_private};
use serde::{Deserialize, Serialize};

use super::files::FileProblem;
use crate::home::Home;

pub(super) struct KnownServer {
    pub path: PathBuf,
    address: String,
}

#[derive(Serialize, Deserialize)]
struct Record {
    /// For people: the file's name is a digest, since an address may hold what a name may not.
    address: String,
    fingerprint: Fingerprint,
}

impl JsonFile for Record {
    const VERSION: u32 = 1;
}

impl KnownServer {
    pub(super) fn at(home: &Home, invite: &Invite) -> Self {
        let address = invite.address();
        let name = format!("{}.json", digest_of(address.as_bytes()));
        Self { path: home.settings.join("known-servers").join(name), address }
    }

    pub(super) fn fingerprint(&self) -> Result<Option<Fingerprint>, FileProblem> {
        let record = Record::read(&self.path).map_err(|cause| FileProblem::Unusable(self.path.clone(), cause))?;
        Ok(record.map(|record| record.fingerprint))
    }

    pub(super) fn trust(&self, fingerprint: Fingerprint) -> Result<(), FileProblem> {
        match self.fingerprint() {
            Ok(known) if known == Some(fingerprint) => return Ok(()),
            Ok(_) => {}
            Err(_) => drop(set_aside(&self.path)?),
        }
        Ok(write_private(&self.path, Record { address: self.address.clone(), fingerprint }.to_json())?)
    }
}
