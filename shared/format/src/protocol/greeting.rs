//! The first frame each way. Its layout never changes, so that any two versions can name each other.

use std::fmt;

use super::{PROTOCOL_VERSION, WireError, clean_name};
use antfront_sim::RULES_REVISION;

const MAGIC: &[u8; 8] = b"ANTFRONT";

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Greeting {
    pub protocol: u32,
    /// The newest revision of the rules that the sender can play. It can play all the older ones too.
    pub rules_revision: u32,
    /// The sender's release, such as 0.2.0. It is only for people to read.
    pub release: String,
}

/// What the other end of a connection can be sent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Version {
    pub protocol: u32,
    /// The newest revision of the rules that it can play.
    pub revision: u32,
}

/// What a client makes of the server's answer to its greeting.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Verdict {
    Agreed(Version),
    /// The server is older, and has stopped listening. It will take this greeting on a new connection.
    DialAgain(Greeting),
    Incompatible,
}

impl Version {
    fn is_spoken(self) -> bool {
        match self.protocol {
            // Its lobby cannot name a revision.
            1 => self.revision == 1,
            2..=PROTOCOL_VERSION => self.revision >= 1,
            _ => false,
        }
    }
}

impl Greeting {
    pub fn ours() -> Self {
        Self { protocol: PROTOCOL_VERSION, rules_revision: RULES_REVISION, release: env!("CARGO_PKG_VERSION").into() }
    }

    /// The sender's version, if this release speaks it.
    pub fn version(&self) -> Option<Version> {
        Some(Version { protocol: self.protocol, revision: self.rules_revision }).filter(|version| version.is_spoken())
    }

    /// What a server says to this greeting: the same protocol if it speaks that, or else its own newest.
    pub fn answer(&self) -> Self {
        self.version().map_or_else(Self::ours, Self::ours_for)
    }

    /// For a client that has sent this greeting.
    pub fn judge(&self, answer: &Self) -> Verdict {
        match answer.version() {
            Some(version) if version.protocol == self.protocol => Verdict::Agreed(version),
            Some(version) if version.protocol < self.protocol => Verdict::DialAgain(Self::ours_for(version)),
            _ => Verdict::Incompatible,
        }
    }

    fn ours_for(other: Version) -> Self {
        Self { protocol: other.protocol, rules_revision: other.revision.min(RULES_REVISION), ..Self::ours() }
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

    fn greeting(protocol: u32, rules_revision: u32) -> Greeting {
        Greeting { protocol, rules_revision, ..Greeting::ours() }
    }

    #[test]
    fn a_greeting_is_answered_in_kind() {
        assert_eq!(greeting(1, 1).answer(), greeting(1, 1));
        assert_eq!(greeting(2, 1).answer(), greeting(2, 1));
        assert_eq!(greeting(2, 99).answer(), greeting(2, RULES_REVISION));
        for unspoken in [greeting(0, 1), greeting(1, 2), greeting(2, 0), greeting(99, 1)] {
            assert_eq!((unspoken.version(), unspoken.answer()), (None, Greeting::ours()));
        }
    }

    #[test]
    fn a_client_dials_an_older_server_again_in_its_protocol_and_only_once() {
        let old = greeting(1, 1);
        let ours = Version { protocol: PROTOCOL_VERSION, revision: RULES_REVISION };
        assert_eq!(Greeting::ours().judge(&Greeting::ours()), Verdict::Agreed(ours));
        assert_eq!(Greeting::ours().judge(&old), Verdict::DialAgain(old.clone()));
        assert_eq!(old.judge(&old), Verdict::Agreed(Version { protocol: 1, revision: 1 }));
        assert_eq!(old.judge(&Greeting::ours()), Verdict::Incompatible);
        assert_eq!(Greeting::ours().judge(&greeting(99, 1)), Verdict::Incompatible);
    }

    #[test]
    fn the_layout_is_frozen() {
        let greeting = Greeting { protocol: 7, rules_revision: 258, release: "9.1".into() };
        let bytes = b"ANTFRONT\x07\0\0\0\x02\x01\x00\x009.1";
        assert_eq!(greeting.encode(), bytes);
        assert_eq!(Greeting::decode(bytes), Ok(greeting));
    }
}
