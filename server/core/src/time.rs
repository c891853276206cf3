//! Lengths of time, which the limits give in whole seconds or days.

use std::time::Duration;

pub(crate) const DAY_SECONDS: i64 = 24 * 3600;

pub(crate) fn seconds(count: u32) -> Duration {
    Duration::from_secs(count.into())
}
