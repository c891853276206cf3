//! One WebSocket or WebTransport session, and the pings that time it. They also find out that it is dead: after a
//! change of network, a browser may take minutes to say so.

use std::time::Duration;

use antfront_client_core::{Traffic, Transport};
use antfront_format::protocol::{FrameReader, MAX_SERVER_FRAME_BYTES, Packet, WireError, frame};
use web_time::Instant;

use crate::browser::Socket;

const PING_GAP: Duration = Duration::from_millis(500);
const LEAST_PATIENCE: u32 = 10;
const MOST_PATIENCE: u32 = 160;
/// A line that has answered this many pings is past its snapshot.
const PROVEN: u32 = 60;
/// A datagram that would wait behind more than this is stale before it leaves.
const MAX_BACKLOG_BYTES: usize = 4096;

/// How many pings may go unanswered. They are counted, not timed, since a tab that slept has heard nothing either.
///
/// It doubles with each line that is given up. A snapshot is one message, so on a slow link it looks like silence.
pub struct Patience(u32);

impl Default for Patience {
    fn default() -> Self {
        Self(LEAST_PATIENCE)
    }
}

/// Dropping it hangs up.
pub struct Line {
    socket: Socket,
    /// Only WebTransport has one. A WebSocket's frames are packets.
    stream: Option<FrameReader>,
    /// None while it is being dialled.
    opened: Option<Instant>,
    next_ping: Option<Instant>,
    unanswered: u32,
    answered: u32,
    pub traffic: Traffic,
}

impl Line {
    pub fn new(socket: Socket) -> Self {
        Self {
            socket,
            stream: None,
            opened: None,
            next_ping: None,
            unanswered: 0,
            answered: 0,
            traffic: Traffic::default(),
        }
    }

    pub fn open(&mut self, now: Instant, transport: Transport) {
        self.stream = (transport == Transport::WebTransport).then(|| FrameReader::new(MAX_SERVER_FRAME_BYTES));
        (self.opened, self.next_ping) = (Some(now), Some(now));
    }

    pub fn is_open(&self) -> bool {
        self.opened.is_some()
    }

    pub fn next_ping(&self) -> Option<Instant> {
        self.next_ping
    }

    pub fn send(&mut self, packet: Packet) {
        let (bytes, way): (_, fn(&Socket, &[u8])) = match packet {
            Packet::Datagram(_) if self.socket.backlog() > MAX_BACKLOG_BYTES => return,
            Packet::Frame(payload) if self.stream.is_some() => (frame(payload), Socket::write),
            _ => (packet.encode(), Socket::send),
        };
        self.traffic.sent_bytes += bytes.len() as u64;
        way(&self.socket, &bytes);
    }

    /// Gives the frames that this piece of the stream completes.
    pub fn read(&mut self, piece: &[u8]) -> Result<Vec<Vec<u8>>, WireError> {
        self.unanswered = 0;
        self.traffic.received_bytes += piece.len() as u64;
        let stream = self.stream.as_mut().ok_or(WireError::Malformed)?;
        stream.push(piece);
        std::iter::from_fn(|| stream.pop().transpose()).collect()
    }

    pub fn receive<'a>(&mut self, now: Instant, message: &'a [u8]) -> Result<Packet<'a>, WireError> {
        self.unanswered = 0;
        self.traffic.received_bytes += message.len() as u64;
        let packet = Packet::decode(message)?;
        match packet {
            Packet::Frame(payload) if payload.len() > MAX_SERVER_FRAME_BYTES => return Err(WireError::Oversized),
            Packet::Ping(bytes) => self.send(Packet::Pong(bytes)),
            Packet::Pong(bytes) => self.time(now, bytes.try_into().map_err(|_| WireError::Malformed)?),
            Packet::Frame(_) | Packet::Datagram(_) => {}
        }
        Ok(packet)
    }

    /// Pings, if it is time. False once too many have gone unanswered.
    pub fn keep_alive(&mut self, now: Instant, patience: &mut Patience) -> bool {
        if self.next_ping.is_none_or(|due| due > now) {
            return true;
        }
        if self.unanswered >= patience.0 {
            patience.0 = (2 * patience.0).min(MOST_PATIENCE);
            return false;
        }
        if self.answered >= PROVEN {
            *patience = Patience::default();
        }
        self.unanswered += 1;
        self.next_ping = Some(now + PING_GAP);
        self.send(Packet::Ping(&self.micros(now).to_le_bytes()));
        true
    }

    fn time(&mut self, now: Instant, sent_at: [u8; 8]) {
        let sample = Duration::from_micros(self.micros(now).saturating_sub(u64::from_le_bytes(sent_at)));
        // Smoothed as QUIC does it.
        self.traffic.rtt = if self.answered == 0 { sample } else { (self.traffic.rtt * 7 + sample) / 8 };
        self.answered += 1;
    }

    fn micros(&self, now: Instant) -> u64 {
        self.opened.map_or(0, |opened| now.saturating_duration_since(opened).as_micros() as u64)
    }
}

impl Drop for Line {
    fn drop(&mut self) {
        self.socket.close();
    }
}
