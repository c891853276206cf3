//! The first frame each way. Its layout never changes, so that any two versions can name each other.

use std::fmt;

use super::{PROTOCOL_VERSION, WireError, clean_name};
use antfront_sim::RULES_REVISION;

const MAGIC: &[u8; 8] = b"ANTFRONT";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greeting {
    pub protocol: u32,
    pub rules_revision: u32,
    /// For people to read. Releases that agree on the two numbers play together.
    pub release: String,
}

impl Greeting {
    pub fn ours() -> Self {
        Self { protocol: PROTOCOL_VERSION, rules_revision: RULES_REVISION, release: env!("CARGO_PKG_VERSION").into() }
    }

    pub fn is_compatible(&self) -> bool {
        (self.protocol, self.rules_revision) == (PROTOCOL_VERSION, RULES_REVISION)
    }

    pub fn encode(&self) -> Vec<u8> {
        [&MAGIC[..], &self.protocol.to_le_bytes(), &self.rules_revision.to_le_bytes(), self.release.as_bytes()].concat()
    }

    pub fn decode(bytes: &[u8]) -> Result<Self, WireError> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(WireError::Malformed)?;
        let (protocol, rest) = rest.split_first_chunk().ok_or(WireError::Malformed)?;
        let (rules_revision, release) = rest.split_first_chunk().ok_or(WireError::Malformed)?;
        Ok(Self {
            protocol: u32::from_le_bytes(*protocol),
            rules_revision: u32::from_le_bytes(*rules_revision),
            release: clean_name(&String::from_utf8_lossy(release)),
        })
    }
}

impl fmt::Display for Greeting {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Antfront {} (protocol {}, rules {})", self.release, self.protocol, self.rules_revision)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_layout_is_frozen() {
        let greeting = Greeting { protocol: 7, rules_revision: 258, release: "9.1".into() };
        let bytes = b"ANTFRONT\x07\0\0\0\x02\x01\x00\x009.1";
        assert_eq!(greeting.encode(), bytes);
        assert_eq!(Greeting::decode(bytes), Ok(greeting));
    }
}
