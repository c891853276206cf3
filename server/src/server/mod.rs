//! A whole server on threads of its own. `antfront-server` is one, and so is a game hosted from the window.

mod invites;
mod ports;

use std::io;
use std::net::{Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use antfront_format::protocol::Invite;
use antfront_server_core::Hub;
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

use self::invites::{public_invite, public_link};
use crate::config::{Config, Https};
use crate::handle::ServerHandle;
use crate::net::switchboard::{MAX_UNREAD_EVENTS, Sharing, Switchboard};
use crate::net::{certificates, listener};
use crate::report::{Event, Metrics, vitals};
use crate::storage::{DataDir, StorageError};
use crate::web::https::{Certificate, Challenges, keep_certified};
use crate::web::{self, Page, Site, Tls};

/// The longest that dropping a server waits for its rooms and its clients.
const CLOSING_TIME: Duration = Duration::from_secs(4);

#[derive(Debug, thiserror::Error)]
pub enum StartError {
    #[error(transparent)]
    Storage(#[from] StorageError),
    #[error("UDP port {} is in use on {}. Stop the program that has it, or choose another with --listen", .0.port(), .0.ip())]
    PortInUse(SocketAddr),
    #[error("cannot listen on {0}: {1}. Choose an address of this machine, and a port above 1023, with --listen")]
    Listen(SocketAddr, io::Error),
    #[error("cannot serve metrics on {0}: {1}. Choose another address with --metrics")]
    Metrics(SocketAddr, io::Error),
    #[error("{0}")]
    Certificate(String),
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

/// Dropping it is the host quitting: running matches end, and everyone is told.
pub struct Server {
    address: SocketAddr,
    invite: Invite,
    link: Invite,
    certificate: Certificate,
    /// The error is a sentence that says why nothing is served over TCP.
    tcp: Result<(), String>,
    has_page: bool,
    metrics_listener: Option<TcpListener>,
    board: Arc<Switchboard>,
    events: Option<mpsc::Receiver<Event>>,
    listening: JoinHandle<()>,
    packets: Runtime,
    _rooms: Runtime,
}

impl Server {
    /// Locks the data folder, opens the ports and resumes saved matches.
    pub fn start(config: Config) -> Result<Self, StartError> {
        Self::start_with_page(config, Page::BUILT_IN)
    }

    pub fn start_with_page(config: Config, page: Option<&'static Page>) -> Result<Self, StartError> {
        let data_dir = DataDir::open(&config.data_dir)?;
        let identity = data_dir.identity()?;
        data_dir.make_room_when_full();

        // Whatever can fail comes before the matches resume: each resuming moves them on by two seconds.
        let bind_metrics = |address| TcpListener::bind(address).map_err(|error| StartError::Metrics(address, error));
        let metrics_listener = config.metrics.map(bind_metrics).transpose()?;
        let metrics_address = metrics_listener.as_ref().map(TcpListener::local_addr).transpose()?;
        let (udp, tcp) = ports::bind(&config, metrics_address)?;
        let address = udp.local_addr()?;
        let invite = public_invite(&config, address, identity.fingerprint());
        let link = public_link(&config, &invite);
        let metrics = Metrics::default();
        let certificate = Certificate::none_yet(metrics.certificate_expiry.clone());
        if let Some(Https::Files { chain, key }) = &config.access.https {
            certificate.read_files(chain, key).map_err(StartError::Certificate)?;
        }
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let packets = runtime("packets", cores.div_ceil(4))?;
        let rooms = runtime("rooms", cores)?;
        let _inside = packets.enter();
        let brief = (config.access.https.is_some() && tcp.is_ok()).then(Arc::default);
        let endpoint = listener::endpoint_for_all(udp, &identity, brief.clone())?;
        let pinned = certificates::tls(&identity, None)?.into();
        let tls = Tls { certificate: certificate.clone(), challenges: Challenges::default(), pinned, brief };
        let tcp = tcp.and_then(|tcp| tokio::net::TcpListener::from_std(tcp).map_err(|error| error.to_string()));

        let (sender, events) = mpsc::sync_channel(MAX_UNREAD_EVENTS);
        let (served, has_page) = (tcp.is_ok().then(|| Box::new(link.clone())), page.is_some());
        let first =
            Event::Listening { address, invite: invite.clone(), link: served, has_page, metrics: metrics_address };
        sender.send(first).ok();
        ports::log_tcp(&config, address, tcp.as_ref().err());
        let sharing = Sharing { keys: identity.replay_keys.clone(), server: link.clone() };
        let sharing = (config.share_replays && tcp.is_ok()).then_some(sharing);
        if let Some(Https::Acme(acme)) = config.access.https.clone().filter(|_| tcp.is_ok()) {
            packets.spawn(keep_certified(acme, data_dir.clone(), certificate.clone(), tls.challenges.clone()));
        }
        packets.spawn(vitals::watch(metrics.clone(), data_dir.path().to_owned()));
        let board = Switchboard::open(config, data_dir, metrics, sharing, rooms.handle().clone(), sender);
        let listening = packets.spawn(listener::listen(Arc::clone(&board), endpoint));
        let site = Site::new(Arc::clone(&board), invite.clone(), link.clone(), tls, page);
        let tcp = tcp.map(|listener| drop(packets.spawn(web::listen(site, listener))));
        let events = Some(events);
        Ok(Self {
            address,
            invite,
            link,
            certificate,
            tcp,
            has_page,
            metrics_listener,
            board,
            events,
            listening,
            packets,
            _rooms: rooms,
        })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// The invite for other machines.
    pub fn invite(&self) -> Invite {
        self.invite.clone()
    }

    /// The invite as a browser opens it, if anything is served over TCP.
    pub fn link(&self) -> Option<Invite> {
        self.serves_tcp().then(|| self.link.clone())
    }

    pub fn serves_tcp(&self) -> bool {
        self.tcp.is_ok()
    }

    /// Why friends cannot play in a browser, as a sentence. None if they can.
    pub fn why_not_in_browsers(&self) -> Option<&str> {
        let no_page = (!self.has_page).then_some("This build of the game has no page for browsers.");
        self.tcp.as_ref().err().map(String::as_str).or(no_page)
    }

    /// The invite for this machine, which works whatever its router does.
    pub fn local_invite(&self) -> Invite {
        let ip = Some(self.address.ip()).filter(|ip| !ip.is_unspecified()).unwrap_or(Ipv4Addr::LOCALHOST.into());
        Invite { host: ip.to_string(), port: self.address.port(), ..self.invite() }
    }

    pub fn metrics(&self) -> &Metrics {
        &self.board.metrics
    }

    pub(crate) fn metrics_listener(&self) -> Option<&TcpListener> {
        self.metrics_listener.as_ref()
    }

    pub(crate) fn data_dir(&self) -> &DataDir {
        &self.board.data_dir
    }

    /// The server's events. The channel closes when the server has finished, and only the first call gets any.
    pub fn events(&mut self) -> mpsc::Receiver<Event> {
        self.events.take().unwrap_or_else(|| mpsc::channel().1)
    }

    pub fn handle(&self) -> ServerHandle {
        ServerHandle { board: Arc::clone(&self.board), certificate: self.certificate.clone() }
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !self.board.is_finished() {
            self.board.with_hub(Hub::host_left);
        }
        self.packets.block_on(async { tokio::time::timeout(CLOSING_TIME, &mut self.listening).await.ok() });
        self.board.data_dir.finish();
    }
}

pub(crate) fn runtime(name: &str, threads: usize) -> io::Result<Runtime> {
    Builder::new_multi_thread().worker_threads(threads).thread_name(name).enable_all().build()
}
