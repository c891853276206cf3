//! One connection: frames and datagrams, both ways.

use std::time::{Duration, Instant};

use antfront_client_core::{Problem, Traffic, Transport};
use antfront_format::protocol::{MAX_SERVER_FRAME_BYTES, frame};
use antfront_server::net::transport::Frames;
use quinn::Connection;
use tokio::sync::mpsc;
use tokio::task::JoinSet;

const QUEUE_LENGTH: usize = 256;

pub(super) enum Arrival {
    Frame(Vec<u8>),
    Datagram(Vec<u8>),
    Problem(Problem),
    /// Always the last.
    Closed,
}

/// Dropping it hangs up.
pub(super) struct Wire {
    connection: Connection,
    outgoing: mpsc::Sender<Vec<u8>>,
    /// Stamped as they arrive, so that a busy session does not look like a jittery link.
    arrivals: mpsc::Receiver<(Instant, Arrival)>,
    _task: JoinSet<()>,
}

impl Wire {
    pub(super) fn open(connection: Connection) -> Self {
        let (outgoing, to_send) = mpsc::channel(QUEUE_LENGTH);
        let (arrived, arrivals) = mpsc::channel(QUEUE_LENGTH);
        let mut task = JoinSet::new();
        let shared = connection.clone();
        task.spawn(async move {
            let last = exchange(&shared, to_send, &arrived).await.map_or_else(Arrival::Problem, |()| Arrival::Closed);
            arrived.send((Instant::now(), last)).await.ok();
        });
        Self { connection, outgoing, arrivals, _task: task }
    }

    pub(super) fn send_frame(&self, payload: &[u8]) {
        // A server that has stopped reading is as good as gone, and losing a message in silence would be worse.
        if let Err(mpsc::error::TrySendError::Full(_)) = self.outgoing.try_send(frame(payload)) {
            self.connection.close(0u32.into(), b"");
        }
    }

    pub(super) fn send_datagram(&self, bytes: &[u8]) {
        self.connection.send_datagram(bytes.to_vec().into()).ok();
    }

    pub(super) fn transport(&self) -> Transport {
        Transport::Quic
    }

    pub(super) fn traffic(&self) -> Traffic {
        let stats = self.connection.stats();
        Traffic { rtt: self.connection.rtt(), sent_bytes: stats.udp_tx.bytes, received_bytes: stats.udp_rx.bytes }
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
        self.connection.close(0u32.into(), b"");
    }
}

async fn exchange(
    connection: &Connection,
    mut to_send: mpsc::Receiver<Vec<u8>>,
    arrived: &mpsc::Sender<(Instant, Arrival)>,
) -> Result<(), Problem> {
    let Ok((mut send, receive)) = connection.open_bi().await else { return Ok(()) };
    let write = async {
        while let Some(frame) = to_send.recv().await
            && send.write_all(&frame).await.is_ok()
        {}
        // The server's last words may still be there to read.
        std::future::pending().await
    };
    let read = async {
        let mut frames = Frames::new(receive, MAX_SERVER_FRAME_BYTES);
        loop {
            let arrival = tokio::select! {
                biased;
                frame = frames.next() => match frame? {
                    Some(frame) => Arrival::Frame(frame),
                    None => return Ok(()),
                },
                Ok(datagram) = connection.read_datagram() => Arrival::Datagram(datagram.into()),
            };
            arrived.send((Instant::now(), arrival)).await.ok();
        }
    };
    tokio::select! {
        outcome = read => outcome,
        never = write => never,
    }
}
