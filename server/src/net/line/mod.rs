//! A connection as both ends use it: frames in order, and datagrams that may be lost. QUIC, WebTransport or a
//! WebSocket carries it.

mod queue;
mod socket;
mod tcp;
mod terms;
mod tunnel;
mod web_transport;

use std::io;
use std::sync::Arc;
use std::time::Duration;

use antfront_format::protocol::{Packet, frame};
use quinn::{Connection, RecvStream, SendStream};
use tokio::sync::mpsc;
use web_transport_proto::ConnectRequest;

use self::queue::{Inlet, queue};
use self::socket::Socket;
pub use self::socket::Stream;
pub use self::tcp::{Meter, Metered};
pub use self::terms::{Breach, Heard, Side};
pub use self::tunnel::{PINNED_PATH, REFUSAL_HEADER, tunnel};
pub(crate) use self::web_transport::{HTTP3_ALPN, ONE_WAY_STREAMS, TWO_WAY_STREAMS};
use self::web_transport::{Packets, Session};
use super::transport::Frames;

/// Where a browser asks for a WebSocket or a WebTransport session.
pub(crate) const PLAY_PATH: &str = "/_/play";

pub struct Line {
    pub sender: Sender,
    pub receiver: Receiver,
}

/// Nothing here waits. Its user bounds the queue, by looking at [`Sender::queued_bytes`].
#[derive(Clone)]
pub struct Sender {
    frames: Inlet,
    carrier: Carrier,
}

#[derive(Clone)]
enum Carrier {
    /// Only WebTransport has `Packets`: its datagrams carry a prefix and a tag.
    Quic(Connection, Option<Packets>),
    Socket(Socket),
}

pub struct Receiver(Source);

enum Source {
    Quic(Connection, Frames, Option<Box<Session>>),
    Socket(mpsc::Receiver<Result<Heard, Breach>>),
}

impl Line {
    /// Starts a task that writes to the connection's one stream.
    pub fn over_quic(side: Side, connection: Connection, stream: (SendStream, RecvStream)) -> Self {
        Self::over_stream(side, connection, stream, None)
    }

    /// The server's end, of a connection that speaks HTTP/3.
    pub(crate) async fn over_web_transport(
        connection: Connection,
        is_welcome: impl FnOnce(&ConnectRequest) -> bool,
    ) -> io::Result<Self> {
        let (session, stream) = Session::accept(&connection, is_welcome).await?;
        Ok(Self::over_stream(Side::Server, connection, stream, Some(session.into())))
    }

    fn over_stream(
        side: Side,
        connection: Connection,
        (mut send, receive): (SendStream, RecvStream),
        session: Option<Box<Session>>,
    ) -> Self {
        let (frames, mut queue) = queue();
        tokio::spawn(async move {
            while let Some(payload) = queue.next().await
                && send.write_all(&frame(&payload)).await.is_ok()
            {}
        });
        let carrier = Carrier::Quic(connection.clone(), session.as_ref().map(|session| session.packets.clone()));
        let source = Source::Quic(connection, Frames::new(receive, side.max_frame_bytes()), session);
        Self { sender: Sender { frames, carrier }, receiver: Receiver(source) }
    }

    /// Starts a task that speaks WebSocket on `stream`, whose opening handshake is over.
    pub fn over_websocket(side: Side, stream: impl Stream, meter: Arc<Meter>) -> Self {
        let (frames, queue) = queue();
        let (socket, heard) = Socket::open(side, Box::new(stream), meter, queue);
        let sender = Sender { frames, carrier: Carrier::Socket(socket) };
        Self { sender, receiver: Receiver(Source::Socket(heard)) }
    }
}

impl Sender {
    pub fn send_frame(&self, payload: Vec<u8>) {
        self.frames.push(payload);
    }

    /// The frames behind the one that is being written.
    pub fn queued_bytes(&self) -> usize {
        self.frames.bytes()
    }

    /// A line that is busy drops older datagrams for newer ones.
    pub fn send_datagram(&self, payload: Vec<u8>) {
        match &self.carrier {
            // This fails only on a connection that is over, which the receiver reports.
            Carrier::Quic(connection, None) => drop(connection.send_datagram(payload.into())),
            Carrier::Quic(_, Some(packets)) => packets.send(Packet::Datagram(&payload)),
            Carrier::Socket(socket) => socket.send_datagram(payload),
        }
    }

    /// Throws away what is unsent. The reason is a label for whoever debugs, and is empty when all is well.
    pub fn close(&self, reason: &'static str) {
        match &self.carrier {
            Carrier::Quic(connection, _) => connection.close(u32::from(!reason.is_empty()).into(), reason.as_bytes()),
            Carrier::Socket(socket) => socket.close(reason),
        }
    }

    pub fn is_quic(&self) -> bool {
        matches!(self.carrier, Carrier::Quic(..))
    }

    pub fn round_trip(&self) -> Duration {
        match &self.carrier {
            Carrier::Quic(connection, _) => connection.rtt(),
            Carrier::Socket(socket) => socket.round_trip(),
        }
    }

    /// The payload of UDP or TCP: sent, then received.
    pub fn bytes(&self) -> (u64, u64) {
        match &self.carrier {
            Carrier::Quic(connection, _) => {
                let stats = connection.stats();
                (stats.udp_tx.bytes, stats.udp_rx.bytes)
            }
            Carrier::Socket(socket) => (socket.meter().sent_bytes(), socket.meter().received_bytes()),
        }
    }
}

impl Receiver {
    /// None once the line is over. Cancelling this loses nothing.
    pub async fn next(&mut self) -> Result<Option<Heard>, Breach> {
        match &mut self.0 {
            Source::Quic(connection, frames, session) => loop {
                let datagram = tokio::select! {
                    // Frames come first, so that the last words on a closed connection are read.
                    biased;
                    frame = frames.next() => return Ok(frame?.map(Heard::Frame)),
                    Ok(datagram) = connection.read_datagram() => datagram,
                };
                let Some(session) = session else { return Ok(Some(Heard::Datagram(datagram.into()))) };
                if let Some(heard) = session.hear(&datagram)? {
                    return Ok(Some(heard));
                }
            },
            Source::Socket(heard) => heard.recv().await.transpose(),
        }
    }

    /// Waits for the other end to hang up, and ignores what it sends meanwhile.
    pub async fn closed(&mut self) {
        match &mut self.0 {
            Source::Quic(connection, ..) => drop(connection.closed().await),
            Source::Socket(heard) => while heard.recv().await.is_some() {},
        }
    }
}
