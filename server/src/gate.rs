//! Turns one connection's bytes into messages, and stops a flood before it reaches a match.

use std::time::Instant;

use antfront_format::protocol::{
    ClientDatagram, ClientMessage, Dismissal, decode_client_datagram, decode_client_message,
};

use crate::throttle::Throttle;

/// A client sends at most 100 datagrams a second.
const DATAGRAMS_PER_SECOND: u32 = 300;
/// Enough to drag a slider in the lobby.
const MESSAGES_PER_SECOND: u32 = 100;
/// What a stalled link or server may deliver at once.
const BURST_SECONDS: u32 = 3;

/// One connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PeerId(pub(crate) u64);

#[derive(Debug)]
pub struct Gate {
    datagrams: Throttle,
    messages: Throttle,
}

impl Gate {
    pub fn new(now: Instant) -> Self {
        let throttle = |rate| Throttle::per_second(rate, rate * BURST_SECONDS, now);
        Self { datagrams: throttle(DATAGRAMS_PER_SECOND), messages: throttle(MESSAGES_PER_SECOND) }
    }

    pub fn datagram(&mut self, now: Instant, bytes: &[u8]) -> Result<ClientDatagram, Dismissal> {
        if self.datagrams.allow(now) { Ok(decode_client_datagram(bytes)?) } else { Err(Dismissal::Flood) }
    }

    pub fn message(&mut self, now: Instant, bytes: &[u8]) -> Result<ClientMessage, Dismissal> {
        if self.messages.allow(now) { Ok(decode_client_message(bytes)?) } else { Err(Dismissal::Flood) }
    }
}
