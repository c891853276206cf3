//! What a link does to packets.

use std::time::{Duration, Instant};

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A slow link drops what would wait longer than this.
const LONGEST_QUEUE: Duration = Duration::from_millis(500);

/// The same each way. Jitter is drawn for each packet, so it also reorders them.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Conditions {
    pub round_trip_ms: u32,
    /// Each way takes up to this much more or less.
    pub jitter_ms: u32,
    pub loss_percent: u32,
    pub duplicate_percent: u32,
    /// With none, any amount gets through at once.
    pub kilobits_per_second: Option<u32>,
}

impl Conditions {
    pub const PERFECT: Self =
        Self { round_trip_ms: 0, jitter_ms: 0, loss_percent: 0, duplicate_percent: 0, kilobits_per_second: None };
    pub const POOR: Self = Self { round_trip_ms: 100, jitter_ms: 20, loss_percent: 5, ..Self::PERFECT };
    pub const AWFUL: Self =
        Self { round_trip_ms: 300, jitter_ms: 60, loss_percent: 20, duplicate_percent: 10, ..Self::PERFECT };
    pub const CUT: Self = Self { loss_percent: 100, ..Self::PERFECT };

    /// From perfect at 0 to awful at 100.
    pub fn graded(percent: u32) -> Self {
        let part = |worst: u32| worst * percent / 100;
        Self {
            round_trip_ms: part(Self::AWFUL.round_trip_ms),
            jitter_ms: part(Self::AWFUL.jitter_ms),
            loss_percent: part(Self::AWFUL.loss_percent),
            duplicate_percent: part(Self::AWFUL.duplicate_percent),
            kilobits_per_second: None,
        }
    }

    /// The delay of each copy of one packet that gets through.
    pub(super) fn deliveries(&self, dice: &mut Dice) -> Vec<Duration> {
        let copies =
            if dice.chance(self.loss_percent) { 0 } else { 1 + u32::from(dice.chance(self.duplicate_percent)) };
        let mut delay_us =
            || (self.round_trip_ms * 500 + dice.below(self.jitter_ms * 2000 + 1)).saturating_sub(self.jitter_ms * 1000);
        (0..copies).map(|_| Duration::from_micros(delay_us().into())).collect()
    }
}

/// One direction of a link that carries only so much, and the queue in front of it.
#[derive(Default)]
pub(super) struct Wire {
    busy_until: Option<Instant>,
}

impl Wire {
    pub(super) fn is_idle(&self, now: Instant) -> bool {
        self.busy_until.is_none_or(|until| until <= now)
    }

    /// When the packet will have left. None if the queue is full.
    pub(super) fn carry(&mut self, now: Instant, bytes: usize, link: Conditions) -> Option<Instant> {
        let Some(rate) = link.kilobits_per_second else { return Some(now) };
        let starts_at =
            Some(self.busy_until.map_or(now, |until| until.max(now))).filter(|&at| at <= now + LONGEST_QUEUE)?;
        self.busy_until = Some(starts_at + Duration::from_micros(bytes as u64 * 8000 / u64::from(rate)));
        self.busy_until
    }
}

pub(super) struct Dice(ChaCha8Rng);

impl Dice {
    pub(super) fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    pub(super) fn any(&mut self) -> u64 {
        self.0.next_u64()
    }

    pub(super) fn below(&mut self, bound: u32) -> u32 {
        (self.any() % u64::from(bound)) as u32
    }

    pub(super) fn chance(&mut self, percent: u32) -> bool {
        self.below(100) < percent
    }
}
