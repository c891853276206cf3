//! Reading a store's small JSON files, and saying why one cannot be used.

use std::io;

use antfront_format::json_file::{JsonFile, JsonFileError, MAX_JSON_BYTES};

use super::interface::{Shelf, Store};

pub(crate) enum StoreProblem {
    Unwritable,
    /// With the place, in the store's words.
    Unusable(String, JsonFileError),
}

impl StoreProblem {
    pub(crate) fn sentence(&self, store: &dyn Store) -> String {
        match self {
            Self::Unwritable => {
                let place = store.describe(Shelf::Settings, "");
                format!("Cannot write to {place}, so this seat cannot be taken back after a crash.")
            }
            Self::Unusable(place, cause @ JsonFileError::Newer(_)) => {
                format!("Cannot use {place}: {cause}. Update the game, or delete the file.")
            }
            Self::Unusable(place, cause) => format!("Cannot use {place}: {cause}. Restore it, or delete it."),
        }
    }
}

impl From<io::Error> for StoreProblem {
    fn from(_: io::Error) -> Self {
        Self::Unwritable
    }
}

/// None if it is not there.
pub(crate) fn read<T: JsonFile>(store: &dyn Store, shelf: Shelf, name: &str) -> Result<Option<T>, StoreProblem> {
    let bytes = store.read(shelf, name, MAX_JSON_BYTES).map_err(JsonFileError::from);
    let parsed = bytes.and_then(|bytes| bytes.map(|bytes| T::from_json(&bytes)).transpose());
    parsed.map_err(|cause| StoreProblem::Unusable(store.describe(shelf, name), cause))
}
