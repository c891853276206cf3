//! The settings as they are written, and how the file and the flags combine.

mod preset;
mod resolve;

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use antfront_sim::MapPlan;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::text_file::TextFile;
use serde::{Deserialize, Serialize};

use self::preset::PresetSettings;
use super::unquoted::unquoted;
use super::{Config, ConfigError, DEFAULT_TOML, Flags, Limits, environment, paths};

/// A configuration file's keys.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Settings {
    listen: String,
    advertise: Option<String>,
    data_dir: Option<PathBuf>,
    metrics: Option<String>,
    web: bool,
    public_url: Option<String>,
    trusted_proxy: Vec<String>,
    acme: Option<String>,
    acme_directory: String,
    acme_listen: String,
    tls_cert: Option<PathBuf>,
    tls_key: Option<PathBuf>,
    allow: Vec<String>,
    moderators: Vec<String>,
    share_replays: bool,
    name: String,
    welcome: String,
    listed: bool,
    password: Option<String>,
    open_matches: bool,
    matches: Option<u32>,
    drain_seconds: Option<u32>,
    upnp: bool,
    lan: bool,
    players: u8,
    bots: Vec<String>,
    teams: Vec<u8>,
    handicap: Vec<String>,
    map: String,
    maps: Vec<String>,
    size: String,
    max_size: String,
    challenge: Option<String>,
    seed: Option<u64>,
    time_limit: Option<u32>,
    speed: f64,
    rules: Option<PathBuf>,
    revision: Option<u32>,
    limits: Limits,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    preset: Vec<PresetSettings>,
}

impl Default for Settings {
    fn default() -> Self {
        defaults().parse().expect("the built-in configuration is valid")
    }
}

impl Settings {
    /// The settings in force, fit to be shown, and the configuration that they make.
    pub fn load(flags: &Flags) -> Result<(Self, Config), ConfigError> {
        let mut warnings = environment::unknown_variables(&Flags::variables(), &Self::keys());
        let path = flags.config.as_deref().and_then(|path| paths::read(path, Path::new(""), &mut warnings));
        let file = path.as_deref().map(open).transpose()?;
        let mut settings = match &file {
            Some(file) => file.parse_over(&defaults())?,
            None => Self::default(),
        };
        warnings.extend(file.iter().flat_map(TextFile::warnings).map(text));
        let overridden = settings.apply(flags);
        // A path in a file means the same wherever the server is started from.
        let folder = |key| path.as_deref().and_then(Path::parent).filter(|_| !overridden.contains(&key));
        for (key, written) in [
            ("data_dir", &mut settings.data_dir),
            ("rules", &mut settings.rules),
            ("tls_cert", &mut settings.tls_cert),
            ("tls_key", &mut settings.tls_key),
        ] {
            let folder = folder(key).unwrap_or(Path::new(""));
            *written = written.as_deref().and_then(|written| paths::read(written, folder, &mut warnings));
        }
        settings.find_files(folder, &mut warnings);
        let config = settings.resolve(warnings).and_then(|config| settings.with_presets(config, folder(""))).map_err(
            |error| match (error, file) {
                (ConfigError::Setting { key, cause }, Some(file)) if !overridden.contains(&key.as_str()) => {
                    file.error_at(&key, format!("`{key}` {cause}")).into()
                }
                (ConfigError::Setting { key, cause }, _) => ConfigError::Flag { key, cause },
                (error, _) => error,
            },
        )?;
        Ok((settings.as_in_force(&config), Config { flags: Some(Box::new(flags.clone())), ..config }))
    }

    /// Turns each word that names no built-in map or challenge into a path from its key's folder.
    fn find_files<'a>(&mut self, folder: impl Fn(&'static str) -> Option<&'a Path>, warnings: &mut Vec<String>) {
        self.map = name_or_path::<MapPlan>(&self.map, folder("map"), warnings);
        for map in &mut self.maps {
            *map = name_or_path::<MapPlan>(map, folder("maps"), warnings);
        }
        self.challenge =
            self.challenge.take().map(|word| name_or_path::<ChallengePlan>(&word, folder("challenge"), warnings));
    }

    /// Every key of a file, those of `[limits]` too.
    fn keys() -> Vec<String> {
        let all = serde_json::to_value(Self::default()).unwrap_or_default();
        [&all, &all["limits"]]
            .into_iter()
            .filter_map(|table| table.as_object())
            .flat_map(|it| it.keys().cloned())
            .collect()
    }

    /// Puts in the values that the flags give, and returns their keys.
    fn apply(&mut self, flags: &Flags) -> Vec<&'static str> {
        let mut overridden = Vec::new();
        macro_rules! take {
            ($convert:expr => $($key:ident)*) => {$(
                if let Some(value) = flags.$key.clone() {
                    self.$key = $convert(value);
                    overridden.push(stringify!($key));
                }
            )*};
        }
        take!(std::convert::identity => web share_replays upnp lan players teams map maps speed trusted_proxy acme_directory acme_listen);
        take!(Some => public_url acme tls_cert tls_key);
        if flags.map.is_some() && flags.maps.is_none() {
            self.maps.clear();
        }
        take!(Some => advertise data_dir password matches drain_seconds challenge seed time_limit rules revision);
        take!(text => listen size max_size);
        take!(|address| Some(text(address)) => metrics);
        take!(|incomes: Vec<_>| incomes.into_iter().map(text).collect() => handicap);
        take!(|bots: Vec<_>| bots.into_iter().map(text).collect() => bots);
        overridden
    }

    fn as_in_force(&self, config: &Config) -> Self {
        Self {
            listen: text(config.listen),
            advertise: config.advertise.clone(),
            data_dir: Some(config.data_dir.to_string_lossy().as_ref().into()),
            metrics: config.metrics.map(text),
            password: config.password.as_ref().map(|_| "(hidden)".to_owned()),
            bots: config.bots.iter().map(text).collect(),
            players: config.players,
            size: text(config.size),
            max_size: text(config.max_size),
            map: if MapPlan::built_in().contains(&config.map) { config.map.name().into() } else { self.map.clone() },
            time_limit: Some(config.rules.newest().time_limit_seconds),
            ..self.clone()
        }
    }
}

fn defaults() -> TextFile {
    TextFile::from_text("the built-in configuration", DEFAULT_TOML)
}

fn open(path: &Path) -> Result<TextFile, ConfigError> {
    let source = File::open(path).map_err(|cause| ConfigError::Unopened { path: path.to_owned(), cause })?;
    Ok(TextFile::read(path.display(), source)?)
}

/// The name of something that is built in stays as it is. Anything else that is there is a path.
fn name_or_path<T: FromStr>(written: &str, folder: Option<&Path>, warnings: &mut Vec<String>) -> String {
    let (word, folder) = (unquoted(written), folder.unwrap_or(Path::new("")));
    let path = paths::read(Path::new(written), folder, warnings).filter(|_| word.parse::<T>().is_err());
    path.filter(|path| path.exists() || word.contains(['.', '/'])).map_or(word.into(), |path| text(path.display()))
}

fn text(value: impl Display) -> String {
    value.to_string()
}
