//! The way to one client. Nothing here waits, so a slow client cannot hold up a match.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use antfront_format::codec;
use antfront_format::protocol::{Dismissal, Greeting, MAX_UNREAD_BYTES, ServerMessage, frame};
use quinn::{Connection, SendStream};
use tokio::sync::{mpsc, watch};

#[derive(Clone)]
pub(super) struct Outbox {
    connection: Connection,
    frames: mpsc::UnboundedSender<Vec<u8>>,
    queued_bytes: Arc<AtomicUsize>,
    dismissal: watch::Sender<Option<Dismissal>>,
}

impl Outbox {
    /// Starts a task that writes to `stream`, beginning with our greeting.
    pub(super) fn open(connection: Connection, mut stream: SendStream) -> Self {
        let (frames, mut queue) = mpsc::unbounded_channel::<Vec<u8>>();
        let queued_bytes = Arc::new(AtomicUsize::new(0));
        let unwritten = Arc::clone(&queued_bytes);
        tokio::spawn(async move {
            while let Some(frame) = queue.recv().await {
                unwritten.fetch_sub(frame.len(), Ordering::Relaxed);
                if stream.write_all(&frame).await.is_err() {
                    break;
                }
            }
        });
        let outbox = Self { connection, frames, queued_bytes, dismissal: watch::Sender::new(None) };
        outbox.queue(&Greeting::ours().encode());
        outbox
    }

    pub(super) fn send(&self, message: &ServerMessage) {
        if self.queued_bytes.load(Ordering::Relaxed) > MAX_UNREAD_BYTES {
            self.dismiss(Dismissal::TooSlow);
        } else if self.dismissal.borrow().is_none() {
            self.queue(&codec::encode(message));
        }
    }

    pub(super) fn send_datagram(&self, bytes: Vec<u8>) {
        // This fails only on a connection that is over, which its own task reports.
        self.connection.send_datagram(bytes.into()).ok();
    }

    /// Sends the last message. Only the first reason counts.
    pub(super) fn dismiss(&self, why: Dismissal) {
        self.dismissal.send_if_modified(|dismissal| {
            let is_first = dismissal.is_none();
            if is_first {
                *dismissal = Some(why);
                self.queue(&codec::encode(&ServerMessage::Dismissed(why)));
            }
            is_first
        });
    }

    pub(super) async fn dismissed(&self) -> Option<Dismissal> {
        *self.dismissal.subscribe().wait_for(Option::is_some).await.ok()?
    }

    fn queue(&self, payload: &[u8]) {
        let frame = frame(payload);
        self.queued_bytes.fetch_add(frame.len(), Ordering::Relaxed);
        self.frames.send(frame).ok();
    }
}
