//! Closes up the list of ants over those that have left the surface.

use super::{Scratch, Tick};
use crate::Ant;

/// A thread copies at least this many.
const LEAST_ANTS: usize = 4096;

pub(super) fn close(tick: &mut Tick) {
    let (ants, Scratch { gaps, before: spare, is_threaded, .. }) = (&mut tick.state.ants, &mut *tick.scratch);
    gaps.sort_unstable();
    gaps.dedup();
    let kept = ants.len() - gaps.len();
    if !gaps.is_empty() && *is_threaded && kept > 0 {
        // Threads cannot move ants within one list, so they copy them to the one that the last tick's were in.
        spare.resize(kept, ants[0]);
        copy_around(ants, 0, gaps, spare);
        std::mem::swap(ants, spare);
    } else {
        for (closed, &gap) in gaps.iter().enumerate() {
            let end = gaps.get(closed + 1).copied().unwrap_or(ants.len());
            ants.copy_within(gap + 1..end, gap - closed);
        }
        ants.truncate(kept);
    }
    gaps.clear();
    // So that a steady tick allocates nothing.
    gaps.reserve(kept / 8);
}

/// Copies ants whose slots begin at `first`, but for those in the gaps.
fn copy_around(from: &[Ant], first: usize, gaps: &[usize], to: &mut [Ant]) {
    if from.len() >= 2 * LEAST_ANTS {
        let middle = from.len() / 2;
        let (south, north) = from.split_at(middle);
        let (south_gaps, north_gaps) = gaps.split_at(gaps.partition_point(|&gap| gap < first + middle));
        let (to_south, to_north) = to.split_at_mut(middle - south_gaps.len());
        rayon::join(
            || copy_around(south, first, south_gaps, to_south),
            || copy_around(north, first + middle, north_gaps, to_north),
        );
        return;
    }
    let mut start = 0;
    for (closed, end) in gaps.iter().map(|gap| gap - first).chain([from.len()]).enumerate() {
        to[start - closed..end - closed].copy_from_slice(&from[start..end]);
        start = end + 1;
    }
}
