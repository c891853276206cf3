//! All that the core is given of the world outside.

use antfront_format::codec;
use web_time::Instant;

#[derive(Clone, Copy, Debug)]
pub struct Surroundings {
    pub now: Instant,
    /// The calendar's time at `now`.
    pub unix_seconds: i64,
    pub entropy: u64,
}

impl Surroundings {
    pub(crate) fn unix_seconds_at(&self, later: Instant) -> i64 {
        self.unix_seconds + later.saturating_duration_since(self.now).as_secs() as i64
    }

    pub(crate) fn random(&mut self) -> u64 {
        self.entropy = codec::checksum(&self.entropy.to_le_bytes());
        self.entropy
    }

    /// Short enough to read out to a friend.
    pub(crate) fn seed(&mut self) -> u64 {
        self.random() % 1_000_000
    }

    /// The same clock, with a series of random numbers of its own.
    pub(crate) fn fork(&mut self) -> Self {
        Self { entropy: !self.random(), ..*self }
    }
}
