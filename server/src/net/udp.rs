//! Gives quinn a socket from quinn-udp 0.6, which does without ECN where the system lacks it, as Wine and Proton do.
//!
//! quinn 0.11 brings quinn-udp 0.5, which fails there. Even 0.6 cannot set up an IPv4 socket under Wine, since it asks
//! it about an option of IPv6. Such a socket sends and receives plain datagrams, one at a time.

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
    let state = UdpSocketState::new((&socket).into()).inspect_err(|error| tracing::debug!("plain UDP: {error}")).ok();
    Endpoint::new_with_abstract_socket(config, server, Socket::new(socket, state)?, Arc::new(TokioRuntime))
}

#[derive(Debug)]
struct Socket {
    io: UdpSocket,
    /// `None` for plain datagrams.
    state: Option<UdpSocketState>,
}

impl Socket {
    fn new(socket: net::UdpSocket, state: Option<UdpSocketState>) -> io::Result<Arc<Self>> {
        socket.set_nonblocking(true)?;
        Ok(Arc::new(Self { io: UdpSocket::from_std(socket)?, state }))
    }

    fn send(&self, transmit: &quinn_udp::Transmit) -> io::Result<()> {
        match &self.state {
            Some(state) => self.io.try_io(Interest::WRITABLE, || state.try_send((&self.io).into(), transmit)),
            None => self.io.try_send_to(transmit.contents, transmit.destination).map(drop),
        }
    }

    /// Gives the number of buffers that were filled.
    fn receive(&self, buffers: &mut [IoSliceMut], facts: &mut [quinn_udp::RecvMeta]) -> io::Result<usize> {
        if let Some(state) = &self.state {
            return self.io.try_io(Interest::READABLE, || state.recv((&self.io).into(), buffers, facts));
        }
        let (length, sender) = self.io.try_recv_from(&mut buffers[0])?;
        (facts[0].addr, facts[0].len, facts[0].stride) = (sender, length, length);
        Ok(1)
    }
}

impl AsyncUdpSocket for Socket {
    fn create_io_poller(self: Arc<Self>) -> Pin<Box<dyn UdpPoller>> {
        Box::pin(Writability { socket: self, waiting: None })
    }

    fn try_send(&self, transmit: &Transmit) -> io::Result<()> {
        let Transmit { destination, ecn, contents, segment_size, src_ip } = *transmit;
        let ecn = ecn.and_then(|ecn| quinn_udp::EcnCodepoint::from_bits(ecn as u8));
        match self.send(&quinn_udp::Transmit { destination, ecn, contents, segment_size, src_ip }) {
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
            if let Ok(count) = self.receive(buffers, &mut received) {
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
        self.state.as_ref().is_none_or(UdpSocketState::may_fragment)
    }

    fn max_transmit_segments(&self) -> usize {
        self.state.as_ref().map_or(1, UdpSocketState::max_gso_segments)
    }

    fn max_receive_segments(&self) -> usize {
        self.state.as_ref().map_or(1, UdpSocketState::gro_segments)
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

#[cfg(test)]
mod tests {
    use std::future::poll_fn;

    use super::*;

    #[tokio::test]
    async fn a_plain_socket_delivers_a_datagram_and_names_its_sender() {
        let [from, to] = [(); 2].map(|()| Socket::new(net::UdpSocket::bind("127.0.0.1:0").unwrap(), None).unwrap());
        let destination = to.local_addr().unwrap();
        from.io.writable().await.unwrap();
        from.try_send(&Transmit { destination, ecn: None, contents: b"ant", segment_size: None, src_ip: None })
            .unwrap();

        let (mut bytes, mut facts) = ([0; 8], [RecvMeta::default()]);
        let count = poll_fn(|context| to.poll_recv(context, &mut [IoSliceMut::new(&mut bytes)], &mut facts)).await;
        assert_eq!(count.unwrap(), 1);
        assert_eq!((&bytes[..facts[0].len], facts[0].stride), (&b"ant"[..], 3));
        assert_eq!(facts[0].addr, from.local_addr().unwrap());
    }
}
