//! Telling whether two worlds are the same, and if not, where they differ.

use std::fmt;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::record::InLayout;
use crate::state::State;
use crate::{World, codec, in_layout};

/// Covers the world alone: no names, and no time of day. It prints as 16 hex digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct StateHash(pub u64);

impl fmt::Display for StateHash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}

impl World {
    /// Allocates nothing.
    pub fn hash(&self) -> StateHash {
        let Self { consts, state, .. } = self;
        StateHash(in_layout!(consts.revision.layout, N => codec::digest(consts.digest, &InLayout::<N, _>(state))))
    }

    /// Names the first field in which two worlds differ, with both values.
    pub fn first_difference(&self, other: &Self) -> Option<String> {
        fn compare<T: Serialize + PartialEq>(path: &str, ours: &T, theirs: &T) -> Option<String> {
            let tree = |value: &T| serde_json::to_value(value).unwrap_or_default();
            if ours == theirs { None } else { difference(path, &tree(ours), &tree(theirs)) }
        }
        let (ours, theirs) = (self.setup(), other.setup());
        compare("setup.revision", &ours.revision, &theirs.revision)
            .or_else(|| compare("setup.rules", &ours.rules, &theirs.rules))
            .or_else(|| compare("setup.map", &ours.map, &theirs.map))
            .or_else(|| compare("setup.teams", &ours.teams, &theirs.teams))
            .or_else(|| compare("setup.seed", &ours.seed, &theirs.seed))
            .or_else(|| compare("setup.offer", &ours.offer, &theirs.offer))
            .or_else(|| compare("setup.handicaps", &ours.handicaps, &theirs.handicaps))
            .or_else(|| compare("setup.challenge", &ours.challenge, &theirs.challenge))
            .or_else(|| compare("setup.size", &ours.size, &theirs.size))
            // One at a time, since the trees of a vast match's ants would take gigabytes.
            .or_else(|| {
                let index = self.ants().iter().zip(other.ants()).position(|(ours, theirs)| ours != theirs)?;
                compare(&format!("ants[{index}]"), &self.ants()[index], &other.ants()[index])
            })
            .or_else(|| compare("ants.len()", &self.ants().len(), &other.ants().len()))
            .or_else(|| {
                let [ours, theirs] = [self, other].map(|world| State { ants: Vec::new(), ..world.state.clone() });
                compare("", &ours, &theirs)
            })
    }

    /// Flips one bit of the state, as failing memory might, to test that the fault is found and repaired.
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
