//! Reads a small JSON file from the disk.

use std::fs::File;
use std::io::{ErrorKind, Read};
use std::path::Path;

use antfront_format::json_file::MAX_JSON_BYTES;
pub(crate) use antfront_format::json_file::{JsonFile, JsonFileError};

/// None if there is no such file.
pub(crate) fn read_json<T: JsonFile>(path: &Path) -> Result<Option<T>, JsonFileError> {
    let mut json = Vec::new();
    match File::open(path).and_then(|file| file.take(MAX_JSON_BYTES).read_to_end(&mut json)) {
        Err(error) if matches!(error.kind(), ErrorKind::NotFound | ErrorKind::NotADirectory) => Ok(None),
        Err(error) => Err(error.into()),
        Ok(_) => T::from_json(&json).map(Some),
    }
}
