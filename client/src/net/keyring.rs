//! This installation's key, and the certificates that it has chosen to trust.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use antfront_server::peer::{Digest, derive_secret};
use antfront_server::storage::write_private;
use antfront_shared::protocol::{Fingerprint, Invite, Secret};

use crate::home::Home;

pub(super) fn random_secret() -> io::Result<Secret> {
    let mut secret = Secret([0; 32]);
    getrandom::fill(&mut secret.0).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(secret)
}

/// Each server is shown another key, so that none can pass for this player elsewhere.
pub(super) fn key_for(home: &Home, server: Fingerprint) -> io::Result<Secret> {
    let path = home.settings.join("client.key");
    if !path.exists() {
        create_key(&path, &home.settings)?;
    }
    Ok(derive_secret(&[&std::fs::read(path)?, &server.0]))
}

/// If two clients start at once, the first key to be complete is the one that both use.
fn create_key(path: &Path, folder: &Path) -> io::Result<()> {
    std::fs::create_dir_all(folder)?;
    let mut file = tempfile::NamedTempFile::new_in(folder)?;
    file.write_all(&random_secret()?.0)?;
    match file.persist_noclobber(path) {
        Err(failure) if !path.exists() => Err(failure.error),
        _ => Ok(()),
    }
}

/// A file name for `text`, which may hold anything.
pub(super) fn file_stem(text: &str) -> String {
    Digest::of(&derive_secret(&[text.as_bytes()])).to_string()
}

/// The fingerprint that was last trusted at an address.
pub(super) struct KnownServer(pub PathBuf);

impl KnownServer {
    pub fn at(home: &Home, invite: &Invite) -> Self {
        Self(home.settings.join("known-servers").join(file_stem(&invite.address())))
    }

    pub fn fingerprint(&self) -> Option<Fingerprint> {
        std::fs::read_to_string(&self.0).ok()?.trim().parse().ok()
    }

    pub fn trust(&self, fingerprint: Fingerprint) -> io::Result<()> {
        if self.fingerprint() == Some(fingerprint) {
            Ok(())
        } else {
            write_private(&self.0, format!("{fingerprint}\n"))
        }
    }
}
