//! A `[[preset]]`: what one match code has in place of the server's own terms.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

pub(super) const MAX_PRESETS: usize = 64;

/// The keys mean what they do at the top of the file, and those that are left out are taken from there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PresetSettings {
    pub code: String,
    pub players: Option<u8>,
    pub bots: Option<Vec<String>>,
    pub teams: Option<Vec<u8>>,
    pub handicap: Option<Vec<String>>,
    pub map: Option<String>,
    pub maps: Option<Vec<String>>,
    pub size: Option<String>,
    pub challenge: Option<String>,
    pub time_limit: Option<u32>,
    pub speed: Option<f64>,
    pub rules: Option<PathBuf>,
}
