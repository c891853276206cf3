//! The frames that wait to be written, with their size in all.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use tokio::sync::mpsc;

#[derive(Clone)]
pub(super) struct Inlet {
    frames: mpsc::UnboundedSender<Vec<u8>>,
    bytes: Arc<AtomicUsize>,
}

pub(super) struct Queue {
    frames: mpsc::UnboundedReceiver<Vec<u8>>,
    bytes: Arc<AtomicUsize>,
}

pub(super) fn queue() -> (Inlet, Queue) {
    let ((sender, receiver), bytes) = (mpsc::unbounded_channel(), Arc::default());
    (Inlet { frames: sender, bytes: Arc::clone(&bytes) }, Queue { frames: receiver, bytes })
}

impl Inlet {
    pub(super) fn push(&self, payload: Vec<u8>) {
        self.bytes.fetch_add(payload.len(), Ordering::Relaxed);
        self.frames.send(payload).ok();
    }

    pub(super) fn bytes(&self) -> usize {
        self.bytes.load(Ordering::Relaxed)
    }
}

impl Queue {
    /// None once every inlet is gone.
    pub(super) async fn next(&mut self) -> Option<Vec<u8>> {
        let payload = self.frames.recv().await?;
        self.bytes.fetch_sub(payload.len(), Ordering::Relaxed);
        Some(payload)
    }
}
