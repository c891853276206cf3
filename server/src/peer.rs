//! How the server tells its clients apart.

use std::fmt;

use antfront_shared::protocol::Secret;
use ring::digest::{SHA256, digest};
use serde::{Deserialize, Serialize};

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PeerId(pub u64);

/// What the server keeps of a secret: enough to know it again, and of no use to a thief.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Digest([u8; 16]);

impl Digest {
    pub fn of(secret: &Secret) -> Self {
        Self(short_sha256(&secret.0))
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:032x}", u128::from_be_bytes(self.0))
    }
}

/// A secret made from others, such as a password as it is sent.
pub fn derive_secret(parts: &[&[u8]]) -> Secret {
    let hash = digest(&SHA256, &parts.concat());
    Secret(std::array::from_fn(|index| hash.as_ref()[index]))
}

pub(crate) fn short_sha256(bytes: &[u8]) -> [u8; 16] {
    let hash = derive_secret(&[bytes]);
    std::array::from_fn(|index| hash.0[index])
}
