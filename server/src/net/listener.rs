//! The UDP socket, and the loop that accepts connections on it.

use std::io::{self, ErrorKind};
use std::net::{Ipv4Addr, SocketAddr, UdpSocket};
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_format::protocol::MAX_CLIENT_FRAME_BYTES;
use antfront_server_core::{Origin, PeerId, Transport};
use hyper::header::ORIGIN;
use quinn::crypto::rustls::{HandshakeData, QuicServerConfig};
use quinn::{Connection, Endpoint, EndpointConfig, Incoming, ServerConfig};
use quinn_proto::HashedConnectionIdGenerator;
use ring::hmac;
use socket2::{Domain, Socket, Type};
use tokio::sync::Semaphore;
use tokio::time::timeout;
use web_transport_proto::ConnectRequest;

use super::certificates::{self, BriefCertificate};
use super::connection::{self, FAREWELL};
use super::line::{HTTP3_ALPN, Line, ONE_WAY_STREAMS, PLAY_PATH, Side, TWO_WAY_STREAMS};
use super::switchboard::Switchboard;
use super::{transport, udp};
use crate::storage::Identity;

/// Past this many handshakes at once, a client must first prove its address, which costs it a round trip. So
/// packets with forged senders can hold no more places than this.
const MAX_UNPROVEN_HANDSHAKES: usize = 16;
const SOCKET_BUFFER_BYTES: usize = 2 << 20;

/// `[::]` takes IPv4 too, and is IPv4 alone on a machine without IPv6.
pub(crate) fn bind(address: SocketAddr) -> io::Result<UdpSocket> {
    let bind = |address: SocketAddr| {
        let socket = Socket::new(Domain::for_address(address), Type::DGRAM, None)?;
        if address.is_ipv6() {
            socket.set_only_v6(false)?;
        }
        // The system may allow less, which does for a few matches.
        socket.set_recv_buffer_size(SOCKET_BUFFER_BYTES).ok();
        socket.bind(&address.into())?;
        Ok(socket.into())
    };
    bind_or_ipv4(address, bind)
}

/// On a machine without IPv6, "every address" means every IPv4 one.
pub(crate) fn bind_or_ipv4<S>(address: SocketAddr, bind: impl Fn(SocketAddr) -> io::Result<S>) -> io::Result<S> {
    bind(address).or_else(|error| {
        let lacks_ipv6 = address.is_ipv6() && address.ip().is_unspecified() && error.kind() != ErrorKind::AddrInUse;
        if lacks_ipv6 { bind((Ipv4Addr::UNSPECIFIED, address.port()).into()) } else { Err(error) }
    })
}

/// An endpoint that takes only native clients.
pub fn endpoint(socket: UdpSocket, identity: &Identity) -> io::Result<Endpoint> {
    endpoint_for_all(socket, identity, None)
}

/// With `brief`, it takes browsers too.
pub(crate) fn endpoint_for_all(
    socket: UdpSocket,
    identity: &Identity,
    brief: Option<Arc<BriefCertificate>>,
) -> io::Result<Endpoint> {
    let mut settings = transport::settings_to_change(1, 16 * MAX_CLIENT_FRAME_BYTES as u32);
    if brief.is_some() {
        settings.max_concurrent_bidi_streams(TWO_WAY_STREAMS.into()).max_concurrent_uni_streams(ONE_WAY_STREAMS.into());
    }
    let tls = QuicServerConfig::try_from(certificates::tls(identity, brief)?).map_err(io::Error::other)?;
    let mut server = ServerConfig::with_crypto(Arc::new(tls));
    server.transport_config(settings.into()).max_incoming(1024).incoming_buffer_size(16 << 10);

    // With both keys kept, a restarted server can tell its old clients at once that their connections are gone.
    let mut config = EndpointConfig::new(Arc::new(hmac::Key::new(hmac::HMAC_SHA256, &identity.reset_key)));
    let key = identity.connection_id_key;
    config
        .cid_generator(move || Box::new(HashedConnectionIdGenerator::from_key(key)))
        .min_reset_interval(Duration::from_millis(1));
    udp::endpoint(socket, config, Some(server))
}

/// Accepts connections until the server has finished, then sees its clients off.
pub(crate) async fn listen(board: Arc<Switchboard>, endpoint: Endpoint) {
    let unproven = Arc::new(Semaphore::new(MAX_UNPROVEN_HANDSHAKES));
    let mut upkeep = tokio::time::interval(Duration::from_millis(250));
    let why = loop {
        tokio::select! {
            Some(incoming) = endpoint.accept() => accept(&board, &unproven, incoming),
            _ = upkeep.tick() => board.poll(),
            Some(why) = board.finished() => break why,
        }
    };
    endpoint.set_server_config(None);
    board.dismiss_everyone(why);
    timeout(FAREWELL, board.everyone_has_gone()).await.ok();
    endpoint.close(0u32.into(), why.label().as_bytes());
    timeout(Duration::from_millis(100), endpoint.wait_idle()).await.ok();
    board.close_events();
}

fn accept(board: &Arc<Switchboard>, unproven: &Arc<Semaphore>, incoming: Incoming) {
    let mut handshaking = None;
    if !incoming.remote_address_validated() {
        handshaking = Arc::clone(unproven).try_acquire_owned().ok();
        if handshaking.is_none() {
            return drop(incoming.retry());
        }
    }
    let address = incoming.remote_address();
    match board.connect(Origin { address, transport: Transport::Quic }) {
        Ok(peer) => {
            let counter = Arc::clone(board);
            let opening = async move {
                let connection = incoming.await?;
                // The client has proved its address.
                drop(handshaking);
                open_line(&counter, peer, connection).await
            };
            tokio::spawn(connection::serve(Arc::clone(board), peer, address, opening));
        }
        Err(why) => {
            board.metrics.refused(why.label());
            incoming.refuse();
        }
    }
}

async fn open_line(board: &Arc<Switchboard>, peer: PeerId, connection: Connection) -> io::Result<Line> {
    let protocol = connection.handshake_data().and_then(|data| data.downcast::<HandshakeData>().ok()?.protocol);
    if protocol.as_deref() != Some(HTTP3_ALPN) {
        let stream = connection.accept_bi().await?;
        return Ok(Line::over_quic(Side::Server, connection, stream));
    }
    // The page then tries its WebSocket, where it is told the reason.
    board.with_hub(|hub| hub.recount_as_browser(Instant::now(), peer)).map_err(|_| ErrorKind::ConnectionRefused)?;
    let is_welcome = |request: &ConnectRequest| {
        let own = request.url.origin().ascii_serialization();
        let is_own_page = request.headers.get_all(ORIGIN).iter().all(|origin| *origin == *own);
        if !is_own_page {
            board.metrics.refused("other_origin");
        }
        is_own_page && request.url.path() == PLAY_PATH
    };
    Line::over_web_transport(connection, is_welcome).await
}
