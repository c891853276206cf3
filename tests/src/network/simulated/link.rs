//! What QUIC offers, in a few lines: a stream that is late but whole, datagrams that are neither, and a time-out.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

use antfront_server::gate::PeerId;

use crate::network::conditions::{Conditions, Dice};

pub(super) const IDLE_TIMEOUT: Duration = Duration::from_secs(5);

pub(super) enum Packet {
    Frame(Vec<u8>),
    Datagram(Vec<u8>),
}

/// One direction of a connection.
#[derive(Default)]
pub(super) struct Pipe {
    /// With the time of arrival, once a try has got through.
    frames: VecDeque<(Option<Instant>, Vec<u8>)>,
    datagrams: Vec<(Instant, Vec<u8>)>,
    next_try: Option<Instant>,
}

impl Pipe {
    pub(super) fn send(&mut self, now: Instant, packet: Packet, link: Conditions, dice: &mut Dice) {
        match packet {
            Packet::Frame(bytes) => self.frames.push_back((None, bytes)),
            Packet::Datagram(bytes) => {
                self.datagrams.extend(link.deliveries(dice).into_iter().map(|delay| (now + delay, bytes.clone())));
            }
        }
    }

    pub(super) fn receive(&mut self, now: Instant, link: Conditions, dice: &mut Dice) -> Vec<Packet> {
        let has_unsent = self.frames.back().is_some_and(|(arrival, _)| arrival.is_none());
        if has_unsent && self.next_try.is_none_or(|next_try| now >= next_try) {
            let delay = link.deliveries(dice).first().copied();
            self.frames.iter_mut().for_each(|(arrival, _)| *arrival = arrival.or(delay.map(|delay| now + delay)));
            self.next_try = delay.is_none().then(|| now + Duration::from_millis(u64::from(link.round_trip_ms) + 30));
        }
        let frames =
            std::iter::from_fn(|| self.frames.pop_front_if(|(arrival, _)| arrival.is_some_and(|at| at <= now)));
        let mut packets: Vec<_> = frames.map(|(_, bytes)| Packet::Frame(bytes)).collect();
        self.datagrams.sort_by_key(|&(arrival, _)| arrival);
        let arrived = self.datagrams.partition_point(|&(arrival, _)| arrival <= now);
        packets.extend(self.datagrams.drain(..arrived).map(|(_, bytes)| Packet::Datagram(bytes)));
        packets
    }
}

/// It is dropped when both ends have let go.
pub(super) struct Connection {
    pub participant: usize,
    /// None once the server has let go.
    pub peer: Option<PeerId>,
    pub client_holds: bool,
    pub up: Pipe,
    pub down: Pipe,
    /// When the two ends last heard each other.
    pub heard_at: Instant,
}
