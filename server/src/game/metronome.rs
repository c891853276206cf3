//! The game's clock. It waits for nobody.

use std::time::{Duration, Instant};

use antfront_sim::TICKS_PER_SECOND;

/// A fast game runs several ticks at a time, so that it sends at most 100 datagrams a second.
const SHORTEST_SLEEP: Duration = Duration::from_millis(10);
/// A slow game still answers its clients this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// Lets the other matches on this thread have their turn.
const MAX_TICKS_AT_ONCE: u32 = 64;
/// After a longer stall the game goes on from where it was, and does not race to catch up.
const MAX_ARREARS: Duration = Duration::from_secs(1);
const LATE_AFTER: Duration = Duration::from_millis(100);

pub(super) struct Metronome {
    period: Duration,
    next_tick: Instant,
    next_beat: Instant,
}

/// What to do on waking.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Beat {
    pub ticks: u32,
    pub late: bool,
}

impl Metronome {
    pub(super) fn new(speed: f64, now: Instant) -> Self {
        let period = Duration::from_secs_f64(1.0 / (f64::from(TICKS_PER_SECOND) * speed));
        Self { period, next_tick: now + period, next_beat: now }
    }

    pub(super) fn deadline(&self) -> Instant {
        self.next_beat
    }

    /// Nothing, until the deadline.
    pub(super) fn beat(&mut self, now: Instant, running: bool) -> Option<Beat> {
        if now < self.next_beat {
            return None;
        }
        if !running {
            self.next_beat = now + LONGEST_SLEEP;
            self.next_tick = self.next_beat;
            return Some(Beat::default());
        }
        let arrears = now.saturating_duration_since(self.next_tick);
        self.next_tick += arrears.saturating_sub(MAX_ARREARS);
        let mut ticks = 0;
        while self.next_tick <= now && ticks < MAX_TICKS_AT_ONCE {
            self.next_tick += self.period;
            ticks += 1;
        }
        self.next_beat = self.next_tick.clamp(now + SHORTEST_SLEEP, now + LONGEST_SLEEP);
        Some(Beat { ticks, late: arrears > LATE_AFTER })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_between(metronome: &mut Metronome, from: Instant, to: Instant) -> u32 {
        let wakes = std::iter::successors(Some(from), |now| Some(*now + Duration::from_millis(7)));
        wakes.take_while(|&now| now <= to).filter_map(|now| metronome.beat(now, true)).map(|beat| beat.ticks).sum()
    }

    #[test]
    fn waking_late_does_not_slow_the_game() {
        for (speed, ticks) in [(0.5, 150), (1.0, 300), (10.0, 3000)] {
            let start = Instant::now();
            let run = ticks_between(&mut Metronome::new(speed, start), start, start + Duration::from_secs(10));
            assert!(run.abs_diff(ticks) <= ticks / 150, "{run} ticks at speed {speed}");
        }
    }

    #[test]
    fn a_long_stall_is_not_made_up() {
        let start = Instant::now();
        let later = start + Duration::from_secs(3600);
        assert_eq!(Metronome::new(1.0, start).beat(later, true), Some(Beat { ticks: 31, late: true }));
    }
}
