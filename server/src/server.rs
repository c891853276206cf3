//! A whole server on threads of its own. `antfront-server` is one, and so is a game hosted from the window.

use std::io::{self, ErrorKind};
use std::net::{IpAddr, Ipv4Addr, SocketAddr, TcpListener};
use std::sync::{Arc, mpsc};
use std::time::Duration;

use antfront_format::protocol::{Dismissal, Fingerprint, Invite, MatchCode};
use tokio::runtime::{Builder, Runtime};
use tokio::task::JoinHandle;

use crate::config::{Config, advertised};
use crate::net::listener;
use crate::net::room_task::Mail;
use crate::net::switchboard::{MAX_UNREAD_EVENTS, Switchboard};
use crate::ops::{AdminCommand, AdminReply};
use crate::reach;
use crate::report::{Event, Metrics};
use crate::room::RoomInput;
use crate::storage::{DataDir, StorageError};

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
    #[error("cannot start the server: {0}")]
    System(#[from] io::Error),
}

/// Dropping it is the host quitting: running matches end, and everyone is told.
pub struct Server {
    address: SocketAddr,
    invite: Invite,
    metrics_listener: Option<TcpListener>,
    board: Arc<Switchboard>,
    events: Option<mpsc::Receiver<Event>>,
    listening: JoinHandle<()>,
    packets: Runtime,
    _rooms: Runtime,
}

#[derive(Clone)]
pub struct ServerHandle(Arc<Switchboard>);

impl Server {
    /// Locks the data folder, opens the port and resumes saved matches.
    pub fn start(config: Config) -> Result<Self, StartError> {
        let data_dir = DataDir::open(&config.data_dir)?;
        let identity = data_dir.identity()?;
        data_dir.make_room_when_full();
        let socket = listener::bind(config.listen).map_err(|error| match error.kind() {
            ErrorKind::AddrInUse => StartError::PortInUse(config.listen),
            _ => StartError::Listen(config.listen, error),
        })?;
        let address = socket.local_addr()?;
        let invite = public_invite(&config, address, identity.fingerprint());
        // Whatever can fail comes before the matches resume: each resuming moves them on by two seconds.
        let bind_metrics = |address| TcpListener::bind(address).map_err(|error| StartError::Metrics(address, error));
        let metrics_listener = config.metrics.map(bind_metrics).transpose()?;
        let metrics = metrics_listener.as_ref().map(TcpListener::local_addr).transpose()?;

        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let packets = runtime("packets", cores.div_ceil(4))?;
        // With a second thread, one match that is slow to resume cannot stop the rest.
        let rooms = runtime("rooms", cores.max(2))?;
        let endpoint = {
            let _inside = packets.enter();
            listener::endpoint(socket, identity)?
        };
        let (sender, events) = mpsc::sync_channel(MAX_UNREAD_EVENTS);
        sender.send(Event::Listening { address, invite: invite.clone(), metrics }).ok();
        let board = Switchboard::open(config, data_dir, rooms.handle().clone(), sender);
        let listening = packets.spawn(listener::listen(Arc::clone(&board), endpoint));
        Ok(Self { address, invite, metrics_listener, board, events: Some(events), listening, packets, _rooms: rooms })
    }

    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// For other machines.
    pub fn invite(&self) -> Invite {
        self.invite.clone()
    }

    /// For this machine, whatever its router does.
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

    /// Closes when the server has finished. Only the first call gets the events.
    pub fn events(&mut self) -> mpsc::Receiver<Event> {
        self.events.take().unwrap_or_else(|| mpsc::channel().1)
    }

    pub fn handle(&self) -> ServerHandle {
        ServerHandle(Arc::clone(&self.board))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        if !self.board.is_finished() {
            self.board.with_hub(|hub| hub.close_rooms(&RoomInput::HostLeft));
        }
        self.packets.block_on(async { tokio::time::timeout(CLOSING_TIME, &mut self.listening).await.ok() });
        self.board.data_dir.finish();
    }
}

impl ServerHandle {
    pub(crate) fn admin(&self, command: AdminCommand) -> AdminReply {
        self.0.with_hub(|hub| hub.admin(command))
    }

    /// Stops for a restart: matches stay saved, and their clients keep dialling.
    pub fn stop(&self) {
        self.0.finish(Dismissal::Restarting);
    }

    /// Stops for good: whoever is still connected is told so, and does not dial again.
    pub(crate) fn close(&self) {
        self.0.finish(Dismissal::Closing);
    }

    /// Makes one match panic, as a bug would.
    pub fn inject_panic(&self, code: &MatchCode) {
        self.0.post(code, Mail::Panic);
    }
}

pub(crate) fn runtime(name: &str, threads: usize) -> io::Result<Runtime> {
    Builder::new_multi_thread().worker_threads(threads).thread_name(name).enable_all().build()
}

fn public_invite(config: &Config, address: SocketAddr, fingerprint: Fingerprint) -> Invite {
    let own_host = || {
        let reachable = || reach::local_address(address.is_ipv6());
        let ip = Some(address.ip()).filter(|ip| !ip.is_unspecified()).or_else(reachable);
        (ip.unwrap_or(IpAddr::V4(Ipv4Addr::LOCALHOST)).to_string(), None)
    };
    let (host, port) = config.advertise.as_deref().and_then(|text| advertised(text).ok()).unwrap_or_else(own_host);
    Invite { fingerprint: Some(fingerprint), ..Invite::new(host, port.unwrap_or(address.port())) }
}
