//! The keys in links to replays. None is stored: each is worked out from a file's name and the server's secret.

use std::fs;
use std::path::{Path, PathBuf};

use antfront_format::protocol::{Hex, ReplayKey};
use antfront_format::secret::digest_of;
use ring::hmac;

use super::replay_file::is_own_name;

/// A key begins with this much of its file's random number, so that only a file or two are tried for it.
const HINT_BYTES: usize = 2;

#[derive(Clone)]
pub(crate) struct ReplayKeys(pub(super) hmac::Key);

impl ReplayKeys {
    pub(crate) fn of(&self, file_name: &str) -> ReplayKey {
        let (hint, proof) = (hint(file_name), hmac::sign(&self.0, file_name.as_bytes()));
        let mut bytes = hint.iter().chain(proof.as_ref());
        Hex(std::array::from_fn(|_| bytes.next().copied().unwrap_or_default()))
    }

    /// The replay in `folder` that has this key.
    pub(crate) fn find(&self, folder: &Path, key: ReplayKey) -> Option<PathBuf> {
        let names = fs::read_dir(folder).ok()?.flatten().filter_map(|entry| entry.file_name().into_string().ok());
        let mut likely = names.filter(|name| key.0.starts_with(&hint(name)) && is_own_name(name));
        // Digests are compared, so the time that it takes says nothing of the key.
        likely.find(|name| digest_of(&self.of(name).0) == digest_of(&key.0)).map(|name| folder.join(name))
    }
}

fn hint(file_name: &str) -> [u8; HINT_BYTES] {
    let digits = file_name.rsplit('_').next().and_then(|random| random.get(..2 * HINT_BYTES));
    digits.and_then(|digits| digits.parse().ok()).map_or([0; HINT_BYTES], |Hex(bytes)| bytes)
}
