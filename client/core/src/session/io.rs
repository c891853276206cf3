//! What a session asks its driver to do.

use std::collections::VecDeque;

use antfront_format::protocol::{ClientDatagram, ClientMessage, GameId, Secret};
use antfront_sim::World;

use crate::event::ClientEvent;

/// Who this client is to one server.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Credentials {
    pub key: Secret,
    pub token: Secret,
}

pub(crate) enum SessionOutput {
    /// Try the server's addresses, beside any attempts that are still going on.
    Dial,
    HangUp,
    Send(ClientMessage),
    Datagram(ClientDatagram),
    Keep(Keep),
    Event(ClientEvent),
}

/// Something for the store.
pub(crate) enum Keep {
    NewReplay,
    Append(Vec<u8>),
    /// The game that a restarted client should come back to.
    Remember {
        game: GameId,
        watch: bool,
    },
    /// That game has been stopped, and the server keeps it for so long.
    Parked {
        days: u32,
    },
    /// There is no game to come back to.
    Forget,
    /// Our world and the server's, of one tick, which should have been the same.
    Desync {
        worlds: Box<(World, World)>,
        difference: String,
    },
}

#[derive(Default)]
pub(super) struct Outputs(VecDeque<SessionOutput>);

impl Outputs {
    pub(super) fn push(&mut self, output: SessionOutput) {
        self.0.push_back(output);
    }

    pub(super) fn send(&mut self, message: ClientMessage) {
        self.push(SessionOutput::Send(message));
    }

    pub(super) fn keep(&mut self, what: Keep) {
        self.push(SessionOutput::Keep(what));
    }

    pub(super) fn event(&mut self, event: ClientEvent) {
        self.push(SessionOutput::Event(event));
    }

    pub(super) fn pop(&mut self) -> Option<SessionOutput> {
        self.0.pop_front()
    }
}
