//! Drives a session over QUIC, on a thread of its own: a hidden window may draw less than once a second.

mod client_key;
mod desyncs;
mod dial;
mod driver;
mod files;
mod known_server;
mod mailbox;
mod pinning;
mod ticket;
mod wire;

use std::sync::Arc;
use std::thread::JoinHandle;
use std::time::Duration;

use antfront_format::protocol::Request;
use antfront_sim::Command;

pub use self::dial::connect;
use self::mailbox::{Action, Mailbox};
pub use self::ticket::unfinished_match;
use crate::home::Home;
pub use crate::session::JoinOptions;
use crate::session::{ClientEvent, Problem, View};

/// A player's or a spectator's place on a server. Dropping it leaves.
pub struct Client {
    mailbox: Arc<Mailbox>,
    thread: Option<JoinHandle<()>>,
}

impl Client {
    /// Returns at once. A failure comes as [`Link::Closed`](crate::session::Link::Closed).
    pub fn join(options: JoinOptions, home: &Home) -> Self {
        let mailbox = Arc::new(Mailbox::default());
        let (shared, home) = (Arc::clone(&mailbox), home.clone());
        let thread =
            std::thread::Builder::new().name("session".into()).spawn(move || driver::run(options, home, &shared));
        let thread = thread.inspect_err(|error| mailbox.fail(Problem::System(error.to_string()))).ok();
        Self { mailbox, thread }
    }

    pub fn view(&self) -> Arc<View> {
        self.mailbox.view()
    }

    /// All since the last call.
    pub fn events(&self) -> Vec<ClientEvent> {
        self.wait_for_events(Duration::ZERO)
    }

    /// Empty if `patience` runs out first.
    pub fn wait_for_events(&self, patience: Duration) -> Vec<ClientEvent> {
        self.mailbox.take_events(patience)
    }

    /// The command is in the view's `pending` when this returns.
    pub fn command(&self, command: Command) {
        self.mailbox.post(Action::Command(command));
    }

    pub fn request(&self, request: Request) {
        self.mailbox.post(Action::Request(request));
    }
}

impl Drop for Client {
    fn drop(&mut self) {
        self.mailbox.post(Action::Leave);
        self.thread.take().map(JoinHandle::join);
    }
}
