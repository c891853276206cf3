//! Asks the home router, by UPnP, to forward the game's port.

use std::fmt::{self, Display};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use igd_next::PortMappingProtocol::UDP;
use igd_next::{AddPortError, Gateway, SearchOptions};

use super::interfaces::is_public;

const SEARCH_TIME: Duration = Duration::from_secs(4);
/// Short, so that a crash leaves the port open for minutes and not for good.
const LEASE_SECONDS: u32 = 600;
const RENEWAL_PERIOD: Duration = Duration::from_secs(240);
/// How many outside ports are tried, since another machine may hold the first.
const PORT_TRIES: u16 = 8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MappingStatus {
    /// The game listens on loopback.
    NotNeeded,
    Asking,
    Open {
        outside: SocketAddr,
    },
    /// What went wrong, and what to do about it.
    Failed(String),
}

impl Display for MappingStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotNeeded => f.write_str("Only this computer can join, so the router was not asked."),
            Self::Asking => f.write_str("Asking the router to open a port…"),
            Self::Open { outside } => write!(f, "The router opened {outside}, so friends can join over the internet."),
            Self::Failed(advice) => f.write_str(advice),
        }
    }
}

/// A forwarded port, renewed until this is dropped.
#[derive(Debug)]
pub struct PortMapping {
    status: Arc<Mutex<MappingStatus>>,
    stop: Sender<()>,
    /// Closes when the thread has given the port back.
    finished: Mutex<Receiver<()>>,
}

impl PortMapping {
    /// Returns at once, and asks in the background.
    pub fn request(listening: SocketAddr) -> Self {
        let is_local = listening.ip().to_canonical().is_loopback();
        let status = Arc::new(Mutex::new(if is_local { MappingStatus::NotNeeded } else { MappingStatus::Asking }));
        let ((stop, stopped), (finishing, finished)) = (mpsc::channel(), mpsc::channel());
        if !is_local {
            let status = Arc::clone(&status);
            std::thread::spawn(move || {
                let report = |new: MappingStatus| {
                    tracing::info!("{new}");
                    *status.lock().unwrap_or_else(PoisonError::into_inner) = new;
                };
                if let Err(cause) = hold(listening, &stopped, |outside| report(MappingStatus::Open { outside })) {
                    report(MappingStatus::Failed(advice(&cause, listening.port())));
                }
                drop(finishing);
            });
        }
        Self { status, stop, finished: Mutex::new(finished) }
    }

    pub fn status(&self) -> MappingStatus {
        self.status.lock().unwrap_or_else(PoisonError::into_inner).clone()
    }
}

impl Drop for PortMapping {
    fn drop(&mut self) {
        let is_open = matches!(self.status(), MappingStatus::Open { .. });
        if let (Ok(()), true, Ok(finished)) = (self.stop.send(()), is_open, self.finished.get_mut()) {
            // The program may be about to exit. A slow router is left to its lease.
            finished.recv_timeout(Duration::from_secs(1)).ok();
        }
    }
}

fn advice(cause: &str, port: u16) -> String {
    format!(
        "No port was opened: {cause}. Friends on your network can still join. For others, forward UDP port {port} to \
         this computer in the router's settings, or meet on a dedicated server."
    )
}

/// Opens the port, and keeps it open until told to stop.
fn hold(listening: SocketAddr, stopped: &Receiver<()>, opened: impl Fn(SocketAddr)) -> Result<(), String> {
    let mut options = SearchOptions::default();
    (options.timeout, options.single_search_timeout) = (Some(SEARCH_TIME), Some(SEARCH_TIME));
    let router = igd_next::search_gateway(options).map_err(|_| "no router answered (UPnP may be off)")?;
    let outside_ip =
        router.get_external_ip().map_err(|error| format!("the router has no outside address ({error})"))?;
    if !is_public(outside_ip) {
        return Err(format!("the router is itself behind another, at {outside_ip}, perhaps your provider's"));
    }
    let inside = address_toward(&router, listening).map_err(|error| format!("the router is out of reach ({error})"))?;
    let refused = |error| format!("the router refused ({error})");
    let mut port = listening.port();
    let mut forwarded = forward(&router, port, inside);
    for _ in 1..PORT_TRIES {
        if matches!(forwarded, Err(AddPortError::PortInUse)) {
            port = port.checked_add(1).unwrap_or(1024);
            forwarded = forward(&router, port, inside);
        }
    }
    forwarded.map_err(refused)?;
    opened(SocketAddr::new(outside_ip, port));
    while stopped.recv_timeout(RENEWAL_PERIOD) == Err(RecvTimeoutError::Timeout) {
        if let Err(error) = forward(&router, port, inside) {
            tracing::warn!("the router did not renew port {port}: {error}");
        }
    }
    router.remove_port(UDP, port).map_err(|error| format!("the router kept the port ({error})"))
}

fn forward(router: &Gateway, port: u16, inside: SocketAddr) -> Result<(), AddPortError> {
    match router.add_port(UDP, port, inside, LEASE_SECONDS, "Antfront") {
        Err(AddPortError::OnlyPermanentLeasesSupported) => router.add_port(UDP, port, inside, 0, "Antfront"),
        added => added,
    }
}

fn address_toward(router: &Gateway, listening: SocketAddr) -> std::io::Result<SocketAddr> {
    if !listening.ip().is_unspecified() {
        return Ok(listening);
    }
    // Connecting sends nothing, but makes the system choose the link.
    let socket = UdpSocket::bind((Ipv4Addr::UNSPECIFIED, 0))?;
    socket.connect(router.addr)?;
    Ok(SocketAddr::new(socket.local_addr()?.ip(), listening.port()))
}
