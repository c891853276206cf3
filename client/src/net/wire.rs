//! One connection: frames and datagrams, both ways.

use std::time::{Duration, Instant};

use antfront_client_core::{Problem, Traffic, Transport};
use antfront_server::net::line::{Breach, Heard, Line, Receiver, Sender};
use tokio::sync::mpsc;
use tokio::task::JoinSet;

const QUEUE_LENGTH: usize = 256;
/// Hundreds of messages. A server that leaves more than this unread is as good as gone.
const MAX_UNSENT_BYTES: usize = 64 << 10;

pub(super) enum Arrival {
    Frame(Vec<u8>),
    Datagram(Vec<u8>),
    Problem(Problem),
    /// Always the last.
    Closed,
}

/// Dropping it hangs up.
pub(super) struct Wire {
    sender: Sender,
    /// Stamped as they arrive, so that a busy session does not look like a jittery link.
    arrivals: mpsc::Receiver<(Instant, Arrival)>,
    _task: JoinSet<()>,
}

impl Wire {
    pub(super) fn open(Line { sender, receiver }: Line) -> Self {
        let (arrived, arrivals) = mpsc::channel(QUEUE_LENGTH);
        let mut task = JoinSet::new();
        task.spawn(stamp(receiver, arrived));
        Self { sender, arrivals, _task: task }
    }

    pub(super) fn send_frame(&self, payload: &[u8]) {
        // Dropping a message in silence would be worse than dialling again.
        if self.sender.queued_bytes() > MAX_UNSENT_BYTES {
            self.sender.close("");
        } else {
            self.sender.send_frame(payload.to_vec());
        }
    }

    pub(super) fn send_datagram(&self, bytes: &[u8]) {
        self.sender.send_datagram(bytes.to_vec());
    }

    pub(super) fn transport(&self) -> Transport {
        if self.sender.is_quic() { Transport::Quic } else { Transport::WebSocket }
    }

    pub(super) fn traffic(&self) -> Traffic {
        let (sent_bytes, received_bytes) = self.sender.bytes();
        Traffic { rtt: self.sender.round_trip(), sent_bytes, received_bytes }
    }

    pub(super) async fn next(&mut self) -> (Instant, Arrival) {
        self.arrivals.recv().await.unwrap_or_else(|| (Instant::now(), Arrival::Closed))
    }

    pub(super) fn next_waiting(&mut self) -> Option<(Instant, Arrival)> {
        self.arrivals.try_recv().ok()
    }

    /// Closing throws away what is unsent, so this gives a goodbye the time to arrive.
    pub(super) async fn linger(mut self, patience: Duration) {
        let closed = async { while !matches!(self.next().await.1, Arrival::Closed) {} };
        tokio::time::timeout(patience, closed).await.ok();
    }
}

impl Drop for Wire {
    fn drop(&mut self) {
        self.sender.close("");
    }
}

async fn stamp(mut receiver: Receiver, arrived: mpsc::Sender<(Instant, Arrival)>) {
    let last = loop {
        let arrival = match receiver.next().await {
            Ok(Some(Heard::Frame(payload))) => Arrival::Frame(payload),
            Ok(Some(Heard::Datagram(payload))) => Arrival::Datagram(payload),
            Ok(None) | Err(Breach::Flood) => break Arrival::Closed,
            Err(Breach::Wire(error)) => break Arrival::Problem(error.into()),
        };
        arrived.send((Instant::now(), arrival)).await.ok();
    };
    arrived.send((Instant::now(), last)).await.ok();
}
