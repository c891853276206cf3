//! How many bytes QUIC may have in flight.
//!
//! Play needs a few kB/s and a snapshot is over in moments, while Cubic takes a radio link's random loss for
//! congestion, and starves both. So this window starts at 64 KiB and ignores light loss. It shrinks when a link shows
//! that it is full, by queueing or by losing much, and grows when the link has room. Only a vast match's snapshot takes
//! it past its start, and only for as long as that lasts.

use std::any::Any;
use std::sync::Arc;
use std::time::{Duration, Instant};

use quinn::congestion::{Controller, ControllerFactory};
use quinn_proto::RttEstimator;

const FIRST_WINDOW_BYTES: u64 = 64 << 10;
pub(super) const MAX_WINDOW_BYTES: u64 = 1 << 20;
/// Four packets: play goes on whatever the link has done.
const MIN_WINDOW_BYTES: u64 = 4800;
/// A round trip is slow past twice the path's own and this much, which jitter and delayed acknowledgements stay under.
const SLACK: Duration = Duration::from_millis(50);
/// Jitter delays some packets, but a queue delays this many acknowledgements in a row.
const SLOW_ACKS: u32 = 4;
/// Less than this says too little to tell heavy loss from bad luck.
const SAMPLE_BYTES: u64 = 24 << 10;
const HEAVY_LOSS: f64 = 0.4;
const LIGHT_LOSS: f64 = 0.1;

#[derive(Clone, Debug)]
pub(super) struct Window {
    bytes: u64,
    /// There is more to send than the window lets out. Otherwise the link says nothing about the window.
    is_busy: bool,
    /// The round trip of the path itself, with no queue of ours in it.
    base_rtt: Duration,
    /// The acknowledgement that is being read: its bytes, and the round trip of its newest packet.
    ack: Option<(u64, Duration)>,
    slow_spell: Option<SlowSpell>,
    /// What became of the latest packets.
    acked_bytes: u64,
    lost_bytes: u64,
    /// Packets from before this left under a larger window, and their loss says nothing of this one.
    shrunk_at: Instant,
    /// Until then it grows quickly, to find what the link takes.
    has_shrunk: bool,
}

/// A run of slow acknowledgements.
#[derive(Clone, Copy, Debug)]
struct SlowSpell {
    began: Instant,
    acks: u32,
    bytes: u64,
}

impl Window {
    fn new(now: Instant) -> Self {
        Self {
            bytes: FIRST_WINDOW_BYTES,
            has_shrunk: false,
            is_busy: false,
            base_rtt: Duration::MAX,
            ack: None,
            slow_spell: None,
            acked_bytes: 0,
            lost_bytes: 0,
            shrunk_at: now,
        }
    }

    fn acknowledged(&mut self, now: Instant, bytes: u64, rtt: Duration) {
        self.base_rtt = self.base_rtt.min(rtt);
        let slow_rtt = 2 * self.base_rtt + SLACK;
        if rtt <= slow_rtt {
            self.slow_spell = None;
            if self.is_busy && self.loss() < LIGHT_LOSS {
                self.bytes = (self.bytes + bytes / if self.has_shrunk { 4 } else { 2 }).min(MAX_WINDOW_BYTES);
            }
            return;
        }
        let Some(spell) = &mut self.slow_spell else {
            self.slow_spell = Some(SlowSpell { began: now, acks: 1, bytes: 0 });
            return;
        };
        (spell.acks, spell.bytes) = (spell.acks + 1, spell.bytes + bytes);
        let (lasted, delivered) = (now - spell.began, spell.bytes);
        if spell.acks >= SLOW_ACKS && lasted >= slow_rtt {
            self.slow_spell = None;
            if self.is_busy {
                // A full link delivers at its own rate, which tells how much fits in a round trip that is not slow.
                self.shrink(now, delivered as f64 * slow_rtt.div_duration_f64(lasted));
            } else {
                // The delay is not of our making: the path has changed.
                self.base_rtt = rtt;
            }
        }
    }

    fn count(&mut self, sent: Instant, acked_bytes: u64, lost_bytes: u64) {
        if self.is_busy && sent >= self.shrunk_at {
            if self.acked_bytes + self.lost_bytes > 2 * SAMPLE_BYTES {
                (self.acked_bytes, self.lost_bytes) = (self.acked_bytes / 2, self.lost_bytes / 2);
            }
            self.acked_bytes += acked_bytes;
            self.lost_bytes += lost_bytes;
        }
    }

    fn loss(&self) -> f64 {
        self.lost_bytes as f64 / (self.acked_bytes + self.lost_bytes).max(SAMPLE_BYTES) as f64
    }

    fn shrink(&mut self, now: Instant, bytes: f64) {
        if (bytes as u64) < self.bytes {
            self.bytes = (bytes as u64).max(MIN_WINDOW_BYTES);
            (self.acked_bytes, self.lost_bytes, self.shrunk_at, self.has_shrunk) = (0, 0, now, true);
        }
    }
}

impl Controller for Window {
    fn on_ack(&mut self, now: Instant, sent: Instant, bytes: u64, app_limited: bool, _rtt: &RttEstimator) {
        self.is_busy = !app_limited;
        self.count(sent, bytes, 0);
        let (earlier_bytes, least_rtt) = self.ack.unwrap_or((0, Duration::MAX));
        self.ack = Some((earlier_bytes + bytes, least_rtt.min(now - sent)));
    }

    fn on_end_acks(&mut self, now: Instant, in_flight: u64, app_limited: bool, _largest_acked: Option<u64>) {
        if let Some((bytes, rtt)) = self.ack.take() {
            self.acknowledged(now, bytes, rtt);
        }
        if app_limited && in_flight < MIN_WINDOW_BYTES {
            self.bytes = self.bytes.min(FIRST_WINDOW_BYTES);
        }
    }

    fn on_congestion_event(&mut self, now: Instant, sent: Instant, is_persistent: bool, lost_bytes: u64) {
        self.count(sent, 0, lost_bytes);
        if is_persistent {
            self.shrink(now, 0.0);
        } else if self.loss() > HEAVY_LOSS {
            self.shrink(now, self.bytes as f64 * (1.0 - self.loss()));
        } else if self.loss() > 2.0 * LIGHT_LOSS {
            // This only takes back what the window has grown.
            self.shrink(now, (self.bytes as f64 * (1.0 - self.loss())).max(FIRST_WINDOW_BYTES as f64));
        }
    }

    fn on_mtu_update(&mut self, _mtu: u16) {}

    fn window(&self) -> u64 {
        self.bytes
    }

    fn initial_window(&self) -> u64 {
        FIRST_WINDOW_BYTES
    }

    fn clone_box(&self) -> Box<dyn Controller> {
        Box::new(self.clone())
    }

    fn into_any(self: Box<Self>) -> Box<dyn Any> {
        self
    }
}

/// Gives each connection a [`Window`].
pub(super) struct Windows;

impl ControllerFactory for Windows {
    fn build(self: Arc<Self>, now: Instant, _mtu: u16) -> Box<dyn Controller> {
        Box::new(Window::new(now))
    }
}
