//! What QUIC offers, in a few lines: a stream that is late but whole, datagrams that are neither, and a time-out.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use antfront_server_core::PeerId;

use crate::network::conditions::{Conditions, Dice, Wire};

pub(super) const IDLE_TIMEOUT: Duration = Duration::from_secs(5);
/// IP's, UDP's and QUIC's headers, and QUIC's seal.
const OVERHEAD_BYTES: usize = 60;
const PACKET_BYTES: usize = 1200;

pub(super) enum Packet {
    Frame(Vec<u8>),
    Datagram(Vec<u8>),
}

struct Frame {
    bytes: Vec<u8>,
    /// What a slow link has yet to take of it.
    unsent_bytes: usize,
    /// Known once a try has got through.
    arrival: Option<Instant>,
}

/// One direction of a connection.
#[derive(Default)]
pub(super) struct Pipe {
    frames: VecDeque<Frame>,
    datagrams: Vec<(Instant, Vec<u8>)>,
    next_try: Option<Instant>,
    wire: Wire,
}

impl Pipe {
    pub(super) fn send(&mut self, now: Instant, packet: Packet, link: Conditions, dice: &mut Dice) {
        match packet {
            Packet::Frame(bytes) => self.frames.push_back(Frame { unsent_bytes: bytes.len(), bytes, arrival: None }),
            Packet::Datagram(bytes) => {
                let Some(left_at) = self.wire.carry(now, bytes.len() + OVERHEAD_BYTES, link) else { return };
                self.datagrams.extend(link.deliveries(dice).into_iter().map(|delay| (left_at + delay, bytes.clone())));
            }
        }
    }

    pub(super) fn receive(&mut self, now: Instant, link: Conditions, dice: &mut Dice) -> Vec<Packet> {
        self.send_stream(now, link, dice);
        let frames = std::iter::from_fn(|| self.frames.pop_front_if(|frame| frame.arrival.is_some_and(|at| at <= now)));
        let mut packets: Vec<_> = frames.map(|frame| Packet::Frame(frame.bytes)).collect();
        self.datagrams.sort_by_key(|&(arrival, _)| arrival);
        let arrived = self.datagrams.partition_point(|&(arrival, _)| arrival <= now);
        packets.extend(self.datagrams.drain(..arrived).map(|(_, bytes)| Packet::Datagram(bytes)));
        packets
    }

    pub(super) fn has_frames(&self) -> bool {
        !self.frames.is_empty()
    }

    /// As in quinn, the stream gets the room that datagrams leave.
    fn send_stream(&mut self, now: Instant, link: Conditions, dice: &mut Dice) {
        for frame in &mut self.frames {
            while frame.unsent_bytes > 0 && self.wire.is_idle(now) {
                let part = frame.unsent_bytes.min(PACKET_BYTES);
                self.wire.carry(now, part + OVERHEAD_BYTES, link);
                frame.unsent_bytes -= part;
            }
        }
        let is_on_its_way = |frame: &Frame| frame.unsent_bytes == 0 && frame.arrival.is_none();
        if self.frames.iter().any(is_on_its_way) && self.next_try.is_none_or(|next_try| now >= next_try) {
            let delay = link.deliveries(dice).first().copied();
            for frame in self.frames.iter_mut().filter(|frame| is_on_its_way(frame)) {
                frame.arrival = delay.map(|delay| now + delay);
            }
            self.next_try = delay.is_none().then(|| now + Duration::from_millis(u64::from(link.round_trip_ms) + 30));
        }
    }
}

/// It is dropped when both ends have let go.
pub(super) struct Connection {
    pub participant: usize,
    /// None once the server has let go.
    pub peer: Option<PeerId>,
    /// The server has let go, and closes the connection when its last frames have arrived.
    pub closing: bool,
    pub client_holds: bool,
    pub up: Pipe,
    pub down: Pipe,
    /// When the two ends last heard each other.
    pub heard_at: Instant,
}

impl Connection {
    pub(super) fn new(participant: usize, peer: PeerId, now: Instant) -> Self {
        let (up, down) = Default::default();
        Self { participant, peer: Some(peer), closing: false, client_holds: true, up, down, heard_at: now }
    }
}
