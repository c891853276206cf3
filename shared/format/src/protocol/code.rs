//! The name that picks one of a server's matches.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

const MAX_CHARS: usize = 32;

/// 1 to 32 lower-case letters, digits or `-`, and so safe in a log line or a file name.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct MatchCode(String);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a match code is 1 to {MAX_CHARS} letters, digits or `-`, such as `friday-2`")]
pub struct CodeError;

impl MatchCode {
    /// One that nobody can guess, if `chance` is random. No two of its characters look alike.
    pub fn made_up(chance: u64) -> Self {
        const LETTERS: &[u8; 32] = b"abcdefghijkmnpqrstuvwxyz23456789";
        Self((0..10).map(|place| char::from(LETTERS[(chance >> (5 * place)) as usize % 32])).collect())
    }

    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// The match that an invite without a code leads to.
impl Default for MatchCode {
    fn default() -> Self {
        Self("main".into())
    }
}

impl FromStr for MatchCode {
    type Err = CodeError;

    fn from_str(text: &str) -> Result<Self, CodeError> {
        let plain = text.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'-');
        if plain && (1..=MAX_CHARS).contains(&text.len()) {
            Ok(Self(text.to_ascii_lowercase()))
        } else {
            Err(CodeError)
        }
    }
}

impl TryFrom<String> for MatchCode {
    type Error = CodeError;

    fn try_from(text: String) -> Result<Self, CodeError> {
        text.parse()
    }
}

impl fmt::Display for MatchCode {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.pad(&self.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::codec;

    #[test]
    fn letter_case_does_not_matter() {
        assert_eq!("Friday-2".parse::<MatchCode>(), "fRIDAY-2".parse());
    }

    #[test]
    fn anything_else_is_refused_from_a_person_and_from_the_wire() {
        for text in ["", "../x", "a b", "é", "a\n", &"x".repeat(33)] {
            assert_eq!(text.parse::<MatchCode>(), Err(CodeError), "{text:?}");
            assert!(codec::decode::<MatchCode, 1024>(&codec::encode(&text)).is_err(), "{text:?}");
        }
    }
}
