//! Decides when each tick is run. Ticks arrive unevenly, and a steady delay feels better than a lower one that varies.

use std::collections::VecDeque;
use std::time::Duration;

use antfront_sim::TICKS_PER_SECOND;
use web_time::Instant;

const REMEMBERED_ARRIVALS: usize = 5 * TICKS_PER_SECOND as usize;
/// Of ticks that come in a burst only the newest count: the rest tell of a stall, not of jitter.
const ARRIVALS_PER_BURST: usize = 4;
const BURST_GAP: Duration = Duration::from_millis(5);
/// Play runs behind the median arrival by the fewest ticks that keep late ticks rare, within these bounds.
const LEAST_BUFFER_TICKS: f64 = 1.0;
const MOST_BUFFER_TICKS: f64 = 3.0;
const TOLERATED_LATE_SHARE: f64 = 0.03;
/// Play runs at most this much fast or slow to hold its place.
const MAX_DRIFT: f64 = 0.05;
/// Further out than this, drifting back would take many seconds, so play jumps.
const JUMP_SECONDS: f64 = 0.2;
const COUNTING_PERIOD: Duration = Duration::from_secs(2);

pub(super) struct Pacer {
    ticks_per_second: f64,
    origin: Instant,
    /// For each recent tick, the clock in ticks when it arrived, less its number.
    arrivals: VecDeque<f64>,
    /// Room to sort them in.
    sorted: Vec<f64>,
    /// When the latest burst last grew.
    burst_at: Instant,
    /// How many of `arrivals` are from that burst.
    burst_length: usize,
    /// Tick N is due when the clock reaches N plus this. With none, a tick is due as it arrives.
    lag: Option<f64>,
    wanted_lag: f64,
    adjusted_at: Instant,
    /// When the present count of arrivals began, and after which tick.
    counting_since: Option<(Instant, u32)>,
    counted_ticks_per_second: f64,
}

impl Pacer {
    pub(super) fn new(speed: f64, now: Instant) -> Self {
        let ticks_per_second = speed * f64::from(TICKS_PER_SECOND);
        Self {
            ticks_per_second,
            origin: now,
            arrivals: VecDeque::with_capacity(REMEMBERED_ARRIVALS + ARRIVALS_PER_BURST),
            sorted: Vec::with_capacity(REMEMBERED_ARRIVALS),
            burst_at: now,
            burst_length: 0,
            lag: None,
            wanted_lag: 0.0,
            adjusted_at: now,
            counting_since: None,
            counted_ticks_per_second: ticks_per_second,
        }
    }

    /// After a pause, earlier arrivals say nothing about later ones.
    pub(super) fn restart(&mut self) {
        self.arrivals.clear();
        self.burst_length = 0;
        (self.lag, self.counting_since) = (None, None);
    }

    /// The ticks after `after`, up to `through`, have just arrived.
    pub(super) fn arrived(&mut self, now: Instant, after: u32, through: u32) {
        self.count(now, through);
        let clock = self.clock(now);
        let burst_start = self.arrivals.len() - if now < self.burst_at + BURST_GAP { self.burst_length } else { 0 };
        let newest = after.max(through.saturating_sub(ARRIVALS_PER_BURST as u32)) + 1..=through;
        self.arrivals.extend(newest.map(|tick| clock - f64::from(tick)));
        self.arrivals.drain(burst_start..burst_start.max(self.arrivals.len().saturating_sub(ARRIVALS_PER_BURST)));
        (self.burst_at, self.burst_length) = (now, self.arrivals.len() - burst_start);
        self.arrivals.drain(..self.arrivals.len().saturating_sub(REMEMBERED_ARRIVALS));

        let sorted = &mut self.sorted;
        sorted.clear();
        sorted.extend(&self.arrivals);
        sorted.sort_unstable_by(f64::total_cmp);
        let quantile = |share: f64| sorted.get((sorted.len() as f64 * share) as usize).copied();
        if let Some((median, slow)) = quantile(0.5).zip(quantile(1.0 - TOLERATED_LATE_SHARE)) {
            self.wanted_lag = median + (slow - median).clamp(LEAST_BUFFER_TICKS, MOST_BUFFER_TICKS);
            self.lag.get_or_insert(self.wanted_lag);
        }
    }

