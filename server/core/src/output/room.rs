//! What a room asks its shell to do.

use std::collections::{BTreeMap, VecDeque};

use antfront_format::protocol::{Dismissal, ServerMessage};
use antfront_format::replay::End;

use super::report::Report;
use crate::peer::PeerId;
use crate::stored::{ParkedGame, SavedGame};

/// How a member's request went. The error is the sentence that they are shown.
pub(crate) type Answer<T = ()> = Result<T, &'static str>;

#[derive(Clone, Debug)]
pub enum RoomOutput {
    /// Send this on the stream. The room has checked that the client's protocol has it.
    Send(PeerId, Box<ServerMessage>),
    Datagram(PeerId, Vec<u8>),
    /// Send this reason, and close the connection once it has arrived.
    Dismiss(PeerId, Dismissal),
    Write(RoomWrite),
    Event(RoomEvent),
    /// For `Hub::handle_report`.
    Report(Report),
}

#[derive(Clone, Debug)]
pub enum RoomWrite {
    /// Start a new replay file.
    NewReplay,
    Append(Vec<u8>),
    /// Store this beside the replay, for a restart.
    Save(SavedGame),
    /// Store this beside the replay in place of the saved game, and close the replay.
    Park(ParkedGame),
    /// A restart has nothing left to do for this room.
    Forget,
}

/// Something for the host's log or metrics.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum RoomEvent {
    Started,
    Resumed {
        tick: u32,
    },
    Parked {
        tick: u32,
    },
    /// The replay is complete.
    Ended(End),
    Refused(&'static str),
    Rejoin,
    Repair,
    LateTicks(u32),
}

/// A room's outputs. Every message passes through here, so that no client is sent what it cannot decode.
#[derive(Debug, Default)]
pub(crate) struct Outputs {
    queue: VecDeque<RoomOutput>,
    protocols: BTreeMap<PeerId, u32>,
}

impl Outputs {
    pub(crate) fn add_peer(&mut self, peer: PeerId, protocol: u32) {
        self.protocols.insert(peer, protocol);
    }

    pub(crate) fn remove_peer(&mut self, peer: PeerId) {
        self.protocols.remove(&peer);
    }

    /// A client does without a message that its protocol lacks.
    pub(crate) fn send(&mut self, peer: PeerId, message: ServerMessage) {
        if self.protocols.get(&peer).is_some_and(|&protocol| protocol >= message.first_protocol()) {
            self.queue.push_back(RoomOutput::Send(peer, Box::new(message)));
        }
    }

    pub(crate) fn datagram(&mut self, peer: PeerId, bytes: Vec<u8>) {
        self.queue.push_back(RoomOutput::Datagram(peer, bytes));
    }

    /// A client that does not know the reason is given it in words, and then the nearest that it does know.
    pub(crate) fn dismiss(&mut self, peer: PeerId, why: Dismissal) {
        let Some(known) = self.protocols.get(&peer).map(|&protocol| why.in_protocol(protocol)) else { return };
        if known != why {
            self.send(peer, ServerMessage::Notice(why.to_string()));
        }
        self.queue.push_back(RoomOutput::Dismiss(peer, known));
        self.remove_peer(peer);
    }

    pub(crate) fn write(&mut self, write: RoomWrite) {
        self.queue.push_back(RoomOutput::Write(write));
    }

    pub(crate) fn event(&mut self, event: RoomEvent) {
        self.queue.push_back(RoomOutput::Event(event));
    }

    pub(crate) fn report(&mut self, report: Report) {
        self.queue.push_back(RoomOutput::Report(report));
    }

    pub(crate) fn pop(&mut self) -> Option<RoomOutput> {
        self.queue.pop_front()
    }
}
