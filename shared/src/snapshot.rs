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

#[cfg(test)]
mod tests {
    use super::*;

    use crate::scenario::{self, EXAMPLES, Scenario};
    use crate::text_file::TextFile;
    use crate::{Caste, ColonyId, Command, MapKind, Rules, TeamId, TickInputs};

    /// A match with raiders in a tunnel, a fight above ground and eggs on the way.
    fn busy_match() -> World {
        let mut rules = Rules::default();
        (rules.colony.workers, rules.colony.soldiers) = (6, 30);
        let mut world =
            World::new(Setup::generate(rules, MapKind::Pond, vec![TeamId(1), TeamId(2)], 1).unwrap()).unwrap();
        while world.colonies()[1].tunnel.is_empty() || world.fights().is_empty() {
            let toward = Some(ColonyId(1));
            let doors = [(0, Caste::Soldier), (1, Caste::Worker)];
            let commands = doors.map(|(colony, chamber)| (ColonyId(colony), Command::Door { chamber, toward }));
            world.step(&TickInputs { commands: commands.into() });
            assert_eq!(world.outcome(), None);
        }
        world
    }

    /// The path of every number, flag and name, taking the first item of each list and both halves of a pair.
    fn leaves(path: String, value: &Value, found: &mut Vec<String>) {
        match value {
            Value::Object(fields) => {
                fields.iter().for_each(|(key, field)| leaves(format!("{path}/{key}"), field, found))
            }
            Value::Array(items) => {
                let count = if items.len() <= 5 { items.len() } else { 1 };
                (0..count).for_each(|index| leaves(format!("{path}/{index}"), &items[index], found));
            }
            _ => found.push(path),
        }
    }

    fn changed(tree: &Value, path: &str, values: impl IntoIterator<Item = Value>) -> impl Iterator<Item = State> {
        values.into_iter().filter(move |value| tree.pointer(path) != Some(value)).filter_map(move |value| {
            let mut tree = tree.clone();
            *tree.pointer_mut(path)? = value;
            serde_json::from_value(tree).ok()
        })
    }

    #[test]
    fn the_hash_notices_a_change_to_any_field() {
        let others = serde_json::json!([
            0, 1, true, false, "Worker", "Major", "March", "Bite", "Shut", "Return", "Flee", "Waiting", "Leaving",
            { "Fight": { "toward": 0 } }, { "x": { "bits": 1 }, "y": { "bits": 1 } }, { "winner": 1, "by": "Queen" }, { "last_tick": 1, "armies": [] }
        ]);
        for world in [busy_match(), scenario::melee(4, &[Caste::Soldier])] {
            let (tree, mut paths) = (serde_json::to_value(&world.state).unwrap(), Vec::new());
            // The tree is the whole state, so no field can hide from this test.
            assert_eq!(serde_json::from_value::<State>(tree.clone()).unwrap(), world.state);
            leaves(String::new(), &tree, &mut paths);
            assert!(paths.len() > 100);
            for path in paths {
                let state = changed(&tree, &path, others.as_array().unwrap().clone()).next().expect(&path);
                let other = World { state, ..world.clone() };
                assert_ne!(other.hash(), world.hash(), "{path}");
                let field = path.split('/').nth(1).unwrap();
                assert!(world.first_difference(&other).unwrap().starts_with(field), "{path}");
            }
        }
    }

    #[test]
    fn a_snapshot_with_any_number_at_an_extreme_is_refused_or_runs() {
        let extremes = [0, 1, 127, 255, 65535, -1, i32::MIN.into(), i32::MAX.into(), u32::MAX.into(), i64::MAX];
        let column = Scenario::from_file(&TextFile::from_text("", EXAMPLES[1].1)).unwrap();
        let mut battle = column.world(Rules::default(), 1).unwrap();
        (0..3).for_each(|_| battle.step(&TickInputs::default()));
        for world in [busy_match(), battle] {
            let (tree, mut paths) = (serde_json::to_value(&world.state).unwrap(), Vec::new());
            leaves(String::new(), &tree, &mut paths);
            let forged = paths.iter().flat_map(|path| changed(&tree, path, extremes.map(Value::from)));
            let (mut refused, mut ran) = (0, 0);
            for state in forged {
                if state.validate(world.setup()).is_err() {
                    refused += 1;
                    continue;
                }
                let mut forged = World { state, ..world.clone() };
                (0..31).for_each(|_| forged.step(&TickInputs::default()));
                forged.figures(ColonyId(0));
                ran += 1;
            }
            assert!(refused > 50 && ran > 50, "{refused} refused, {ran} ran");
        }
    }
}
