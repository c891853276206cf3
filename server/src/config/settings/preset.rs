//! A `[[preset]]`: what one match code has in place of the server's own terms.

use std::path::{Path, PathBuf};

use antfront_format::protocol::MatchCode;
use antfront_server_core::Preset;
use serde::{Deserialize, Serialize};

use super::Settings;
use super::resolve::parse_one;
use crate::config::{Config, ConfigError, paths};

const MAX_PRESETS: usize = 64;

/// The keys mean what they do at the top of the file, and those that are left out are taken from there.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct PresetSettings {
    code: String,
    players: Option<u8>,
    bots: Option<Vec<String>>,
    teams: Option<Vec<u8>>,
    handicap: Option<Vec<String>>,
    map: Option<String>,
    maps: Option<Vec<String>>,
    size: Option<String>,
    challenge: Option<String>,
    time_limit: Option<u32>,
    speed: Option<f64>,
    rules: Option<PathBuf>,
    /// Unlike the other keys, this is not taken from the top of the file: listing the main match lists no other.
    listed: Option<bool>,
}

impl Settings {
    pub(super) fn with_presets(&self, mut config: Config, folder: Option<&Path>) -> Result<Config, ConfigError> {
        if self.preset.len() > MAX_PRESETS {
            return Err(ConfigError::setting("preset", format!("is given more than {MAX_PRESETS} times")));
        }
        for (index, preset) in self.preset.iter().enumerate() {
            let wrong = |key: &str, cause| ConfigError::setting(format!("preset.{index}.{key}"), cause);
            let code: MatchCode = parse_one(&preset.code).map_err(|cause| wrong("code", cause))?;
            if config.presets.iter().any(|earlier| earlier.code == code) {
                return Err(wrong("code", format!("is {code}, as an earlier preset's is")));
            }
            let own =
                self.overridden_by(preset, folder, &mut config.warnings).resolve(Vec::new()).map_err(|error| {
                    match error {
                        ConfigError::Setting { key, cause } => wrong(&key, cause),
                        other => other,
                    }
                })?;
            config
                .warnings
                .extend(Vec::from_iter(own.warnings.iter().filter(|it| !config.warnings.contains(it)).cloned()));
            config.presets.push(Preset { code, settings: own.host_settings().into() });
        }
        Ok(config)
    }

    /// These settings, with the preset's keys in place of their own.
    fn overridden_by(&self, preset: &PresetSettings, folder: Option<&Path>, warnings: &mut Vec<String>) -> Self {
        let (mut all, mut own) = (self.clone(), Vec::new());
        // The server's teams and incomes are for its own number of seats, and its rotation would hide a map.
        if preset.players.is_some() || preset.bots.is_some() {
            (all.teams, all.handicap) = Default::default();
        }
        if preset.map.is_some() || preset.challenge.is_some() {
            all.maps.clear();
        }
        all.listed = preset.listed.unwrap_or(preset.code.eq_ignore_ascii_case("main") && self.listed);
        macro_rules! take {
            ($($key:ident)*) => {$(
                if let Some(value) = preset.$key.clone() {
                    all.$key = value.into();
                    own.push(stringify!($key));
                }
            )*};
        }
        take!(players bots teams handicap map maps size challenge time_limit speed);
        let rules =
            preset.rules.as_deref().and_then(|path| paths::read(path, folder.unwrap_or(Path::new("")), warnings));
        all.rules = rules.or(all.rules);
        all.find_files(|key| folder.filter(|_| own.contains(&key)), warnings);
        all
    }
}
