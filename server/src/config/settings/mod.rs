//! The settings as they are written, and how the file and the flags combine.

mod preset;

use std::fmt::Display;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use antfront_format::protocol::FrontPage;
use antfront_server_core::Signboard;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::rules::MAX_TIME_LIMIT_SECONDS;
use antfront_sim::text_file::{ChoiceError, TextFile, TextFileError, named_or_file};
use antfront_sim::{MapPlan, Percent, Rulebook, UnknownName};
use serde::{Deserialize, Serialize};

use self::preset::PresetSettings;
use super::access::{self, Access, Acme, Https};
use super::unquoted::unquoted;
use super::{Config, ConfigError, DEFAULT_TOML, Flags, Limits, LogFilter, address, environment, paths};

const COUNTDOWN_SECONDS: u32 = 3;
/// With the built-in ones, they must fit the list that a lobby is sent.
const MAX_ROTATION: usize = 32;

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

    /// Gives the keys that the flags have set.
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

    pub(super) fn resolve(&self, mut warnings: Vec<String>) -> Result<Config, ConfigError> {
        warnings.extend(environment::odd_password(filled(&self.password)));
        warnings.extend(LogFilter::from_environment().warnings);
        let wrong = |key| move |cause| ConfigError::setting(key, cause);
        let challenge =
            filled(&self.challenge).map(|word| chosen("challenge", word, ChallengePlan::from_file, &mut warnings));
        let challenge = challenge.transpose()?;
        if challenge.is_some() && (self.time_limit.is_some() || self.rules.is_some()) {
            warnings.push("a challenge has its own rules and time limit, so yours apply only to other matches".into());
        }
        if self.maps.len() > MAX_ROTATION {
            return Err(wrong("maps")(format!("takes at most {MAX_ROTATION} maps")));
        }
        let mut rotation = Vec::new();
        for word in &self.maps {
            let map = chosen("maps", word, MapPlan::from_file, &mut warnings)?;
            if rotation.contains(&map) {
                return Err(wrong("maps")(format!("has {} twice", map.name())));
            }
            rotation.push(map);
        }
        let handicaps = self.handicap.iter().map(|income| Percent::handicap(income));
        let config = Config {
            listen: address::listen(&self.listen).map_err(wrong("listen"))?,
            advertise: filled(&self.advertise).map(|host| host.trim().to_owned()),
            data_dir: self.data_dir.clone().unwrap_or_else(|| default_data_dir(&mut warnings)),
            metrics: filled(&self.metrics).map(address::metrics).transpose().map_err(wrong("metrics"))?,
            password: filled(&self.password).map(str::to_owned),
            web: self.web,
            access: self.access()?,
            allow: each(&self.allow).map_err(wrong("allow"))?,
            moderators: each(&self.moderators).map_err(wrong("moderators"))?,
            presets: Vec::new(),
            rotation,
            flags: None,
            share_replays: self.share_replays,
            signboard: self.signboard()?,
            listed: self.listed,
            open_matches: self.open_matches,
            matches: self.matches,
            drain_seconds: self.drain_seconds,
            upnp: self.upnp,
            lan: self.lan,
            players: self.players(challenge.as_ref()),
            bots: each(&self.bots).map_err(wrong("bots"))?,
            teams: self.teams.clone(),
            handicaps: handicaps
                .collect::<Result<_, _>>()
                .map_err(|cause| wrong("handicap")(format!("is wrong: {cause}")))?,
            map: chosen("map", &self.map, MapPlan::from_file, &mut warnings)?,
            size: named(&self.size).map_err(wrong("size"))?,
            max_size: named(&self.max_size).map_err(wrong("max_size"))?,
            challenge,
            seed: self.seed,
            speed: self.speed,
            rules: self.read_rules(&mut warnings)?,
            revision: self.revision,
            limits: self.limits,
            hosted_by_player: false,
            start_from: None,
            colours: Default::default(),
            countdown_seconds: COUNTDOWN_SECONDS,
            warnings,
        };
        config.validate()?;
        Ok(config)
    }

    fn signboard(&self) -> Result<Signboard, ConfigError> {
        let (name, welcome) = (self.name.trim().to_owned(), self.welcome.trim().replace("\r\n", "\n"));
        for (key, found, most, unit) in [
            ("name", name.chars().count(), FrontPage::MAX_NAME_CHARS, "characters"),
            ("welcome", welcome.chars().count(), FrontPage::MAX_WELCOME_CHARS, "characters"),
            ("welcome", welcome.lines().count(), FrontPage::MAX_WELCOME_LINES, "lines"),
        ] {
            if found > most {
                return Err(ConfigError::setting(key, format!("takes at most {most} {unit}, not {found}")));
            }
        }
        Ok(Signboard { name, welcome })
    }

    fn access(&self) -> Result<Access, ConfigError> {
        let wrong = |key| move |cause| ConfigError::setting(key, cause);
        let acme = |name| {
            let (name, None) = address::advertised(name).map_err(wrong("acme"))? else {
                return Err(wrong("acme")(
                    "takes a name or an IP address with no port. Set the port with listen".into(),
                ));
            };
            let listen = address::listen(&self.acme_listen).map_err(wrong("acme_listen"))?;
            Ok(Acme { name, directory: unquoted(&self.acme_directory).into(), listen })
        };
        let proxies = Vec::from_iter(self.trusted_proxy.iter().filter(|it| !it.trim().is_empty()).cloned());
        Ok(Access {
            public_url: filled(&self.public_url).map(access::public_url).transpose().map_err(wrong("public_url"))?,
            trusted_proxies: each(&proxies).map_err(wrong("trusted_proxy"))?,
            https: Https::choose(
                filled(&self.acme).map(acme).transpose()?,
                self.tls_cert.clone(),
                self.tls_key.clone(),
            )?,
        })
    }

    /// The default is two seats, which must not stand in the way of a challenge for one.
    fn players(&self, challenge: Option<&ChallengePlan>) -> u8 {
        let is_alone = challenge.is_some_and(|challenge| challenge.players == 1);
        if is_alone && self.players == 2 { u8::from(self.bots.is_empty()) } else { self.players }
    }

    fn read_rules(&self, warnings: &mut Vec<String>) -> Result<Rulebook, ConfigError> {
        let file = self.rules.as_deref().map(open).transpose()?;
        let mut rules = file.as_ref().map(Rulebook::from_file).transpose()?.unwrap_or_default();
        warnings.extend(file.iter().flat_map(TextFile::warnings).map(text));
        if let Some(seconds) = self.time_limit {
            if !(1..=MAX_TIME_LIMIT_SECONDS).contains(&seconds) {
                let cause = format!("must be from 1 to {MAX_TIME_LIMIT_SECONDS} seconds, not {seconds}");
                return Err(ConfigError::setting("time_limit", cause));
            }
            rules.set_time_limit(seconds);
        }
        Ok(rules)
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

fn chosen<T: FromStr<Err = UnknownName>>(
    key: &str,
    word: &str,
    read: fn(&TextFile) -> Result<T, TextFileError>,
    warnings: &mut Vec<String>,
) -> Result<T, ConfigError> {
    match named_or_file(word, |path| File::open(path), read) {
        Ok((chosen, oddities)) => {
            warnings.extend(oddities.into_iter().map(text));
            Ok(chosen)
        }
        Err(ChoiceError::File(error)) => Err(error.into()),
        Err(unknown) => Err(ConfigError::setting(key, format!("is wrong: {unknown}"))),
    }
}

fn text(value: impl Display) -> String {
    value.to_string()
}

/// An empty value turns a setting off, so that a flag can undo the file.
fn filled(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

fn named<T: FromStr<Err: Display>>(name: &str) -> Result<T, String> {
    name.parse().map_err(|cause| format!("is wrong: {cause}"))
}

fn each<T: FromStr<Err: Display>>(names: &[String]) -> Result<Vec<T>, String> {
    names.iter().map(|name| named(unquoted(name))).collect()
}

fn default_data_dir(warnings: &mut Vec<String>) -> PathBuf {
    let home = std::env::var_os("ANTFRONT_HOME").unwrap_or_default();
    if let Some(home) = paths::read(Path::new(&home), Path::new(""), warnings) {
        return home.join("server");
    }
    directories::ProjectDirs::from("", "", "antfront-server")
        .map_or_else(|| "antfront-data".into(), |folders| folders.data_dir().to_owned())
}
