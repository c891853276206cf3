//! The settings that the command line and the environment can give.

use std::net::SocketAddr;
use std::path::PathBuf;

use antfront_sim::bots::Strategy;
use antfront_sim::{Percent, Size};
use clap::ArgAction::Set;

use super::address;
use super::unquoted::unquoted;
use super::values::{boolean, decimal, whole};

#[derive(clap::Args, Clone, Debug, Default)]
#[command(mut_args = ignore_empty_variable)]
pub struct Flags {
    /// A TOML configuration. The environment and flags override it
    #[arg(long, env = "ANTFRONT_CONFIG", value_name = "FILE", global = true)]
    pub config: Option<PathBuf>,
    /// The address to listen on, for UDP and TCP; port 0 picks a free one [default: every address, port 26870]
    #[arg(long, env = "ANTFRONT_LISTEN", value_name = "ADDR:PORT", value_parser = address::listen)]
    pub listen: Option<SocketAddr>,
    /// The folder for the key, bans, running matches and replays
    #[arg(long, env = "ANTFRONT_DATA_DIR", value_name = "DIR", global = true)]
    pub data_dir: Option<PathBuf>,
    /// Serve /metrics and /healthz over HTTP here
    #[arg(long, env = "ANTFRONT_METRICS", value_name = "ADDR:PORT", value_parser = address::metrics)]
    pub metrics: Option<SocketAddr>,
    /// Serve the page and WebSockets over TCP, at the same address and port [default: true]
    #[arg(long, env = "ANTFRONT_WEB", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = boolean("web"))]
    pub web: Option<bool>,
    /// Give each match a link that opens its replay [default: true]
    #[arg(long, env = "ANTFRONT_SHARE_REPLAYS", num_args = 0..=1, require_equals = true)]
    #[arg(default_missing_value = "true", value_name = "BOOL", value_parser = boolean("share_replays"))]
    pub share_replays: Option<bool>,
    /// Serve HTTPS, with a certificate from Let's Encrypt, whose terms you then accept. Port 80 must lead here
    #[arg(long, env = "ANTFRONT_ACME", value_name = "NAME-OR-IP")]
    pub acme: Option<String>,
    /// Get that certificate from another authority
    #[arg(long, env = "ANTFRONT_ACME_DIRECTORY", value_name = "URL")]
    pub acme_directory: Option<String>,
    /// Where the authority's visit is answered [default: every address, port 80]
    #[arg(long, env = "ANTFRONT_ACME_LISTEN", value_name = "ADDR:PORT")]
    pub acme_listen: Option<String>,
    /// Serve HTTPS with this chain of certificates, in PEM. A reload reads it again
    #[arg(long, env = "ANTFRONT_TLS_CERT", value_name = "FILE")]
    pub tls_cert: Option<PathBuf>,
    /// Its private key, in PEM
    #[arg(long, env = "ANTFRONT_TLS_KEY", value_name = "FILE")]
    pub tls_key: Option<PathBuf>,
    /// The address that links name, behind a proxy or a tunnel
    #[arg(long, env = "ANTFRONT_PUBLIC_URL", value_name = "URL")]
    pub public_url: Option<String>,
    /// Believe X-Forwarded-For from these addresses or ranges
    #[arg(long, env = "ANTFRONT_TRUSTED_PROXY", value_name = "ADDRESS,…", value_delimiter = ',', action = Set)]
    pub trusted_proxy: Option<Vec<String>>,
    /// The seats that people take in a new match [default: 2]
    #[arg(long, env = "ANTFRONT_PLAYERS", value_name = "N")]
    #[arg(value_parser = whole::<u8>("players"))]
    pub players: Option<u8>,
    /// Add colonies that the server plays
    #[arg(long, env = "ANTFRONT_BOTS", value_name = "NAME,…", value_delimiter = ',', action = Set)]
    pub bots: Option<Vec<Strategy>>,
    /// Each colony's team, people first [default: each for itself]
    #[arg(long, env = "ANTFRONT_TEAMS", value_name = "TEAM,…", value_delimiter = ',', action = Set)]
    #[arg(value_parser = whole::<u8>("teams"))]
    pub teams: Option<Vec<u8>>,
    /// Each colony's income, people first. 100 is even [default: all even]
    #[arg(long, env = "ANTFRONT_HANDICAP", value_name = "PERCENT,…", value_delimiter = ',', action = Set)]
    #[arg(value_parser = |text: &str| Percent::handicap(unquoted(text)))]
    pub handicap: Option<Vec<Percent>>,
    /// One of the maps that `antfront maps` lists, or a file [default: meadow]
    #[arg(long, env = "ANTFRONT_MAP", value_name = "NAME-OR-FILE")]
    pub map: Option<String>,
    /// Play these maps in turn
    #[arg(long, env = "ANTFRONT_MAPS", value_name = "NAME-OR-FILE,…", value_delimiter = ',', action = Set)]
    pub maps: Option<Vec<String>>,
    /// How many ants a new match has: normal, large or vast [default: normal]
    #[arg(long, env = "ANTFRONT_SIZE", value_name = "SIZE", value_parser = |text: &str| unquoted(text).parse::<Size>())]
    pub size: Option<Size>,
    /// The largest size that a lobby may choose [default: vast]
    #[arg(long, env = "ANTFRONT_MAX_SIZE", value_name = "SIZE")]
    #[arg(value_parser = |text: &str| unquoted(text).parse::<Size>())]
    pub max_size: Option<Size>,
    /// Play one of the challenges that `antfront challenges` lists, or a file, with everyone on one team
    #[arg(long, env = "ANTFRONT_CHALLENGE", value_name = "NAME-OR-FILE")]
    pub challenge: Option<String>,
    /// The seed of a new match [default: a random one]
    #[arg(long, env = "ANTFRONT_SEED", value_name = "N")]
    #[arg(value_parser = whole::<u64>("seed"))]
    pub seed: Option<u64>,
    /// Game time until the harvest decides [default: 900]
    #[arg(long, env = "ANTFRONT_TIME_LIMIT", value_name = "SECONDS")]
    #[arg(value_parser = whole::<u32>("time_limit"))]
    pub time_limit: Option<u32>,
    /// Game seconds per real second [default: 1]
    #[arg(long, env = "ANTFRONT_SPEED", value_name = "X")]
    #[arg(value_parser = decimal("speed"))]
    pub speed: Option<f64>,
    /// A file of balance values that replace the built-in ones
    #[arg(long, env = "ANTFRONT_RULES", value_name = "FILE")]
    pub rules: Option<PathBuf>,
    /// Play only this revision of the rules [default: the newest that all of a match's players have]
    #[arg(long, env = "ANTFRONT_REVISION", value_name = "N", value_parser = whole::<u32>("revision"))]
    pub revision: Option<u32>,
    /// Exit once this many matches have ended
    #[arg(long, env = "ANTFRONT_MATCHES", value_name = "N")]
    #[arg(value_parser = whole::<u32>("matches"))]
    pub matches: Option<u32>,
    /// When told to stop, give running matches this long and then end them [default: keep them for a restart]
    #[arg(long, env = "ANTFRONT_DRAIN_SECONDS", value_name = "N", value_parser = whole::<u32>("drain_seconds"))]
    pub drain_seconds: Option<u32>,
    /// Ask everyone who joins for this. The environment hides it from other users
    #[arg(long, env = "ANTFRONT_PASSWORD", value_name = "P", hide_env_values = true, allow_hyphen_values = true)]
    pub password: Option<String>,
    /// The address that invites name
    #[arg(long, env = "ANTFRONT_ADVERTISE", value_name = "HOST[:PORT]")]
    pub advertise: Option<String>,
    /// Ask the router to forward the port [default: only when hosting from the game]
    #[arg(long, env = "ANTFRONT_UPNP", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = boolean("upnp"))]
    pub upnp: Option<bool>,
    /// List the game on the local network [default: only when hosting from the game]
    #[arg(long, env = "ANTFRONT_LAN", num_args = 0..=1, require_equals = true, default_missing_value = "true")]
    #[arg(value_name = "BOOL", value_parser = boolean("lan"))]
    pub lan: Option<bool>,
}

impl Flags {
    /// The variables that stand for flags.
    pub(super) fn variables() -> Vec<String> {
        let command = <Self as clap::Args>::augment_args(clap::Command::new(""));
        command.get_arguments().map(|flag| format!("ANTFRONT_{}", flag.get_id().as_str().to_uppercase())).collect()
    }
}

/// A service's template often passes on a variable that nobody has set. That must not take a file's password away.
fn ignore_empty_variable(flag: clap::Arg) -> clap::Arg {
    let is_empty = flag.get_env().and_then(std::env::var_os).is_some_and(|value| value.is_empty());
    if is_empty { flag.env(None) } else { flag }
}
