//! One attempt to reach one address over QUIC.

use std::collections::BTreeMap;
use std::error::Error;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr, SocketAddr, UdpSocket};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use antfront_client_core::Problem;
use antfront_format::protocol::{Dismissal, Fingerprint};
use antfront_server::net::{transport, udp};
use quinn::crypto::rustls::QuicClientConfig;
use quinn::{ClientConfig, Connecting, Connection, ConnectionError, Endpoint, TransportErrorCode};

use super::pinning::{Pin, Proved, SERVER_NAME};

const RECEIVE_WINDOW_BYTES: u32 = 4 << 20;

/// Keeps one socket for each kind of address. They are bound to no interface, so they follow a change of network.
#[derive(Clone, Default)]
pub(super) struct Endpoints(Arc<Mutex<BTreeMap<IpAddr, Endpoint>>>);

/// Dials one address once. The caller speaks the protocol.
pub async fn connect(address: SocketAddr, expected: Option<Fingerprint>) -> Result<Connection, Option<Problem>> {
    Ok(Endpoints::default().dial(address, expected).await?.0)
}

impl Endpoints {
    pub(super) async fn dial(self, address: SocketAddr, expected: Option<Fingerprint>) -> Proved<Connection> {
        let pin = Pin::new(expected);
        let connecting = self.start(address, &pin).map_err(Problem::system)?;
        match connecting.await {
            Ok(connection) => pin.verdict(confirmed(connection).await),
            Err(ConnectionError::ConnectionClosed(close))
                if close.error_code == TransportErrorCode::CONNECTION_REFUSED =>
            {
                Err(Some(Dismissal::TooManyConnections.into()))
            }
            Err(_) => pin.verdict(None),
        }
    }

    fn start(&self, address: SocketAddr, pin: &Arc<Pin>) -> Result<Connecting, Box<dyn Error>> {
        let mut config = ClientConfig::new(Arc::new(QuicClientConfig::try_from(pin.tls()?)?));
        config.transport_config(transport::settings(0, RECEIVE_WINDOW_BYTES));
        Ok(self.endpoint_for(address)?.connect_with(config, address, SERVER_NAME)?)
    }

    fn endpoint_for(&self, server: SocketAddr) -> std::io::Result<Endpoint> {
        // Staying on loopback keeps a firewall from asking about a game against a bot.
        let local: IpAddr = match (server.is_ipv4(), server.ip().is_loopback()) {
            (true, true) => Ipv4Addr::LOCALHOST.into(),
            (true, false) => Ipv4Addr::UNSPECIFIED.into(),
            (false, true) => Ipv6Addr::LOCALHOST.into(),
            (false, false) => Ipv6Addr::UNSPECIFIED.into(),
        };
        let mut endpoints = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let open = || udp::endpoint(UdpSocket::bind((local, 0))?, Default::default(), None);
        let endpoint = endpoints.get(&local).cloned().map_or_else(open, Ok)?;
        Ok(endpoints.entry(local).or_insert(endpoint).clone())
    }
}

/// Our side of a handshake is done before the server's, whose last step QUIC retries ever more slowly. Waiting for that
/// step costs a round trip, but on a bad link it lets a luckier dial win. quinn has no future for it.
async fn confirmed(connection: Connection) -> Option<Connection> {
    while connection.stats().frame_rx.handshake_done == 0 {
        if tokio::time::timeout(Duration::from_millis(2), connection.closed()).await.is_ok() {
            return None;
        }
    }
    Some(connection)
}
