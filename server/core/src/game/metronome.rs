//! The game's clock. It waits for nobody.

use std::time::Duration;

use antfront_sim::TICKS_PER_SECOND;
use web_time::Instant;

/// A fast game runs several ticks at a time, so that it sends at most 100 datagrams a second.
const SHORTEST_SLEEP: Duration = Duration::from_millis(10);
/// A slow game still answers its clients this often.
const LONGEST_SLEEP: Duration = Duration::from_millis(100);
/// Commands, and the other matches on this thread, get their turn between two beats. So a beat's work is bounded, in
/// ticks and in ants times ticks.
const MAX_TICKS_AT_ONCE: usize = 64;
const MAX_ANT_TICKS_AT_ONCE: usize = 200_000;
/// After a longer stall the game goes on from where it was, and does not race to catch up.
const MAX_ARREARS: Duration = Duration::from_secs(1);
const LATE_AFTER: Duration = Duration::from_millis(100);
/// A game that is late for this long, and for this many beats, is too fast for the machine and has not merely stalled.
const OVERLOADED_AFTER: (Duration, u32) = (Duration::from_secs(2), 8);

pub(super) struct Metronome {
    period: Duration,
    next_tick: Instant,
    next_beat: Instant,
    lateness: Option<Lateness>,
}

/// A run of beats that were all late.
struct Lateness {
    since: Instant,
    beats: u32,
    ticks: u32,
}

/// What to do on waking.
#[derive(Debug, Default, PartialEq)]
pub(super) struct Beat {
    pub(super) ticks: u32,
    pub(super) late: bool,
}

impl Metronome {
    pub(super) fn new(speed: f64, now: Instant) -> Self {
        let period = Duration::from_secs_f64(1.0 / (f64::from(TICKS_PER_SECOND) * speed));
        Self { period, next_tick: now + period, next_beat: now, lateness: None }
    }

    pub(super) fn deadline(&self) -> Instant {
        self.next_beat
    }

    /// The ticks that are due. None before the deadline.
    pub(super) fn beat(&mut self, now: Instant, running: bool, ants: usize) -> Option<Beat> {
        if now < self.next_beat {
            return None;
        }
        if !running {
            self.next_beat = now + LONGEST_SLEEP;
            self.next_tick = self.next_beat;
            self.lateness = None;
            return Some(Beat::default());
        }
        let arrears = now.saturating_duration_since(self.next_tick);
        self.next_tick += arrears.saturating_sub(MAX_ARREARS);
        let most_ticks = (MAX_ANT_TICKS_AT_ONCE / ants.max(1)).clamp(1, MAX_TICKS_AT_ONCE) as u32;
        let mut ticks = 0;
        while self.next_tick <= now && ticks < most_ticks {
            self.next_tick += self.period;
            ticks += 1;
        }
        self.next_beat = self.next_tick.clamp(now + SHORTEST_SLEEP, now + LONGEST_SLEEP);
        let late = arrears > LATE_AFTER;
        let run = self.lateness.take().unwrap_or(Lateness { since: now, beats: 0, ticks: 0 });
        self.lateness = late.then(|| Lateness { beats: run.beats + 1, ticks: run.ticks + ticks, ..run });
        Some(Beat { ticks, late })
    }

    /// The speed that the game really has, if it cannot keep the one that was asked for.
    pub(super) fn overloaded_speed(&self, now: Instant) -> Option<f64> {
        let (run, (least_time, least_beats)) = (self.lateness.as_ref()?, OVERLOADED_AFTER);
        let time = now.saturating_duration_since(run.since);
        let is_losing_time = self.period * run.ticks < time;
        (time >= least_time && run.beats >= least_beats && is_losing_time)
            .then(|| f64::from(run.ticks) / f64::from(TICKS_PER_SECOND) / time.as_secs_f64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn ticks_between(metronome: &mut Metronome, from: Instant, to: Instant) -> u32 {
        let wakes = std::iter::successors(Some(from), |now| Some(*now + Duration::from_millis(7)));
        wakes
            .take_while(|&now| now <= to)
            .filter_map(|now| metronome.beat(now, true, 1000))
            .map(|beat| beat.ticks)
            .sum()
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
        let mut metronome = Metronome::new(1.0, start);
        assert_eq!(metronome.beat(later, true, 1000), Some(Beat { ticks: 31, late: true }));
        ticks_between(&mut metronome, later, later + Duration::from_secs(3));
        assert_eq!(metronome.overloaded_speed(later + Duration::from_secs(3)), None);
    }

    #[test]
    fn a_crowded_world_runs_fewer_ticks_at_once() {
        let start = Instant::now();
        let ticks_with = |ants| Metronome::new(1000.0, start).beat(start + MAX_ARREARS, true, ants).unwrap().ticks;
        assert_eq!([0, 1000, 20_000, 1_000_000].map(ticks_with), [64, 64, 10, 1]);
    }
}
