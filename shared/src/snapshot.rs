//! A world as bytes, and its hash. One format serves rejoining, repair, seeking and restarts.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::codec::{self, CodecError};
use crate::state::State;
use crate::{RULES_REVISION, Setup, SetupError, World};

/// The most that a snapshot may take, packed or unpacked: about twice the largest match.
pub const MAX_BYTES: usize = 12 << 20;
/// A snapshot's first byte. The rest is `(rules revision, Setup, State)`, encoded and compressed.
const FORMAT: u8 = 1;

/// Covers the world alone: no names, and no time of day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SnapshotError {
    #[error("the snapshot has format {0}, and this version reads format {FORMAT}. Update Antfront")]
    Format(u8),
    #[error("the snapshot follows rules revision {0}, and this version runs {RULES_REVISION}. Update Antfront")]
    Revision(u32),
    #[error("the snapshot cannot be read: {0}")]
    Codec(#[from] CodecError),
    #[error("the snapshot is not a playable match: {0}")]
    Setup(#[from] SetupError),
    #[error("the snapshot is not a possible world: {0}")]
    State(&'static str),
}

impl World {
    pub fn hash(&self) -> StateHash {
        StateHash(codec::digest(self.fixed.digest, &self.state))
    }

    #[doc(hidden)]
    pub fn snapshot(&self) -> Vec<u8> {
        let record = codec::encode(&(RULES_REVISION, self.setup(), &self.state));
        [&[FORMAT][..], &codec::compress(&record)].concat()
    }

    #[doc(hidden)]
    pub fn restore(snapshot: &[u8]) -> Result<Self, SnapshotError> {
        let record = match snapshot.split_first() {
            Some((&FORMAT, packed)) => codec::decompress(packed, MAX_BYTES)?,
            Some((&format, _)) => return Err(SnapshotError::Format(format)),
            None => return Err(CodecError::Short.into()),
        };
        let (revision, setup, state): (u32, Setup, State) = codec::decode::<_, MAX_BYTES>(&record)?;
        if revision != RULES_REVISION {
            return Err(SnapshotError::Revision(revision));
        }
        setup.validate()?;
        state.validate(&setup).map_err(SnapshotError::State)?;
        Ok(Self::from_parts(setup, state))
    }

    /// Names the first field in which two worlds differ, with both values.
    #[doc(hidden)]
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        fn compare<T: Serialize + PartialEq>(path: &str, ours: &T, theirs: &T) -> Option<String> {
            let tree = |value: &T| serde_json::to_value(value).unwrap_or_default();
            if ours == theirs { None } else { difference(path, &tree(ours), &tree(theirs)) }
        }
        compare("setup", self.setup(), other.setup()).or_else(|| compare("", &self.state, &other.state))
    }

    /// Flips one bit of the state, as failing memory might, to test that the fault is found and repaired.
    #[doc(hidden)]
    pub fn corrupt(&mut self, entropy: u64) {
        let state = &mut self.state;
        let (pick, bit) = ((entropy >> 8) as usize, 1 << (entropy >> 4 & 7));
        match (entropy % 3, state.ants.len(), state.colonies.len()) {
            (0, ants @ 1.., _) => state.ants[pick % ants].id ^= bit << 20,
            (1, _, colonies @ 1..) => state.colonies[pick % colonies].harvest ^= bit,
            _ => state.next_id ^= bit << 20,
        }
    }
}

fn difference(path: &str, ours: &Value, theirs: &Value) -> Option<String> {
    match (ours, theirs) {
        (Value::Object(ours), Value::Object(theirs)) if ours.keys().eq(theirs.keys()) => {
            let dot = if path.is_empty() { "" } else { "." };
            ours.iter().find_map(|(key, value)| difference(&format!("{path}{dot}{key}"), value, &theirs[key]))
        }
        (Value::Array(ours), Value::Array(theirs)) => {
            let mut pairs = ours.iter().zip(theirs).enumerate();
            let item = pairs.find_map(|(index, (ours, theirs))| difference(&format!("{path}[{index}]"), ours, theirs));
            item.or_else(|| difference(&format!("{path}.len()"), &ours.len().into(), &theirs.len().into()))
        }
        _ => (ours != theirs).then(|| format!("{path}: {ours} != {theirs}")),
    }
}
