//! A token bucket.

use std::time::Duration;

use web_time::Instant;

/// Allows a steady rate, and a burst on top of it.
#[derive(Clone, Debug)]
pub struct Throttle {
    interval: Duration,
    burst: u32,
    /// When the bucket will be full again, if nothing more is taken.
    full_at: Instant,
}

impl Throttle {
    pub fn per_second(rate: u32, burst: u32, now: Instant) -> Self {
        Self { interval: Duration::from_secs(1) / rate.max(1), burst, full_at: now }
    }

    pub(crate) fn per_minute(rate: u32, burst: u32, now: Instant) -> Self {
        Self { interval: Duration::from_secs(60) / rate.max(1), burst, full_at: now }
    }

    pub(crate) fn has_room(&self, now: Instant) -> bool {
        self.full_at.max(now) + self.interval <= now + self.interval * self.burst
    }

    pub fn allow(&mut self, now: Instant) -> bool {
        let allowed = self.has_room(now);
        if allowed {
            self.full_at = self.full_at.max(now) + self.interval;
        }
        allowed
    }

    /// Whether forgetting this bucket would change nothing.
    pub fn is_rested(&self, now: Instant) -> bool {
        self.full_at <= now
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::time::seconds;

    #[test]
    fn a_burst_is_followed_by_the_steady_rate_and_rest_is_not_saved_up() {
        let start = Instant::now();
        let mut throttle = Throttle::per_second(2, 5, start);
        let mut allowed_at = |second| (0..100).filter(|_| throttle.allow(start + seconds(second))).count();
        assert_eq!([allowed_at(0), allowed_at(1), allowed_at(1000)], [5, 2, 5]);
    }
}
