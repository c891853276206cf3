//! One client's task: the handshake, then everything that it sends, passed through the gate to its room.

use std::sync::Arc;
use std::time::{Duration, Instant};

use antfront_format::protocol::{ClientMessage, Dismissal, Greeting, Join, MAX_CLIENT_FRAME_BYTES};
use quinn::{Connection, ConnectionError, Incoming};
use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{timeout, timeout_at};

use super::outbox::Outbox;
use super::room_task::{Mail, RoomLine};
use super::switchboard::Switchboard;
use super::transport::Frames;
use crate::gate::Gate;
use crate::gate::PeerId;
use crate::room::RoomInput;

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
    connection: Connection,
    frames: Frames,
    outbox: Outbox,
    gate: Gate,
}

/// `handshaking` is held until the client has proved its address.
pub(super) async fn serve(
    board: Arc<Switchboard>,
    peer: PeerId,
    incoming: Incoming,
    handshaking: Option<OwnedSemaphorePermit>,
) {
    let deadline = tokio::time::Instant::now() + HANDSHAKE_TIME;
    let opened = timeout_at(deadline, async {
        let connection = incoming.await?;
        drop(handshaking);
        Ok((connection.accept_bi().await?, connection))
    });
    match opened.await {
        Ok(Ok(((send, receive), connection))) => {
            let outbox = Outbox::open(connection.clone(), send);
            let frames = Frames::new(receive, MAX_CLIENT_FRAME_BYTES);
            let gate = Gate::new(Instant::now());
            Client { board: Arc::clone(&board), peer, connection, frames, outbox, gate }.run(deadline).await;
        }
        // With a client that is wholly silent, QUIC's own time-out may come first.
        Err(_) | Ok(Err(ConnectionError::TimedOut)) => board.metrics.refused("handshake_timeout"),
        Ok(Err(_)) => {}
    }
    board.disconnect(peer);
}

impl Client {
    async fn run(mut self, deadline: tokio::time::Instant) {
        let join = timeout_at(deadline, self.read_join()).await.unwrap_or(Err(Parting::Stalled));
        let parting = match join.and_then(|join| Ok(self.board.join(self.peer, join, self.outbox.clone())?)) {
            Ok(room) => {
                let Err(parting) = self.relay(&room).await;
                room.send(Mail::Input(RoomInput::Disconnected(self.peer), None)).ok();
                parting
            }
            Err(parting) => parting,
        };
        self.part(parting).await;
    }

    async fn read_join(&mut self) -> Result<Join, Parting> {
        let greeting = Greeting::decode(&self.frames.next().await?.ok_or(Parting::Gone)?)?;
        if greeting.version() != Some(antfront_format::protocol::Version::OURS) {
            return Err(Parting::OtherVersion(greeting));
        }
        let frame = self.frames.next().await?.ok_or(Parting::Gone)?;
        match self.gate.message(Instant::now(), &frame)? {
            ClientMessage::Join(join) => Ok(*join),
            _ => Err(Dismissal::Malformed.into()),
        }
    }

    async fn relay(&mut self, room: &RoomLine) -> Result<std::convert::Infallible, Parting> {
        let places = Arc::new(Semaphore::new(MAX_WAITING_MAIL));
        loop {
            let input = tokio::select! {
                frame = self.frames.next() => {
                    RoomInput::Message(self.peer, self.gate.message(Instant::now(), &frame?.ok_or(Parting::Gone)?)?)
                }
                datagram = self.connection.read_datagram() => {
                    let datagram = datagram.map_err(|_| Parting::Gone)?;
                    RoomInput::Datagram(self.peer, self.gate.datagram(Instant::now(), &datagram)?)
                }
                Some(why) = self.outbox.dismissed() => return Err(why.into()),
            };
            let is_last = matches!(input, RoomInput::Message(_, ClientMessage::Leave));
            room.send(Mail::Input(input, Arc::clone(&places).acquire_owned().await.ok())).ok();
            if is_last {
                return Err(Parting::Gone);
            }
        }
    }

    async fn part(self, parting: Parting) {
        let (peer, address) = (self.peer.0, self.connection.remote_address());
        let is_refusal = !matches!(
            parting,
            Parting::Dismissed(Dismissal::Restarting | Dismissal::Closing | Dismissal::HostLeft | Dismissal::Replaced)
        );
        let reason = match parting {
            Parting::Gone => return self.connection.close(0u32.into(), b""),
            Parting::Stalled => {
                self.outbox.dismiss(Dismissal::TooSlow);
                "handshake_timeout"
            }
            // It has our greeting, and could read nothing else of ours.
            Parting::OtherVersion(theirs) => {
                tracing::info!(peer, "a client runs {theirs}, and this is {}", Greeting::ours());
                "other_version"
            }
            Parting::Dismissed(why) => {
                self.outbox.dismiss(why);
                why.label()
            }
        };
        if is_refusal {
            tracing::info!(peer, %address, reason, "turned a client away");
            self.board.metrics.refused(reason);
        }
        timeout(FAREWELL, self.connection.closed()).await.ok();
        self.connection.close(1u32.into(), reason.as_bytes());
    }
}
