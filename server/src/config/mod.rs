//! The server's settings: file, environment and flags.

mod access;
mod address;
mod environment;
mod flags;
mod log_filter;
mod paths;
mod settings;
mod unquoted;
mod values;

use std::net::SocketAddr;
use std::path::PathBuf;

use antfront_format::protocol::Colours;
use antfront_format::secret::Digest;
use antfront_server_core::{HostSettings, Preset, Signboard, Target};
pub use antfront_server_core::{Limits, Start};
use antfront_sim::bots::Strategy;
use antfront_sim::challenge::ChallengePlan;
use antfront_sim::text_file::TextFileError;
use antfront_sim::{MAX_COLONIES, MapPlan, Percent, RULES_REVISION, Rulebook, Setup, Size, TeamId};

pub use self::access::{Access, Acme, Https};
pub(crate) use self::address::advertised;
pub use self::environment::tidy_environment;
pub use self::flags::Flags;
pub use self::log_filter::LogFilter;
pub use self::settings::Settings;

/// A commented configuration. It is also where every default comes from.
pub const DEFAULT_TOML: &str = include_str!("defaults.toml");

const MAX_PASSWORD_BYTES: usize = 128;
const MAX_DRAIN_SECONDS: u32 = 24 * 3600;

/// What a server runs with. `defaults.toml` explains each field.
#[derive(Clone, Debug)]
pub struct Config {
    pub listen: SocketAddr,
    pub advertise: Option<String>,
    pub data_dir: PathBuf,
    pub metrics: Option<SocketAddr>,
    pub web: bool,
    pub access: Access,
    pub allow: Vec<Target>,
    pub moderators: Vec<Digest>,
    pub presets: Vec<Preset>,
    pub rotation: Vec<MapPlan>,
    /// What a reload reads again.
    pub flags: Option<Box<Flags>>,
    pub share_replays: bool,
    pub signboard: Signboard,
    pub listed: bool,
    pub password: Option<String>,
    pub open_matches: bool,
    pub matches: Option<u32>,
    pub drain_seconds: Option<u32>,
    pub upnp: bool,
    pub lan: bool,
    pub players: u8,
    pub bots: Vec<Strategy>,
    pub teams: Vec<u8>,
    pub handicaps: Vec<Percent>,
    pub map: MapPlan,
    pub size: Size,
    pub max_size: Size,
    pub challenge: Option<ChallengePlan>,
    pub seed: Option<u64>,
    pub speed: f64,
    /// With the time limit applied.
    pub rules: Rulebook,
    pub revision: Option<u32>,
    pub limits: Limits,
    /// Before a match in which a person plays.
    pub countdown_seconds: u32,
    /// The server runs inside a player's game.
    pub hosted_by_player: bool,
    /// Makes the first match go on from a replay.
    pub start_from: Option<Start>,
    pub colours: Colours,
    /// What may not have been read as the host meant it. They are to be shown at the start.
    pub warnings: Vec<String>,
}

#[derive(Debug, thiserror::Error)]
pub enum ConfigError {
    #[error(transparent)]
    File(#[from] TextFileError),
    #[error("cannot open {}: {cause}. Check the path", path.display())]
    Unopened { path: PathBuf, cause: std::io::Error },
    #[error("`{key}` {cause}")]
    Setting { key: String, cause: String },
    #[error("{} {cause}", values::flag_or_variable(key))]
    Flag { key: String, cause: String },
}

impl ConfigError {
    fn setting(key: impl Into<String>, cause: impl Into<String>) -> Self {
        Self::Setting { key: key.into(), cause: cause.into() }
    }
}

impl Default for Config {
    fn default() -> Self {
        Settings::default().resolve(Vec::new()).expect("the built-in configuration is valid")
    }
}

impl Config {
    /// The defaults, overridden by the file, then the environment, then the flags.
    pub fn load(flags: &Flags) -> Result<Self, ConfigError> {
        Settings::load(flags).map(|(_, config)| config)
    }

    pub fn validate(&self) -> Result<(), ConfigError> {
        let wrong = |key, cause: String| Err(ConfigError::setting(key, cause));
        let colonies = usize::from(self.players) + self.bots.len();
        self.validate_terms(colonies)?;
        if !self.web && (self.access.https.is_some() || self.access.public_url.is_some()) {
            return wrong("web", "is off, so nothing is served over HTTPS or through a proxy".into());
        }
        let has_name = self.advertise.is_some() || self.access.public_url.is_some();
        if matches!(self.access.https, Some(Https::Files { .. })) && !has_name {
            return wrong("tls_cert", "needs advertise too, so that links have the name on the certificate".into());
        }
        if self.challenge.is_none() && !(2..=MAX_COLONIES).contains(&colonies) {
            let key = if self.bots.len() >= MAX_COLONIES - 1 { "bots" } else { "players" };
            let found = format!("{} for people and {} for bots", self.players, self.bots.len());
            return wrong(key, format!("must leave 2 to {MAX_COLONIES} colonies, not {found}. Change players or bots"));
        }
        if let Some(first) = self.teams.first() {
            let in_range = self.teams.iter().all(|&team| (1..=MAX_COLONIES).contains(&usize::from(team)));
            if self.teams.len() != colonies || !in_range || self.teams.iter().all(|team| team == first) {
                let each = format!("a team from 1 to {MAX_COLONIES} for each of the {colonies} colonies");
                return wrong("teams", format!("must name {each}, and at least two different ones"));
            }
        }
        if !(0.01..=1000.0).contains(&self.speed) {
            return wrong("speed", format!("must be from 0.01 to 1000, not {}", self.speed));
        }
        if self.matches == Some(0) {
            return wrong("matches", "must be at least 1. Leave it out to run on".into());
        }
        if let Some(seconds) = self.drain_seconds.filter(|&seconds| seconds > MAX_DRAIN_SECONDS) {
            return wrong("drain_seconds", format!("must be at most {MAX_DRAIN_SECONDS}, not {seconds}"));
        }
        if self.password.as_ref().is_some_and(|password| password.len() > MAX_PASSWORD_BYTES) {
            return wrong("password", format!("must be at most {MAX_PASSWORD_BYTES} bytes long"));
        }
        if let Some(Err(cause)) = self.advertise.as_deref().map(advertised) {
            return wrong("advertise", cause);
        }
        if let Some(revision) = self.revision.filter(|revision| !(1..=RULES_REVISION).contains(revision)) {
            return wrong("revision", format!("must be from 1 to {RULES_REVISION} in this release, not {revision}"));
        }
        self.limits.check().map_err(|error| ConfigError::setting(format!("limits.{}", error.key), error.to_string()))
    }

