//! Lists a game on the local network, and finds the others there, by multicast DNS.

use std::collections::BTreeMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use antfront_format::protocol::{Invite, clean_name};
use mdns_sd::{IfKind, ResolvedService, ServiceDaemon, ServiceEvent, ServiceInfo};

use crate::lock::locked;

const SERVICE: &str = "_antfront._udp.local.";
const MAX_GAMES: usize = 64;

/// A game on the network's list, until this is dropped.
pub struct Listing {
    daemon: Daemon,
    full_name: String,
}

impl Listing {
    /// Does nothing for a game on loopback. A failure is logged: the invite still works.
    pub fn announce(listening: SocketAddr, name: &str, invite: &str, password: bool) -> Option<Self> {
        if listening.ip().to_canonical().is_loopback() {
            return None;
        }
        Self::register(listening, name, invite, password)
            .map_err(|error| tracing::warn!("cannot list the game on the local network: {error}"))
            .ok()
    }

    fn register(listening: SocketAddr, name: &str, invite: &str, password: bool) -> Result<Self, mdns_sd::Error> {
        let daemon = Daemon::start()?;
        let instance = format!("antfront-{:08x}", getrandom::u32().unwrap_or(std::process::id()));
        let text = [("name", &*clean_name(name)), ("invite", invite), ("password", if password { "1" } else { "0" })];
        let host = format!("{instance}.local.");
        let service =
            |addresses: &str| ServiceInfo::new(SERVICE, &instance, &host, addresses, listening.port(), &text[..]);
        let service = if listening.ip().is_unspecified() {
            service("")?.enable_addr_auto()
        } else {
            service(&listening.ip().to_string())?
        };
        let full_name = service.get_fullname().to_owned();
        daemon.0.register(service)?;
        Ok(Self { daemon, full_name })
    }
}

impl Drop for Listing {
    fn drop(&mut self) {
        if let Ok(withdrawn) = self.daemon.0.unregister(&self.full_name) {
            withdrawn.recv_timeout(Duration::from_millis(500)).ok();
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct LanGame {
    pub name: String,
    pub invite: String,
    pub password: bool,
}

impl LanGame {
    fn of(service: &ResolvedService) -> Option<Self> {
        let announced: Invite = service.get_property_val_str("invite")?.parse().ok()?;
        // The announced invite may name the router's outside, which often cannot be reached from within.
        let host = service.get_addresses_v4().into_iter().min_by_key(|ip| (ip.to_string() != announced.host, *ip))?;
        Some(Self {
            name: clean_name(service.get_property_val_str("name")?),
            invite: Invite { host: host.to_string(), port: service.port, ..announced }.to_string(),
            password: service.get_property_val_str("password") == Some("1"),
        })
    }
}

/// Watches the network's list, until this is dropped.
pub struct LanSearch {
    games: Arc<Mutex<BTreeMap<String, LanGame>>>,
    _daemon: Daemon,
}

impl LanSearch {
    pub fn start() -> Result<Self, String> {
        let failed = |error| format!("Cannot look for games on the local network: {error}. Paste an invite instead.");
        let daemon = Daemon::start().map_err(failed)?;
        let events = daemon.0.browse(SERVICE).map_err(failed)?;
        let games = Arc::new(Mutex::new(BTreeMap::new()));
        let found = Arc::clone(&games);
        std::thread::spawn(move || {
            for event in events {
                let mut games = locked(&found);
                match event {
                    ServiceEvent::ServiceResolved(service) if games.len() < MAX_GAMES => {
                        games.extend(LanGame::of(&service).map(|game| (service.fullname, game)));
                    }
                    ServiceEvent::ServiceRemoved(_, full_name) => drop(games.remove(&full_name)),
                    _ => {}
                }
            }
        });
        Ok(Self { games, _daemon: daemon })
    }

    pub fn games(&self) -> Vec<LanGame> {
        locked(&self.games).values().cloned().collect()
    }
}

/// The library's thread runs on unless it is told to stop.
struct Daemon(ServiceDaemon);

impl Daemon {
    fn start() -> Result<Self, mdns_sd::Error> {
        let daemon = Self(ServiceDaemon::new()?);
        daemon.0.disable_interface(vec![IfKind::IPv6, IfKind::LoopbackV4])?;
        Ok(daemon)
    }
}

impl Drop for Daemon {
    fn drop(&mut self) {
        self.0.shutdown().ok();
    }
}
