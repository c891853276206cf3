//! One connection's place in a game: the ticks that it has, and the commands that it has sent.

use std::time::Duration;

use antfront_format::protocol::{ClientDatagram, GameId, MAX_DATAGRAM_BYTES, ServerDatagram, ServerMessage};
use antfront_sim::{ColonyId, Command, TICKS_PER_SECOND, World, codec};
use web_time::Instant;

use super::log::Log;
use crate::output::Outputs;
use crate::peer::PeerId;

/// The least time between two snapshots that one client asks for.
const SNAPSHOT_GAP: Duration = Duration::from_secs(2);

/// A client that has yet to answer a snapshot or a backlog after this many ticks is still taking it in. Datagrams would
/// crowd it off a slow link, so from then on that client gets only one in this many ticks.
const STREAMING_GAP_TICKS: u32 = TICKS_PER_SECOND;

pub(super) struct Follower {
    peer: PeerId,
    pub(super) colony: Option<ColonyId>,
    /// The client has the log up to here, or will get it by the stream.
    delivered_tick: u32,
    /// The last tick that went by the stream, until the client says that it has come.
    streamed_tick: Option<u32>,
    commands_received: u32,
    wants_snapshot: bool,
    next_snapshot: Instant,
}

impl Follower {
    /// For a client that has just been sent a snapshot of `tick`.
    pub(super) fn new(peer: PeerId, colony: Option<ColonyId>, tick: u32, now: Instant) -> Self {
        Self {
            peer,
            colony,
            delivered_tick: tick,
            streamed_tick: Some(tick),
            commands_received: 0,
            wants_snapshot: false,
            next_snapshot: now,
        }
    }

    /// The commands that have not arrived before, with their numbers.
    pub(super) fn receive(&mut self, datagram: ClientDatagram, last_tick: u32) -> Vec<(u32, Command)> {
        self.streamed_tick.take_if(|streamed| *streamed <= datagram.ticks_received);
        self.delivered_tick = self.delivered_tick.max(datagram.ticks_received.min(last_tick));
        // A client repeats from the first that it has no receipt for, so an honest one never leaves a gap.
        let Some(repeats) = self.commands_received.checked_sub(datagram.first_command) else { return Vec::new() };
        let fresh = datagram.commands.into_iter().skip(repeats as usize);
        let numbered: Vec<_> = (self.commands_received..u32::MAX).zip(fresh).collect();
        self.commands_received += numbered.len() as u32;
        numbered
    }

    /// Sends all that the client has not acknowledged.
    pub(super) fn send_ticks(&mut self, game: GameId, log: &Log, out: &mut Outputs) {
        let waited_ticks = self.streamed_tick.map_or(0, |streamed| log.last_tick().saturating_sub(streamed));
        if waited_ticks > STREAMING_GAP_TICKS && !waited_ticks.is_multiple_of(STREAMING_GAP_TICKS) {
            return;
        }
        let span = log.since(self.delivered_tick);
        let bytes =
            codec::encode(&ServerDatagram { game: game.tag(), commands_received: self.commands_received, span });
        if bytes.len() <= MAX_DATAGRAM_BYTES {
            out.datagram(self.peer, bytes);
        } else {
            self.send_backlog(log, out);
        }
    }

    pub(super) fn send_backlog(&mut self, log: &Log, out: &mut Outputs) {
        if self.delivered_tick < log.last_tick() {
            out.send(self.peer, ServerMessage::Backlog(log.since(self.delivered_tick)));
            self.delivered_tick = log.last_tick();
            self.streamed_tick = Some(self.delivered_tick);
        }
    }

    /// Notes the client's request for a snapshot. False if one is waiting already.
    pub(super) fn want_snapshot(&mut self) -> bool {
        !std::mem::replace(&mut self.wants_snapshot, true)
    }

    /// A request that comes too soon after the last one waits here for its turn.
    pub(super) fn serve_snapshot(&mut self, now: Instant, world: &World, log: &Log, out: &mut Outputs) {
        if self.wants_snapshot && now >= self.next_snapshot {
            self.wants_snapshot = false;
            self.next_snapshot = now + SNAPSHOT_GAP;
            self.send_backlog(log, out);
            out.send(self.peer, ServerMessage::Snapshot(world.snapshot()));
        }
    }
}
