//! Turns the settings as they are written into a [`Config`]: it parses each value, and reads the files that they name.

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

use super::{Settings, open, text};
use crate::config::access::{self, Access, Acme, Https};
use crate::config::unquoted::unquoted;
use crate::config::{Config, ConfigError, LogFilter, address, environment, paths};

const COUNTDOWN_SECONDS: u32 = 3;
/// With the built-in ones, they must fit the list that a lobby is sent.
const MAX_ROTATION: usize = 32;

impl Settings {
    pub(in crate::config) fn resolve(&self, mut warnings: Vec<String>) -> Result<Config, ConfigError> {
        warnings.extend(environment::odd_password(non_empty(&self.password)));
        warnings.extend(LogFilter::from_environment().warnings);
        let wrong = |key| move |cause| ConfigError::setting(key, cause);
        let challenge = non_empty(&self.challenge)
            .map(|word| built_in_or_file("challenge", word, ChallengePlan::from_file, &mut warnings));
        let challenge = challenge.transpose()?;
        if challenge.is_some() && (self.time_limit.is_some() || self.rules.is_some()) {
            warnings.push("a challenge has its own rules and time limit, so yours apply only to other matches".into());
        }
        if self.maps.len() > MAX_ROTATION {
            return Err(wrong("maps")(format!("takes at most {MAX_ROTATION} maps")));
        }
        let mut rotation = Vec::new();
        for word in &self.maps {
            let map = built_in_or_file("maps", word, MapPlan::from_file, &mut warnings)?;
            if rotation.contains(&map) {
                return Err(wrong("maps")(format!("has {} twice", map.name())));
            }
            rotation.push(map);
        }
        let handicaps = self.handicap.iter().map(|income| Percent::handicap(income));
        let config = Config {
            listen: address::listen(&self.listen).map_err(wrong("listen"))?,
            advertise: non_empty(&self.advertise).map(|host| host.trim().to_owned()),
            data_dir: self.data_dir.clone().unwrap_or_else(|| default_data_dir(&mut warnings)),
            metrics: non_empty(&self.metrics).map(address::metrics).transpose().map_err(wrong("metrics"))?,
            password: non_empty(&self.password).map(str::to_owned),
            web: self.web,
            access: self.access()?,
            allow: parse_each(&self.allow).map_err(wrong("allow"))?,
            moderators: parse_each(&self.moderators).map_err(wrong("moderators"))?,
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
            bots: parse_each(&self.bots).map_err(wrong("bots"))?,
            teams: self.teams.clone(),
            handicaps: handicaps
                .collect::<Result<_, _>>()
                .map_err(|cause| wrong("handicap")(format!("is wrong: {cause}")))?,
            map: built_in_or_file("map", &self.map, MapPlan::from_file, &mut warnings)?,
            size: parse_one(&self.size).map_err(wrong("size"))?,
            max_size: parse_one(&self.max_size).map_err(wrong("max_size"))?,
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
            public_url: non_empty(&self.public_url).map(access::public_url).transpose().map_err(wrong("public_url"))?,
            trusted_proxies: parse_each(&proxies).map_err(wrong("trusted_proxy"))?,
            https: Https::choose(
                non_empty(&self.acme).map(acme).transpose()?,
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
}

fn built_in_or_file<T: FromStr<Err = UnknownName>>(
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

/// An empty value turns a setting off, so that a flag can undo the file.
fn non_empty(value: &Option<String>) -> Option<&str> {
    value.as_deref().filter(|value| !value.is_empty())
}

pub(super) fn parse_one<T: FromStr<Err: Display>>(name: &str) -> Result<T, String> {
    name.parse().map_err(|cause| format!("is wrong: {cause}"))
}

fn parse_each<T: FromStr<Err: Display>>(names: &[String]) -> Result<Vec<T>, String> {
    names.iter().map(|name| parse_one(unquoted(name))).collect()
}

fn default_data_dir(warnings: &mut Vec<String>) -> PathBuf {
    let home = std::env::var_os("ANTFRONT_HOME").unwrap_or_default();
    if let Some(home) = paths::read(Path::new(&home), Path::new(""), warnings) {
        return home.join("server");
    }
    directories::ProjectDirs::from("", "", "antfront-server")
        .map_or_else(|| "antfront-data".into(), |folders| folders.data_dir().to_owned())
}
