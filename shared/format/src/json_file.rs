//! The small files that a server or a client keeps. Each is a JSON object that names its format's version.
//!
//! A new field that has a default needs no new version. Any other change raises `VERSION`, and reads the older ones.

use std::io;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

/// The most that is read of one. The longest list of bans fits.
pub const MAX_JSON_BYTES: u64 = 16 << 20;

#[derive(Debug, thiserror::Error)]
pub enum JsonFileError {
    #[error("it cannot be read ({0})")]
    Unreadable(#[from] io::Error),
    #[error("it is damaged ({0})")]
    Damaged(#[from] serde_json::Error),
    #[error("a newer Antfront wrote it, in format {0}")]
    Newer(u32),
}

#[derive(Serialize)]
struct Marked<'a, T> {
    version: u32,
    #[serde(flatten)]
    contents: &'a T,
}

#[derive(Deserialize)]
struct Mark {
    version: u32,
}

pub trait JsonFile: Serialize + DeserializeOwned {
    const VERSION: u32;

    fn to_json(&self) -> Vec<u8> {
        let marked = Marked { version: Self::VERSION, contents: self };
        let mut json = serde_json::to_vec_pretty(&marked).expect("a stored type is an object of text and numbers");
        json.push(b'\n');
        json
    }

    fn from_json(json: &[u8]) -> Result<Self, JsonFileError> {
        match serde_json::from_slice(json)? {
            Mark { version } if version > Self::VERSION => Err(JsonFileError::Newer(version)),
            _ => Ok(serde_json::from_slice(json)?),
        }
    }
}