    /// Checks the map, the size, the handicaps and the challenge against the seats and the revision.
    fn validate_terms(&self, colonies: usize) -> Result<(), ConfigError> {
        let wrong = |key, cause: String| Err(ConfigError::setting(key, cause));
        let is_uneven = self.handicaps.iter().any(|&income| income != Percent::EVEN);
        if self.handicaps.len() > colonies {
            return wrong(
                "handicap",
                format!("names {} incomes, and there are {colonies} colonies", self.handicaps.len()),
            );
        }
        let later = [
            ("challenge", self.challenge.is_some()),
            ("map", self.map.kind().is_none()),
            ("maps", self.rotation.iter().any(|map| map.kind().is_none())),
            ("handicap", is_uneven),
            ("size", self.size != Size::Normal),
        ];
        if let Some((key, _)) = later.into_iter().find(|&(_, is_used)| is_used && self.revision == Some(1)) {
            return wrong(
                key,
                "asks for something that revision 1 of the rules lacks. Change it, or the revision".into(),
            );
        }
        if self.size > self.max_size {
            return wrong("size", format!("is {}, which is more than the max_size, {}", self.size, self.max_size));
        }
        let teams = (1..=colonies.clamp(2, MAX_COLONIES) as u8).map(TeamId).collect();
        if let Ok(normal) = Setup::generate(self.rules.newest().clone(), &self.map, teams, 0)
            && let Err(error) = normal.at_size(self.size)
        {
            return wrong("size", format!("is wrong: {error}"));
        }
        match &self.challenge {
            Some(challenge) if !(1..=challenge.players).contains(&colonies) => {
                let takes = if challenge.players == 1 {
                    "1 player".into()
                } else {
                    format!("1 to {} players", challenge.players)
                };
                wrong("challenge", format!("takes {takes}, not {} people and {} bots", self.players, self.bots.len()))
            }
            Some(_) if !self.teams.is_empty() => {
                wrong("teams", "cannot be set in a challenge: all play together".into())
            }
            Some(_) if !self.rotation.is_empty() => wrong("maps", "cannot be set in a challenge".into()),
            Some(_) if self.size != Size::Normal => wrong("size", "cannot be set in a challenge".into()),
            Some(_) if is_uneven => {
                wrong("handicap", "cannot be set in a challenge, whose medals need even terms".into())
            }
            _ => Ok(()),
        }
    }

    /// The part that the hub and the rooms need.
    pub fn host_settings(&self) -> HostSettings {
        let config = self.clone();
        HostSettings {
            password: config.password,
            open_matches: config.open_matches,
            matches: config.matches,
            players: config.players,
            bots: config.bots,
            teams: config.teams,
            handicaps: config.handicaps,
            map: config.map,
            size: config.size,
            max_size: config.max_size,
            challenge: config.challenge,
            seed: config.seed,
            speed: config.speed,
            rules: config.rules,
            limits: config.limits,
            start_from: config.start_from,
            colours: config.colours,
            countdown_seconds: config.countdown_seconds,
            revisions: config.revision.map_or(1..=RULES_REVISION, |only| only..=only),
            hosted_by_player: config.hosted_by_player,
            rotation: config.rotation,
            allow: config.allow,
            moderators: config.moderators,
            presets: config.presets,
            signboard: (config.web && !config.hosted_by_player).then_some(config.signboard),
            listed: config.listed,
        }
    }

    /// The keys that differ in `new`, and that a running server cannot change.
    pub(crate) fn needs_restart_for(&self, new: &Self) -> Vec<&'static str> {
        let mut keys = Vec::new();
        macro_rules! compare {
            ($($($field:ident).+),*) => {$(
                keys.extend((self.$($field).+ != new.$($field).+).then(|| [$(stringify!($field)),+].last().copied()).flatten());
            )*};
        }
        compare!(listen, data_dir, metrics, web, share_replays, drain_seconds, upnp, lan);
        compare!(access.public_url, limits.exempt_loopback, limits.exempt_loopback_tcp);
        keys.extend((self.access.trusted_proxies != new.access.trusted_proxies).then_some("trusted_proxy"));
        // Under Agones, the sidecar has filled it in.
        keys.extend((new.advertise.is_some() && self.advertise != new.advertise).then_some("advertise"));
        match (&self.access.https, &new.access.https) {
            (Some(Https::Files { .. }), Some(Https::Files { .. })) => {}
            (old, new) => keys.extend((old != new).then_some("acme, tls_cert")),
        }
        keys
    }
}
