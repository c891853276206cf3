//! The tick log, and the datagrams that carry it one way and commands the other.
//!
//! Each datagram repeats all that is not yet acknowledged, so a lost one costs only the wait for the next.

use serde::{Deserialize, Serialize};

use super::{MAX_DATAGRAM_BYTES, WireError};
use crate::replay::{MAX_COMMANDS_PER_TICK, Note};
use antfront_sim::rules::MAX_TICKS;
use antfront_sim::{ColonyId, Command, StateHash, TICKS_PER_SECOND, TickInputs, codec};

/// The server's hash comes with every tick that is a multiple of this.
pub const HASH_PERIOD_TICKS: u32 = TICKS_PER_SECOND;

/// How many commands a client may have given and not yet seen in a tick.
pub const MAX_UNCONFIRMED_COMMANDS: usize = 48;

/// What the log holds for one tick. A tick with nothing to say has no entry.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub tick: u32,
    /// What happened beside the world since the tick before.
    pub notes: Vec<Note>,
    pub inputs: TickInputs,
    /// Of the world after this tick.
    pub hash: Option<StateHash>,
}

impl Entry {
    pub fn empty(tick: u32) -> Self {
        Self { tick, ..Self::default() }
    }

    pub fn is_empty(&self) -> bool {
        self.notes.is_empty() && self.inputs.commands.is_empty() && self.hash.is_none()
    }
}

/// The log from the tick after `after` up to and including `through`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Span {
    pub after: u32,
    pub through: u32,
    pub entries: Vec<Entry>,
}

impl Span {
    /// An entry for every tick, the empty ones included.
    pub fn into_ticks(self) -> impl Iterator<Item = Entry> {
        let mut entries = self.entries.into_iter().peekable();
        (self.after + 1..=self.through)
            .map(move |tick| entries.next_if(|entry| entry.tick == tick).unwrap_or_else(|| Entry::empty(tick)))
    }

    pub(super) fn is_sound(&self) -> bool {
        let fits = |entry: &Entry| {
            entry.tick > self.after
                && entry.tick <= self.through
                && entry.inputs.commands.len() <= MAX_COMMANDS_PER_TICK
        };
        self.after <= self.through
            && self.through <= MAX_TICKS
            && self.entries.iter().all(fits)
            && self.entries.is_sorted_by(|a, b| a.tick < b.tick)
    }
}

/// Sums up the commands in a stretch of the log, so that two ends can tell whether they hold the same one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct LogMark {
    pub after: u32,
    pub through: u32,
    pub digest: u64,
}

impl LogMark {
    pub fn new(after: u32, through: u32) -> Self {
        Self { after, through, digest: 0 }
    }

    pub fn add(&mut self, tick: u32, colony: ColonyId, command: Command) {
        self.digest = codec::checksum(&codec::encode(&(self.digest, tick, colony, command)));
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ServerDatagram {
    /// [`GameId::tag`](super::GameId::tag), so that a straggler is not taken for part of the rematch.
    pub game: u16,
    /// How many commands have arrived on this connection, in this game.
    pub commands_received: u32,
    pub span: Span,
}

/// It names no colony: a command can only be for the sender's own.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClientDatagram {
    pub game: u16,
    /// The client has the log up to here.
    pub ticks_received: u32,
    /// The number of the first of `commands`, counting from 0.
    pub first_command: u32,
    pub commands: Vec<Command>,
}

pub fn decode_server_datagram(bytes: &[u8]) -> Result<ServerDatagram, WireError> {
    let datagram = codec::decode::<ServerDatagram, MAX_DATAGRAM_BYTES>(bytes)?;
    if datagram.span.is_sound() { Ok(datagram) } else { Err(WireError::Malformed) }
}

pub fn decode_client_datagram(bytes: &[u8]) -> Result<ClientDatagram, WireError> {
    let datagram = codec::decode::<ClientDatagram, MAX_DATAGRAM_BYTES>(bytes)?;
    if datagram.commands.len() <= MAX_UNCONFIRMED_COMMANDS { Ok(datagram) } else { Err(WireError::Oversized) }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decode(after: u32, through: u32, ticks: &[u32]) -> Result<Span, WireError> {
        let span = Span { after, through, entries: ticks.iter().copied().map(Entry::empty).collect() };
        let bytes = codec::encode(&ServerDatagram { game: 0, commands_received: 0, span });
        decode_server_datagram(&bytes).map(|datagram| datagram.span)
    }

    #[test]
    fn a_span_gives_every_tick_once() {
        let ticks: Vec<u32> = decode(4, 8, &[6, 8]).unwrap().into_ticks().map(|entry| entry.tick).collect();
        assert_eq!(ticks, [5, 6, 7, 8]);
    }

    #[test]
    fn a_span_that_is_out_of_order_or_endless_is_refused() {
        for bad in [decode(4, 3, &[]), decode(4, 8, &[4]), decode(4, 8, &[9]), decode(4, 8, &[6, 6])] {
            assert_eq!(bad, Err(WireError::Malformed));
        }
        assert_eq!(decode(0, u32::MAX, &[]), Err(WireError::Malformed));
    }
}
