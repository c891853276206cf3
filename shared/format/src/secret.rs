//! Making secrets, and knowing them again without keeping them.

use std::io;

use sha2::{Digest as _, Sha256};

use crate::protocol::{Hex, Secret};

/// The first half of a SHA-256: enough to know a secret again, and of no use to a thief.
pub type Digest = Hex<16>;

pub fn digest_of(bytes: &[u8]) -> Digest {
    let hash = derive_secret(&[bytes]);
    Hex(std::array::from_fn(|index| hash.0[index]))
}

/// A secret made from others, such as a password as it is sent.
pub fn derive_secret(parts: &[&[u8]]) -> Secret {
    Secret(Sha256::digest(parts.concat()).into())
}

pub fn random_secret() -> io::Result<Secret> {
    let mut secret = Secret([0; 32]);
    getrandom::fill(&mut secret.0).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(secret)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_digest_is_the_first_half_of_a_sha_256() {
        assert_eq!(digest_of(b"abc").to_string(), "ba7816bf8f01cfea414140de5dae2223");
        assert_eq!(derive_secret(&[b"a", b"bc"]), derive_secret(&[b"abc"]));
    }
}