    /// The last tick that should have been run by `now`.
    pub(super) fn due(&mut self, now: Instant) -> u32 {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.adjusted_at, now));
        let clock = self.clock(now);
        let Some(lag) = &mut self.lag else { return u32::MAX };
        let error = self.wanted_lag - *lag;
        let reach = MAX_DRIFT * elapsed.as_secs_f64() * self.ticks_per_second;
        let is_far = error.abs() > (JUMP_SECONDS * self.ticks_per_second).max(MOST_BUFFER_TICKS);
        *lag += if is_far { error } else { error.clamp(-reach, reach) };
        (clock - *lag) as u32
    }

    pub(super) fn due_at(&self, tick: u32) -> Instant {
        let seconds = self.lag.map_or(0.0, |lag| (f64::from(tick) + lag) / self.ticks_per_second);
        // A shade late, so that rounding cannot leave the tick undue at its own deadline.
        self.origin + Duration::from_secs_f64(seconds.max(0.0)) + Duration::from_micros(100)
    }

    pub(super) fn late_share(&self) -> f32 {
        let late = self.arrivals.iter().filter(|&&arrival| self.lag.is_some_and(|lag| arrival > lag)).count();
        late as f32 / self.arrivals.len().max(1) as f32
    }

    /// Less than the match's speed promises, if the server cannot keep that up.
    pub(super) fn real_ticks_per_second(&self) -> f64 {
        self.counted_ticks_per_second.min(self.ticks_per_second)
    }

    fn count(&mut self, now: Instant, through: u32) {
        let (since, after) = *self.counting_since.get_or_insert((now, through));
        let elapsed = now.saturating_duration_since(since);
        if elapsed >= COUNTING_PERIOD {
            self.counted_ticks_per_second = f64::from(through - after) / elapsed.as_secs_f64();
            self.counting_since = Some((now, through));
        }
    }

    fn clock(&self, now: Instant) -> f64 {
        now.saturating_duration_since(self.origin).as_secs_f64() * self.ticks_per_second
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// When each of 900 ticks is due, in ticks after the server sent it, if it takes `delay(tick)` ticks to come.
    fn waits(delay: impl Fn(u32) -> f64) -> Vec<f64> {
        let start = Instant::now();
        let mut pacer = Pacer::new(1.0, start);
        let waits = (1..=900).map(|tick| {
            pacer.arrived(start + Duration::from_secs_f64((f64::from(tick) + delay(tick)) / 30.0), tick - 1, tick);
            pacer.due(start + Duration::from_secs_f64(f64::from(tick) / 30.0));
            (pacer.due_at(tick) - start).as_secs_f64() * 30.0 - f64::from(tick)
        });
        waits.collect()
    }

    fn settles_at(delay: impl Fn(u32) -> f64) -> f64 {
        (waits(delay)[899] * 10.0).round() / 10.0
    }

    #[test]
    fn the_buffer_grows_from_one_tick_to_three_only_while_over_three_in_a_hundred_are_late() {
        let late_every =
            |period: u32, by: f64| move |tick: u32| if tick.is_multiple_of(period) { 2.0 + by } else { 2.0 };
        assert_eq!(settles_at(|_| 2.0), 3.0);
        assert_eq!(settles_at(late_every(50, 2.0)), 3.0);
        assert_eq!(settles_at(late_every(10, 2.0)), 4.0);
        assert_eq!(settles_at(late_every(10, 9.0)), 5.0);
    }

    #[test]
    fn a_longer_route_is_taken_up_at_no_more_than_five_percent() {
        let waits = waits(|tick| if tick < 300 { 1.0 } else { 4.0 });
        assert!(waits.windows(2).all(|pair| (pair[1] - pair[0]).abs() < MAX_DRIFT + 1e-3));
        assert!((waits[899] - 5.0).abs() < 0.01);
    }
}
