//! What goes into a room, and what it asks its shell to do.

use std::collections::VecDeque;
use std::net::SocketAddr;

use antfront_format::protocol::{ClientDatagram, ClientMessage, Dismissal, Join, MemberId, ServerMessage};
use antfront_format::replay::End;
use antfront_sim::ColonyId;

use super::SavedGame;
use crate::gate::PeerId;
use antfront_format::secret::Digest;

#[derive(Clone, Debug)]
pub enum RoomInput {
    /// A client that the hub has let through.
    Join(PeerId, SocketAddr, Box<Join>),
    Message(PeerId, ClientMessage),
    Datagram(PeerId, ClientDatagram),
    Disconnected(PeerId),
    /// The rest are the host's orders.
    Say(String),
    Remove(MemberId, Dismissal),
    EndGame,
    /// Finish the game, if there is one, and start no other.
    Drain,
    /// End the game now, and tell everyone why.
    HostLeft,
}

/// To be carried out in order: a tick is appended before it is sent.
#[derive(Clone, Debug)]
pub enum RoomOutput {
    Send(PeerId, Box<ServerMessage>),
    Datagram(PeerId, Vec<u8>),
    /// Close the connection, once what was sent before has arrived.
    Dismiss(PeerId, Dismissal),
    /// Start a new replay file.
    NewReplay,
    Append(Vec<u8>),
    /// Store this beside the replay, for a restart.
    Save(SavedGame),
    /// A restart has nothing left to do for this room.
    Forget,
    Started,
    Resumed {
        tick: u32,
    },
    /// The replay is complete.
    Ended(End),
    Report(Report),
    Tally(Tally),
}

/// What a room tells the hub.
#[derive(Clone, Debug, PartialEq)]
pub enum Report {
    Summary(Summary),
    /// A game is over, and its clients know it or have been given their chance to.
    Settled,
    /// Nothing is left in the room, after this many joins. The hub closes it unless another is on its way.
    Vacant {
        joins: u64,
    },
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Summary {
    /// Of the game being played, if there is one.
    pub(crate) tick: Option<u32>,
    pub(crate) people: Vec<PersonSummary>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct PersonSummary {
    pub(crate) member: MemberId,
    pub(crate) name: String,
    pub(crate) key: Digest,
    pub(crate) colony: Option<ColonyId>,
    /// None while they are away.
    pub(crate) address: Option<SocketAddr>,
}

/// Something for the metrics to count.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tally {
    Refused(&'static str),
    Rejoin,
    Repair,
    LateTicks(u32),
}

#[derive(Debug, Default)]
pub(crate) struct Outputs(VecDeque<RoomOutput>);

impl Outputs {
    pub(crate) fn push(&mut self, output: RoomOutput) {
        self.0.push_back(output);
    }

    pub(crate) fn send(&mut self, peer: PeerId, message: ServerMessage) {
        self.push(RoomOutput::Send(peer, Box::new(message)));
    }

    pub(crate) fn pop(&mut self) -> Option<RoomOutput> {
        self.0.pop_front()
    }
}
