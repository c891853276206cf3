//! The server inside the game's own process, and how friends reach it.

use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::mpsc::Receiver;
use std::sync::{Mutex, MutexGuard, PoisonError};

use antfront_client_core::{JoinOptions, unfinished_match};
use antfront_format::protocol::{Invite, clean_name};
use antfront_gui::model::settings::Reach;
use antfront_gui::model::shell::{Access, Directions, HostedServer, Tone};
use antfront_server::Server;
use antfront_server::config::{Config, Flags};
use antfront_server::ops::AdminPorts;
use antfront_server::reach::{Listing, MappingStatus, PortMapping};
use antfront_server::report::Event;
use antfront_server::storage::DataDir;

use crate::failure::Failure;
use crate::home::Home;
use crate::tools::output;

pub struct Hosting {
    /// Metrics and the admin commands, as on a dedicated server.
    _admin: AdminPorts,
    /// Behind a lock only because a resource must be `Sync`.
    server: Mutex<Server>,
    own_seat: JoinOptions,
    mapping: Option<PortMapping>,
    /// The host gave the address for invites, so the router's does not replace it.
    advertised: bool,
    has_tunnel: bool,
    _listing: Option<Listing>,
    /// The host has left on purpose, so the matches end with the server.
    is_ending: bool,
}

/// The server's settings, with the defaults that suit a home rather than a data centre.
pub fn hosting_config(mut flags: Flags, home: &Home) -> Result<Config, Failure> {
    if flags.config.is_none() {
        flags.data_dir.get_or_insert_with(|| own_folder(home));
        flags.upnp.get_or_insert(true);
        flags.lan.get_or_insert(true);
    }
    let config = Config::load(&flags).map_err(Failure::input)?;
    config.warnings.iter().for_each(|warning| output::remark(format_args!("warning: {warning}")));
    Ok(Config { hosted_by_player: true, ..config })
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
    pub fn start(config: Config, host_name: &str, home: &Home) -> Result<Self, Failure> {
        if config.data_dir == own_folder(home) {
            forget_stranded_matches(host_name, home);
        }
        let Config { upnp, lan, .. } = config;
        let (advertised, password) = (config.advertise.is_some(), config.password.clone());
        let has_tunnel = config.access.public_url.is_some();
        let server = Server::start(config).map_err(Failure::job)?;
        let admin = AdminPorts::open(&server).inspect_err(|_| server.handle().stop()).map_err(Failure::job)?;

        let name = format!("{}'s game", clean_name(host_name));
        let announce = || Listing::announce(server.address(), &name, &server.invite().to_string(), password.is_some());
        Ok(Self {
            _admin: admin,
            _listing: lan.then(announce).flatten(),
            mapping: upnp.then(|| PortMapping::request(server.address(), server.serves_tcp())),
            own_seat: JoinOptions { password, ..JoinOptions::new(server.local_invite(), host_name) },
            server: server.into(),
            advertised,
            has_tunnel,
            is_ending: false,
        })
    }

    /// Only the first call gets the events.
    pub fn events(&mut self) -> Receiver<Event> {
        self.server().events()
    }

    fn server(&self) -> MutexGuard<'_, Server> {
        self.server.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl HostedServer for Hosting {
    fn own_seat(&self) -> JoinOptions {
        self.own_seat.clone()
    }

    fn reach(&self) -> Reach {
        match self.mapping {
            _ if self.server().address().ip().is_loopback() => Reach::ThisComputer,
            Some(_) => Reach::Internet,
            None => Reach::Network,
        }
    }

    fn access(&self) -> Access {
        let (server, router) = (self.server(), self.mapping.as_ref().map(PortMapping::status));
        let has_page = server.why_not_in_browsers().is_none();
        if let Some(link) = server.link().filter(|_| self.has_tunnel) {
            let explanation = format!("Friends come through {}, while your tunnel runs.", link.origin());
            // The installed game takes the same link.
            let far = Directions { invite: (!has_page).then(|| link.to_string()), link: Some(link.to_string()) };
            return Access { near: far.clone(), far, has_page, label: "Tunnel", explanation, tone: Tone::Plain };
        }
        let directions = |for_invite: Option<SocketAddr>, for_link: Option<SocketAddr>| {
            let at = |outside: Option<SocketAddr>, invite: Invite| match outside.filter(|_| !self.advertised) {
                Some(outside) => Invite { host: outside.ip().to_string(), port: outside.port(), ..invite }.to_string(),
                None => invite.to_string(),
            };
            Directions {
                invite: Some(at(for_invite, server.invite())),
                link: server.link().map(|link| at(for_link, link)),
            }
        };
        let outside = |of: fn(&MappingStatus) -> Option<SocketAddr>| router.as_ref().and_then(of);
        let (label, tone, explanation) = who_can_join(&server, router.as_ref());
        Access {
            far: directions(outside(MappingStatus::outside_for_invite), outside(MappingStatus::outside_for_link)),
            near: directions(None, None),
            has_page,
            label,
            explanation,
            tone,
        }
    }

    fn end_matches(&mut self) {
        self.is_ending = true;
    }
}

impl Drop for Hosting {
    fn drop(&mut self) {
        if !self.is_ending {
            self.server().handle().stop();
        }
    }
}

fn who_can_join(server: &Server, router: Option<&MappingStatus>) -> (&'static str, Tone, String) {
    match router {
        _ if server.address().ip().is_loopback() => {
            ("This computer", Tone::Plain, "Only another window on this computer can join.".into())
        }
        None | Some(MappingStatus::NotNeeded) => {
            let (protocols, port) = (if server.serves_tcp() { "TCP and UDP" } else { "UDP" }, server.address().port());
            let advice = format!("For friends further away, forward {protocols} port {port} on your router.");
            ("Your network", Tone::Plain, advice)
        }
        Some(status @ MappingStatus::Asking) => (status.label(), Tone::Plain, status.to_string()),
        Some(status) => (status.label(), if status.is_good() { Tone::Good } else { Tone::Warning }, status.to_string()),
    }
}
