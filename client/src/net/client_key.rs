//! This installation's key: what a ban applies to.

use antfront_format::protocol::{Fingerprint, Hex, Secret};
use antfront_format::secret::{derive_secret, random_secret};
use antfront_server::storage::{JsonFile, create_private};
use serde::{Deserialize, Serialize};

use super::files::FileProblem;
use crate::home::Home;

#[derive(Serialize, Deserialize)]
struct ClientKey {
    secret: Hex<32>,
}

impl JsonFile for ClientKey {
    const VERSION: u32 = 1;
}

/// Each server is shown another key, so that none can pass for this player elsewhere.
pub(super) fn key_for(home: &Home, server: Fingerprint) -> Result<Secret, FileProblem> {
    let path = home.settings.join("client.key");
    if !path.exists() {
        create_private(&path, &ClientKey { secret: Hex(random_secret()?.0) }.to_json())?;
    }
    let key = ClientKey::read(&path).map_err(|cause| FileProblem::Unusable(path, cause))?;
    Ok(derive_secret(&[&key.ok_or(FileProblem::Unwritable)?.secret.0, &server.0]))
}
