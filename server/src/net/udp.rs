//! Gives quinn a socket from quinn-udp 0.6, which does without ECN where the system lacks it, as Wine and Proton do.
//!
//! quinn 0.11 brings quinn-udp 0.5, which fails there. This file can go once quinn has moved on.

use std::io::{self, ErrorKind, IoSliceMut};
use std::net::SocketAddr;
use std::pin::Pin;
use std::sync::Arc;
use std::task::{Context, Poll, ready};
use std::{fmt, net};

use quinn::udp::{EcnCodepoint, RecvMeta, Transmit};
use quinn::{AsyncUdpSocket, Endpoint, EndpointConfig, ServerConfig, TokioRuntime, UdpPoller};
use quinn_udp::{BATCH_SIZE, UdpSocketState};
use tokio::io::Interest;
use tokio::net::UdpSocket;

/// Without `server`, it only dials.
pub fn endpoint(socket: net::UdpSocket, config: EndpointConfig, server: Option<ServerConfig>) -> io::Result<Endpoint> {
    let socket = Socket { state: UdpSocketState::new((&socket).into())?, io: UdpSocket::from_std(socket)? };
    Endpoint::new_with_abstract_socket(config, server, Arc::new(socket), Arc::new(TokioRuntime))
}

#[derive(Debug)]
struct Socket {
    io: UdpSocket,
    state: UdpSocketState,
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Writability { socket: self, waiting: None })
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let Transmit { destination, ecn, contents, segment_size, src_ip } = *transmit;
        let ecn = ecn.and_then(|ecn| quinn_udp::EcnCodepoint::from_bits(ecn as u8));
        let transmit = quinn_udp::Transmit { destination, ecn, contents, segment_size, src_ip };
        match self.io.try_io(Interest::WRITABLE, || self.state.try_send((&self.io).into(), &transmit)) {
            Err(error) if error.kind() == ErrorKind::WouldBlock => Err(error),
            // Any other failure is a lost packet. Passed on, it would end the connection.
            _ => Ok(()),
        }
    }

    fn poll_recv(
        &self,
        context: &mut Context,
        buffers: &mut [IoSliceMut],
        facts: &mut [RecvMeta],
    ) -> Poll<io::Result<usize>> {
        let mut received = [quinn_udp::RecvMeta::default(); BATCH_SIZE];
        let count = loop {
            ready!(self.io.poll_recv_ready(context))?;
            let receive = || self.state.recv((&self.io).into(), buffers, &mut received);
            if let Ok(count) = self.io.try_io(Interest::READABLE, receive) {
                break count;
            }
        };
        for (facts, &quinn_udp::RecvMeta { addr, len, stride, ecn, dst_ip, .. }) in facts.iter_mut().zip(&received) {
            *facts =
                RecvMeta { addr, len, stride, dst_ip, ecn: ecn.and_then(|ecn| EcnCodepoint::from_bits(ecn as u8)) };
        }
        Poll::Ready(Ok(count))
    }

    fn local_addr(&self) -> io::Result<SocketAddr> {
        self.io.local_addr()
    }

    fn may_fragment(&self) -> bool {
        self.state.may_fragment()
    }

    fn max_transmit_segments(&self) -> usize {
        self.state.max_gso_segments()
    }

    fn max_receive_segments(&self) -> usize {
        self.state.gro_segments()
    }
}

/// Each connection waits with a future of its own, since polling the socket itself would wake only the last to ask.
struct Writability {
    socket: Arc<Socket>,
    waiting: Option<Pin<Box<dyn Future<Output = io::Result<()>> + Send + Sync>>>,
}

impl UdpPoller for Writability {
    fn poll_writable(mut self: Pin<&mut Self>, context: &mut Context) -> Poll<io::Result<()>> {
        let socket = Arc::clone(&self.socket);
        let waiting = self.waiting.get_or_insert_with(|| Box::pin(async move { socket.io.writable().await }));
        let outcome = ready!(waiting.as_mut().poll(context));
        self.waiting = None;
        Poll::Ready(outcome)
    }
}

impl fmt::Debug for Writability {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.socket.fmt(f)
    }
}
