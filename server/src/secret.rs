//! Making secrets, and knowing them again without keeping them. The client uses this too.

use std::io;

use antfront_format::protocol::{Hex, Secret};
use ring::digest::{SHA256, digest};

/// The first half of a SHA-256: enough to know a secret again, and of no use to a thief.
pub type Digest = Hex<16>;

pub fn digest_of(bytes: &[u8]) -> Digest {
    let hash = derive_secret(&[bytes]);
    Hex(std::array::from_fn(|index| hash.0[index]))
}

/// A secret made from others, such as a password as it is sent.
pub fn derive_secret(parts: &[&[u8]]) -> Secret {
    let hash = digest(&SHA256, &parts.concat());
    Secret(std::array::from_fn(|index| hash.as_ref()[index]))
}

pub fn random_secret() -> io::Result<Secret> {
    let mut secret = Secret([0; 32]);
    getrandom::fill(&mut secret.0).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(secret)
}
