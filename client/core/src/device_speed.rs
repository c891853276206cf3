//! Whether this device can step a match as fast as it is played.

use std::sync::LazyLock;
use std::time::Duration;

use antfront_sim::{Caste, Setup, Size, TICKS_PER_SECOND, TickInputs, scenario};
use web_time::Instant;

/// Few enough to be timed within a frame or two, on one thread.
const TRIAL_ANTS: u32 = 2000;
const TRIAL_TICKS: u32 = 12;
/// A match's ants cost this much more than the trial's: they stand thicker, and do not fit the cache.
const AT_ITS_BUSIEST: f64 = 1.5;
/// The share of a core that the steps may take. A page draws on the same thread.
const MOST_LOAD: f64 = if cfg!(target_family = "wasm") { 0.5 } else { 0.9 };

/// The quickest of some ticks, since the others may have waited for the processor.
static ANT_TICK: LazyLock<Duration> = LazyLock::new(|| {
    let mut world = scenario::melee(TRIAL_ANTS, &Caste::ALL);
    let timed = (0..TRIAL_TICKS).map(|_| {
        let began = Instant::now();
        // Two, because a browser's clock is coarse.
        (0..2).for_each(|_| world.step(&TickInputs::default()));
        began.elapsed()
    });
    timed.min().unwrap_or_default() / (2 * TRIAL_ANTS)
});

/// The largest size at which this device would keep up with these colonies, if that is smaller than the match's own.
pub fn smaller_size_needed(setup: &Setup) -> Option<Size> {
    (setup.size > Size::Normal).then(|| largest_size(*ANT_TICK, setup.teams.len())).filter(|&size| size < setup.size)
}

fn largest_size(ant_tick: Duration, colonies: usize) -> Size {
    let load = |size: Size| (ant_tick * size.peak_ants(colonies) * TICKS_PER_SECOND).as_secs_f64() * AT_ITS_BUSIEST;
    Size::ALL.into_iter().rfind(|&size| load(size) <= MOST_LOAD).unwrap_or_default()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slower_device_or_more_colonies_need_a_smaller_size() {
        let largest = |nanoseconds, colonies| largest_size(Duration::from_nanos(nanoseconds), colonies);
        assert_eq!([largest(70, 8), largest(400, 2)], [Size::Vast; 2]);
        assert_eq!([largest(400, 8), largest(2000, 2)], [Size::Large; 2]);
        assert_eq!([largest(2000, 8), largest(100_000, 2)], [Size::Normal; 2]);
    }
}
