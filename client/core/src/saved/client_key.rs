//! This installation's key: what a ban applies to.

use antfront_format::json_file::JsonFile;
use antfront_format::protocol::{Fingerprint, Hex, Secret};
use antfront_format::secret::{derive_secret, random_secret};
use serde::{Deserialize, Serialize};

use crate::store::json::{self, StoreProblem};
use crate::store::{Shelf, Store};

const NAME: &str = "client.key";

#[derive(Serialize, Deserialize)]
struct ClientKey {
    secret: Hex<32>,
}

impl JsonFile for ClientKey {
    const VERSION: u32 = 1;
}

/// Each server is shown another key, so that none can pass for this player elsewhere.
pub(super) fn key_for(store: &dyn Store, server: Fingerprint) -> Result<Secret, StoreProblem> {
    let read = || json::read::<ClientKey>(store, Shelf::Settings, NAME);
    let key = match read()? {
        Some(key) => key,
        None => {
            store.write_new(Shelf::Settings, NAME, &ClientKey { secret: Hex(random_secret()?.0) }.to_json())?;
            // Another client may have written its key first.
            read()?.ok_or(StoreProblem::Unwritable)?
        }
    };
    Ok(derive_secret(&[&key.secret.0, &server.0]))
}
