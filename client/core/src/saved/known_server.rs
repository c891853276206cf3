//! The certificate that was last trusted at an address.

use antfront_format::json_file::JsonFile;
use antfront_format::protocol::{Fingerprint, Invite};
use antfront_format::secret::digest_of;
use serde::{Deserialize, Serialize};

use crate::store::json::{self, StoreProblem};
use crate::store::{Shelf, Store};

pub(crate) struct KnownServer {
    name: String,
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
    pub(crate) fn at(invite: &Invite) -> Self {
        let address = invite.address();
        Self { name: format!("{}.json", digest_of(address.as_bytes())), address }
    }

    pub(crate) fn place(&self, store: &dyn Store) -> String {
        store.describe(Shelf::KnownServers, &self.name)
    }

    pub(crate) fn fingerprint(&self, store: &dyn Store) -> Result<Option<Fingerprint>, StoreProblem> {
        Ok(json::read::<Record>(store, Shelf::KnownServers, &self.name)?.map(|record| record.fingerprint))
    }

    pub(super) fn trust(&self, store: &dyn Store, fingerprint: Fingerprint) -> Result<(), StoreProblem> {
        match self.fingerprint(store) {
            Ok(known) if known == Some(fingerprint) => return Ok(()),
            Ok(_) => {}
            Err(_) => drop(store.set_aside(Shelf::KnownServers, &self.name)?),
        }
        let record = Record { address: self.address.clone(), fingerprint };
        Ok(store.write(Shelf::KnownServers, &self.name, &record.to_json())?)
    }
}
