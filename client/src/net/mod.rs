//! Drives a session over the network, on a thread of its own: a hidden window may draw less than once a second.

mod dial;
mod download;
mod mailbox;
mod pinning;
mod quic;
mod thread;
mod websocket;
mod wire;

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use antfront_client_core::{ClientEvent, Connection, JoinOptions, Problem, SessionView};
use antfront_format::protocol::Request;
use antfront_sim::Command;

pub use self::download::{download, front_page};
use self::mailbox::{Action, Mailbox};
pub use self::quic::connect;
use crate::home::Home;

/// A player's or a spectator's place on a server. Dropping it leaves.
pub struct Client {
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
}

impl Client {
    /// Returns at once. A failure comes as a closed link.
    pub fn join(options: JoinOptions, home: &Home) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let (shared, store) = (Arc::clone(&mailbox), Arc::new(home.clone()));
        let thread =
            std::thread::Builder::new().name("session".into()).spawn(move || thread::run(options, store, &shared));
        let thread = thread.inspect_err(|error| mailbox.fail(Problem::system(error))).ok();
        Self { mailbox, thread }
    }

    /// All since the last call. Empty if `patience` runs out first.
    pub fn wait_for_events(&self, patience: Duration) -> Vec<ClientEvent> {
        let mut events = Vec::new();
        self.mailbox.take_events(patience, &mut events);
        events
    }
}

impl Connection for Client {
    fn view(&self) -> Arc<SessionView> {
        self.mailbox.view()
    }

    fn events(&self, into: &mut Vec<ClientEvent>) {
        self.mailbox.take_events(Duration::ZERO, into);
    }

    fn command(&self, command: Command) {
        self.mailbox.post(Action::Command(command));
    }

    fn request(&self, request: Request) {
        self.mailbox.post(Action::Request(request));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.mailbox.post(Action::Leave);
        self.thread.take().map(JoinHandle::join);
    }
}
