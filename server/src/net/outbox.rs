//! The way to one client. Nothing here waits, so a slow client cannot hold up a match.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use antfront_format::codec;
use antfront_format::protocol::{Dismissal, MAX_UNREAD_BYTES, ServerMessage};
use tokio::sync::watch;

use super::line::Sender;

#[derive(Clone)]
pub(super) struct Outbox {
    line: Sender,
    dismissal: watch::Sender<Option<Dismissal>>,
    /// The longest message so far. A vast match's snapshot may alone be more than a client can leave unread.
    longest_bytes: Arc<AtomicUsize>,
}

impl Outbox {
    pub(super) fn new(line: Sender) -> Self {
        Self { line, dismissal: watch::Sender::new(None), longest_bytes: Arc::default() }
    }

    pub(super) fn send(&self, message: &ServerMessage) {
        if self.line.queued_bytes() > MAX_UNREAD_BYTES + self.longest_bytes.load(Relaxed) {
            self.dismiss(Dismissal::TooSlow);
        } else if self.dismissal.borrow().is_none() {
            let payload = codec::encode(message);
            self.longest_bytes.fetch_max(payload.len(), Relaxed);
            self.line.send_frame(payload);
        }
    }

    pub(super) fn send_datagram(&self, bytes: Vec<u8>) {
        self.line.send_datagram(bytes);
    }

    /// Sends the last message. Only the first reason counts.
    pub(super) fn dismiss(&self, why: Dismissal) {
        self.dismissal.send_if_modified(|dismissal| {
            let is_first = dismissal.is_none();
            if is_first {
                *dismissal = Some(why);
                self.line.send_frame(codec::encode(&ServerMessage::Dismissed(why)));
            }
            is_first
        });
    }

    pub(super) async fn dismissed(&self) -> Option<Dismissal> {
        *self.dismissal.subscribe().wait_for(Option::is_some).await.ok()?
    }
}
