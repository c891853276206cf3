//! The server's settings: file, environment and flags.

mod access;
mod address;
mod environment;
mod flags;
mod log_filter;
mod paths;
mod settings;
mod unquoted;
mod validate;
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
use antfront_sim::{MapPlan, Percent, RULES_REVISION, Rulebook, Size};

pub use self::access::{Access, Acme, Https};
pub(crate) use self::address::advertised;
pub use self::environment::tidy_environment;
pub use self::flags::Flags;
pub(crate) use self::log_filter::LogFilter;
pub use self::settings::Settings;

/// A commented configuration. It is also where every default comes from.
pub const DEFAULT_TOML: &str = include_str!("defaults.toml");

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
    /// The countdown before a match in which a person plays.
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
        let https_differs = match (&self.access.https, &new.access.https) {
            // A reload reads the certificate's files again, wherever they are now.
            (Some(Https::Files { .. }), Some(Https::Files { .. })) => false,
            (old, new) => old != new,
        };
        let keys = [
            ("listen", self.listen != new.listen),
            ("data_dir", self.data_dir != new.data_dir),
            ("metrics", self.metrics != new.metrics),
            ("web", self.web != new.web),
            ("share_replays", self.share_replays != new.share_replays),
            ("drain_seconds", self.drain_seconds != new.drain_seconds),
            ("upnp", self.upnp != new.upnp),
            ("lan", self.lan != new.lan),
            ("public_url", self.access.public_url != new.access.public_url),
            ("exempt_loopback", self.limits.exempt_loopback != new.limits.exempt_loopback),
            ("exempt_loopback_tcp", self.limits.exempt_loopback_tcp != new.limits.exempt_loopback_tcp),
            ("trusted_proxy", self.access.trusted_proxies != new.access.trusted_proxies),
            // Under Agones the sidecar has filled it in, so a file that leaves it out is no change.
            ("advertise", new.advertise.is_some() && self.advertise != new.advertise),
            ("acme, tls_cert", https_differs),
        ];
        keys.into_iter().filter_map(|(key, differs)| differs.then_some(key)).collect()
    }
}
