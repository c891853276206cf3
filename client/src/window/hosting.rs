//! The server inside the game's own process, and how friends reach it.

use std::net::{Ipv4Addr, SocketAddr};
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use antfront_format::protocol::{Invite, clean_name};
use antfront_server::Server;
use antfront_server::config::{Config, Flags};
use antfront_server::ops::AdminPorts;
use antfront_server::reach::{Listing, MappingStatus, PortMapping};
use antfront_server::storage::DataDir;
use tempfile::TempDir;

use crate::failure::Failure;
use crate::model::settings::Reach;
use crate::home::Home;
use crate::net::{JoinOptions, unfinished_match};

pub struct Hosting {
    /// Metrics and the admin commands, as on a dedicated server.
    _admin: Option<AdminPorts>,
    /// Behind a lock only because a resource must be `Sync`.
    server: Mutex<Server>,
    mapping: Option<PortMapping>,
    /// The host gave the address for invites, so the router's does not replace it.
    advertised: bool,
    _listing: Option<Listing>,
    /// A skirmish's data folder. The player's own replay is kept elsewhere.
    _scratch: Option<TempDir>,
}

/// The server's settings, with the defaults that suit a home rather than a data centre.
pub fn hosting_config(mut flags: Flags, home: &Home) -> Result<Config, Failure> {
    if flags.config.is_none() {
        flags.data_dir.get_or_insert_with(|| own_folder(home));
        flags.upnp.get_or_insert(true);
        flags.lan.get_or_insert(true);
    }
    Config::load(&flags).map_err(Failure::input)
}

fn own_folder(home: &Home) -> PathBuf {
    home.data.join("hosting")
}

/// Whether `seat` is in a game that this player hosted, whose server went down with the window.
pub fn was_hosted_here(seat: &JoinOptions, home: &Home) -> bool {
    let folder = Some(own_folder(home)).filter(|folder| folder.exists());
    let identity = folder.and_then(|folder| DataDir::open(&folder).ok()?.identity().ok());
    identity.is_some_and(|identity| seat.invite.fingerprint == Some(identity.fingerprint()))
}

/// A match that a crash left behind resumes only if the host can take their seat in it. Otherwise it would keep
/// them out of their own game. Its replay stays.
fn forget_stranded_matches(host_name: &str, home: &Home) {
    if unfinished_match(home).is_some_and(|seat| seat.name == host_name && was_hosted_here(&seat, home)) {
        return;
    }
    if let Ok(folder) = DataDir::open(&own_folder(home)) {
        folder.forget_matches();
    }
}

impl Hosting {
    pub fn for_friends(config: Config, host_name: &str, home: &Home) -> Result<Self, Failure> {
        if config.data_dir == own_folder(home) {
            forget_stranded_matches(host_name, home);
        }
        let Config { upnp, lan, .. } = config;
        let (advertised, has_password) = (config.advertise.is_some(), config.password.is_some());
        let server = Server::start(config).map_err(Failure::job)?;
        let _admin = Some(AdminPorts::open(&server).map_err(Failure::job)?);
        let name = format!("{}'s game", clean_name(host_name));
        let announce = || Listing::announce(server.address(), &name, &server.invite().to_string(), has_password);
        let _listing = lan.then(announce).flatten();
        let mapping = upnp.then(|| PortMapping::request(server.address()));
        Ok(Self { _admin, server: server.into(), mapping, advertised, _listing, _scratch: None })
    }

    pub fn for_one(config: Config) -> Result<Self, Failure> {
        let scratch = TempDir::with_prefix("antfront-")
            .map_err(|error| Failure::job(format!("cannot make a temporary folder: {error}. Check TMPDIR")))?;
        let listen = SocketAddr::from((Ipv4Addr::LOCALHOST, 0));
        let config = Config { listen, data_dir: scratch.path().into(), players: 1, open_matches: false, ..config };
        let server = Server::start(config).map_err(Failure::job)?;
        Ok(Self {
            _admin: None,
            server: server.into(),
            mapping: None,
            advertised: false,
            _listing: None,
            _scratch: Some(scratch),
        })
    }

    pub fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// The invite that works from furthest away.
    pub fn invite(&self) -> Invite {
        match self.router() {
            Some(MappingStatus::Open { outside }) if !self.advertised => {
                Invite { host: outside.ip().to_string(), port: outside.port(), ..self.server().invite() }
            }
            _ => self.server().invite(),
        }
    }

    pub fn reach(&self) -> Reach {
        match self.mapping {
            _ if self.server().address().ip().is_loopback() => Reach::ThisComputer,
            Some(_) => Reach::Internet,
            None => Reach::Network,
        }
    }

    /// What the router said, if it was asked.
    pub fn router(&self) -> Option<MappingStatus> {
        self.mapping.as_ref().map(PortMapping::status)
    }
}
