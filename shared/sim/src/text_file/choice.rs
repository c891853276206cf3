//! A flag that takes either the name of something built in, or a file.

use std::io::{self, ErrorKind, Read};
use std::str::FromStr;

use super::{TextFile, TextFileError};
use crate::UnknownName;

#[derive(Debug, thiserror::Error)]
pub enum ChoiceError {
    #[error("{0}. Or give the path of a file")]
    Unknown(UnknownName),
    #[error(transparent)]
    File(#[from] TextFileError),
}

/// The built-in one of that name, or else what the file at that path holds, with the file's warnings.
pub fn named_or_file<T: FromStr<Err = UnknownName>, R: Read>(
    word: &str,
    open: impl FnOnce(&str) -> io::Result<R>,
    read: fn(&TextFile) -> Result<T, TextFileError>,
) -> Result<(T, Vec<TextFileError>), ChoiceError> {
    let unknown = match word.parse() {
        Ok(built_in) => return Ok((built_in, Vec::new())),
        Err(unknown) => unknown,
    };
    let file = match open(word) {
        Ok(source) => TextFile::read(word, source)?,
        Err(error) if error.kind() == ErrorKind::NotFound && !word.contains(['.', '/', '\\']) => {
            return Err(ChoiceError::Unknown(unknown));
        }
        Err(error) => {
            return Err(
                TextFileError { file: word.into(), line: None, cause: format!("cannot be read: {error}") }.into()
            );
        }
    };
    Ok((read(&file)?, file.warnings()))
}
