//! Watches the disk and the load, and says so when either turns bad or mends.

use std::path::PathBuf;
use std::time::Duration;

use antfront_sim::TICKS_PER_SECOND;

use super::Metrics;

const PERIOD: Duration = Duration::from_secs(5);
/// The host is warned when less than this is free.
const LOW_DISK_BYTES: i64 = 200 << 20;
/// The warning ends only at this much, so that it does not come and go with each replay.
const ENOUGH_DISK_BYTES: i64 = 300 << 20;
/// The server is overloaded while more ticks than this are late.
const LATE_PERCENT: u64 = 10;

pub(crate) async fn watch(metrics: Metrics, data_dir: PathBuf) {
    let (mut is_disk_low, mut late_before) = (false, 0);
    loop {
        let folder = data_dir.clone();
        let free = tokio::task::spawn_blocking(move || fs4::available_space(folder).ok()?.try_into().ok()).await;
        let free: i64 = free.ok().flatten().unwrap_or(-1);
        metrics.disk_free_bytes.set(free);
        let least_bytes = if is_disk_low { ENOUGH_DISK_BYTES } else { LOW_DISK_BYTES };
        if is_disk_low != (0..least_bytes).contains(&free) {
            is_disk_low = !is_disk_low;
            match is_disk_low {
                true => tracing::warn!(
                    "only {} MB are free for {}. Free some, or lower replay_space_mb",
                    free >> 20,
                    data_dir.display()
                ),
                false => tracing::info!("the disk has room again"),
            }
        }

        let late = metrics.late_ticks.get();
        let is_overloaded =
            is_overloaded(late - std::mem::replace(&mut late_before, late), metrics.matches.get() as u64);
        match (metrics.overloaded.set(is_overloaded.into()), is_overloaded) {
            (0, true) => tracing::warn!("matches are falling behind. Lower max_matches or max_size, or add cores"),
            (1, false) => tracing::info!("the server is keeping up again"),
            _ => {}
        }
        tokio::time::sleep(PERIOD).await;
    }
}

fn is_overloaded(late_ticks: u64, matches: u64) -> bool {
    matches > 0 && 100 * late_ticks > LATE_PERCENT * matches * PERIOD.as_secs() * u64::from(TICKS_PER_SECOND)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn one_stalled_match_in_a_hundred_is_no_overload_and_a_lone_one_is() {
        assert_eq!(
            [(150, 100), (150, 1), (15, 1), (150, 0)].map(|(late, all)| is_overloaded(late, all)),
            [false, true, false, false]
        );
    }
}
