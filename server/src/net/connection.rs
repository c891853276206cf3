//! One client's task, whatever carries it: the handshake, then all that it sends, through its gate to its room.

use std::convert::Infallible;
use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_format::protocol::{Dismissal, Greeting};
use antfront_server_core::{Gate, Incoming, PeerId, RoomInput};
use tokio::sync::Semaphore;
use tokio::time::{timeout, timeout_at};

use super::line::{Heard, Line};
use super::outbox::Outbox;
use super::room_task::{Mail, RoomLine};
use super::switchboard::Switchboard;

/// From a client's first packet to its `Join`.
const HANDSHAKE_TIME: Duration = Duration::from_secs(5);
/// Closing throws away what is unsent, so a client is given this long to read its last message and hang up.
pub(crate) const FAREWELL: Duration = Duration::from_secs(3);
/// How much of one client's mail may wait for its room.
const MAX_WAITING_MAIL: usize = 64;

/// Why the server stops listening to a client.
enum Parting {
    /// It hung up, said goodbye, or can no longer be heard.
    Gone,
    Stalled,
    OtherVersion(Greeting),
    Dismissed(Dismissal),
}

impl<Why: Into<Dismissal>> From<Why> for Parting {
    fn from(why: Why) -> Self {
        Self::Dismissed(why.into())
    }
}

struct Client {
    board: Arc<Switchboard>,
    peer: PeerId,
    address: SocketAddr,
    line: Line,
    outbox: Outbox,
    gate: Gate,
}

/// Serves a client that the hub has counted. `opening` is the handshake of whatever carries it.
pub(crate) async fn serve(
    board: Arc<Switchboard>,
    peer: PeerId,
    address: SocketAddr,
    opening: impl Future<Output = io::Result<Line>>,
) {
    let deadline = tokio::time::Instant::now() + HANDSHAKE_TIME;
    match timeout_at(deadline, opening).await.unwrap_or_else(|_| Err(ErrorKind::TimedOut.into())) {
        Ok(line) => {
            let (outbox, gate) = (Outbox::new(line.sender.clone()), Gate::new(peer, Instant::now()));
            Client { board: Arc::clone(&board), peer, address, line, outbox, gate }.run(deadline).await;
        }
        Err(error) if error.kind() == ErrorKind::TimedOut => board.metrics.refused("handshake_timeout"),
        Err(_) => {}
    }
    board.disconnect(peer);
}

/// Tells a client that the hub has not let in why that is.
pub(crate) async fn turn_away(why: Dismissal, opening: impl Future<Output = io::Result<Line>>) {
    if let Ok(Ok(line)) = timeout(HANDSHAKE_TIME, opening).await {
        line.sender.send_frame(Greeting::ours().encode());
        Outbox::new(line.sender.clone()).dismiss(why);
        see_off(line, why.label()).await;
    }
}

async fn see_off(mut line: Line, reason: &'static str) {
    timeout(FAREWELL, line.receiver.closed()).await.ok();
    line.sender.close(reason);
}

impl Client {
    async fn run(mut self, deadline: tokio::time::Instant) {
        let parting = match timeout_at(deadline, self.join()).await.unwrap_or(Err(Parting::Stalled)) {
            Ok(room) => {
                let Err(parting) = self.relay(&room).await;
                room.send(Mail::Input(RoomInput::Disconnected(self.peer), None)).ok();
                parting
            }
            Err(parting) => parting,
        };
        self.part(parting).await;
    }

    async fn join(&mut self) -> Result<RoomLine, Parting> {
        loop {
            match self.next().await? {
                Incoming::Greeted(answer) => self.line.sender.send_frame(answer.encode()),
                Incoming::OtherVersion { answer, theirs } => {
                    self.line.sender.send_frame(answer.encode());
                    return Err(Parting::OtherVersion(theirs));
                }
                Incoming::Join(version, join) => {
                    return Ok(self.board.join(self.peer, version, *join, self.outbox.clone())?);
                }
                Incoming::Input(_) | Incoming::Last(_) => return Err(Dismissal::Malformed.into()),
            }
        }
    }

    async fn relay(&mut self, room: &RoomLine) -> Result<Infallible, Parting> {
        let places = Arc::new(Semaphore::new(MAX_WAITING_MAIL));
        loop {
            let (input, is_last) = match self.next().await? {
                Incoming::Input(input) => (input, false),
                Incoming::Last(input) => (input, true),
                _ => return Err(Dismissal::Malformed.into()),
            };
            room.send(Mail::Input(input, Arc::clone(&places).acquire_owned().await.ok())).ok();
            if is_last {
                return Err(Parting::Gone);
            }
        }
    }

    /// The next thing that passes the gate.
    async fn next(&mut self) -> Result<Incoming, Parting> {
        loop {
            let heard = tokio::select! {
                heard = self.line.receiver.next() => heard?.ok_or(Parting::Gone)?,
                Some(why) = self.outbox.dismissed() => return Err(why.into()),
            };
            let passed = match heard {
                Heard::Frame(payload) => Some(self.gate.frame(Instant::now(), &payload)?),
                Heard::Datagram(payload) => self.gate.datagram(Instant::now(), &payload)?.map(Incoming::Input),
            };
            if let Some(incoming) = passed {
                return Ok(incoming);
            }
        }
    }

    async fn part(self, parting: Parting) {
        let (peer, address) = (self.peer.0, self.address);
        let is_refusal = !matches!(
            parting,
            Parting::Dismissed(
                Dismissal::Restarting
                    | Dismissal::Closing
                    | Dismissal::HostLeft
                    | Dismissal::Replaced
                    | Dismissal::Parked { .. }
            )
        );
        let reason = match parting {
            Parting::Gone => return self.line.sender.close(""),
            Parting::Stalled => {
                self.dismiss(Dismissal::TooSlow);
                "handshake_timeout"
            }
            // It has our greeting, and could read nothing else of ours.
            Parting::OtherVersion(theirs) => {
                tracing::info!(peer, "a client runs {theirs}, and this is {}", Greeting::ours());
                "other_version"
            }
            Parting::Dismissed(why) => {
                self.dismiss(why);
                why.label()
            }
        };
        if is_refusal {
            tracing::info!(peer, %address, reason, "turned a client away");
            self.board.metrics.refused(reason);
        }
        see_off(self.line, reason).await;
    }

    fn dismiss(&self, why: Dismissal) {
        if !self.gate.has_greeted() {
            self.line.sender.send_frame(Greeting::ours().encode());
        }
        self.outbox.dismiss(why);
    }
}
