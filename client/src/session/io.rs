//! What a session is started with, and what it asks its shell to do.

use std::collections::VecDeque;
use std::sync::Arc;

use antfront_format::protocol::{ClientDatagram, ClientMessage, GameId, Invite, MatchCode, Secret};
use antfront_sim::World;
use antfront_sim::bots::Strategy;

use super::ClientEvent;

#[derive(Clone, Debug, PartialEq)]
pub struct JoinOptions {
    pub invite: Invite,
    pub name: String,
    pub password: Option<String>,
    pub watch: bool,
    /// Be ready without being asked, until the first game starts.
    pub ready: bool,
    /// Give the seat up when the game ends, and take no part in a rematch.
    pub one_game: bool,
    /// A bot gives the commands.
    pub autopilot: Option<Strategy>,
    /// Store the seat's token, so that the seat can be taken back after a crash.
    pub remember: bool,
    /// Come back to a remembered game, or else fail.
    pub only_rejoin: bool,
    /// Flip a bit of the world after each of these ticks, to show that it is repaired.
    pub corrupt_at: Vec<u32>,
}

impl JoinOptions {
    pub fn new(invite: Invite, name: impl Into<String>) -> Self {
        Self {
            invite,
            name: name.into(),
            password: None,
            watch: false,
            ready: false,
            one_game: false,
            autopilot: None,
            remember: true,
            only_rejoin: false,
            corrupt_at: Vec::new(),
        }
    }

    pub fn code(&self) -> MatchCode {
        self.invite.code.clone().unwrap_or_default()
    }
}

/// Who this client is to one server.
#[derive(Clone, Copy, Debug)]
pub struct Credentials {
    pub key: Secret,
    pub token: Secret,
}

#[derive(Clone)]
pub enum Output {
    /// Try the server's addresses, beside any attempts that are still going on.
    Dial,
    HangUp,
    Send(ClientMessage),
    Datagram(ClientDatagram),
    /// Start a new replay file.
    NewReplay,
    Append(Vec<u8>),
    /// The game that a restarted client should come back to.
    Remember {
        game: GameId,
        watch: bool,
    },
    /// There is no game to come back to.
    Forget,
    /// Two worlds of one tick that should have been the same.
    SaveDesync {
        ours: Arc<World>,
        servers: Arc<World>,
        difference: String,
    },
    Event(ClientEvent),
}

#[derive(Default)]
pub(super) struct Outputs(VecDeque<Output>);

impl Outputs {
    pub(super) fn push(&mut self, output: Output) {
        self.0.push_back(output);
    }

    pub(super) fn send(&mut self, message: ClientMessage) {
        self.push(Output::Send(message));
    }

    pub(super) fn event(&mut self, event: ClientEvent) {
        self.push(Output::Event(event));
    }

    pub(super) fn pop(&mut self) -> Option<Output> {
        self.0.pop_front()
    }
}
