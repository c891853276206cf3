//! The questions that every ant asks of the grid. The code that answers one is called a kernel.
//!
//! `plain.rs` defines the answers, and `vector/` gives the same bits faster.

use super::tag::TICKET;
use super::{COLUMN_BITS, Grid, ROW_HEIGHT, ROW_STRIDE};
use crate::math::Offset;
use crate::sim::subset::{PerAnt, Subset};

/// These scale the square of a sight's range, and the square of two radii, to fill a score.
pub(super) const DISTANCE_SHIFT: u32 = 3;
pub(super) const DEPTH_SHIFT: u32 = 7;
/// Keeps the sum of the pushes within a word.
pub(super) const PUSH_SHIFT: u32 = 10;
pub(super) const MAX_ROWS: usize = 16;

/// A scan. Radii are from centre to centre.
#[derive(Clone, Copy, Default)]
pub struct Look {
    pub slot: u32,
    /// A packed offset at right angles to the ant's heading.
    pub left: i32,
    pub friend_radius: i32,
    /// At least `friend_radius`.
    pub enemy_radius: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Seen {
    pub enemies: i32,
    pub(super) nearest: i32,
    pub(super) freshest: i32,
    pub(super) push_left: i32,
}

/// The steps that a squad would take.
#[derive(Default)]
pub(in crate::sim) struct Touches {
    pub first_slot: usize,
    pub len: usize,
    /// Packed offsets.
    pub steps: PerAnt,
    /// The gap that a bite crosses.
    pub reaches: PerAnt,
    /// From an ant's centre to the farthest that it can bite or step.
    pub extents: PerAnt,
}

/// What those steps meet.
#[derive(Default)]
pub(in crate::sim) struct Touched {
    /// Those with an enemy in reach.
    pub in_reach: Subset,
    /// Those whose step would go deeper into a body.
    pub blocked: Subset,
    /// Those of them whose step [`glances`] off it.
    pub glancing: Subset,
    /// For those blocked, the packed offset and the tag of the body that the step would go deepest into.
    pub toward: PerAnt,
    pub bodies: PerAnt,
}

/// What one step meets.
pub(super) struct Met {
    pub has_enemy_in_reach: bool,
    /// The depth and the ticket of the body that it would go deepest into. Negative if there is none.
    pub deepest: i32,
}

/// Whether sliding along what lies `toward` would keep half of a step's speed.
#[inline(always)]
pub(in crate::sim) fn glances(step: Offset, toward: Offset) -> bool {
    // 4/7 is the tangent of 30°.
    7 * step.cross(toward).abs() > 4 * step.dot(toward)
}

/// Where the last search began in each row, relative to the asker's. Askers come in order, so the next is close by.
#[derive(Default)]
pub(super) struct Cursors([u32; MAX_ROWS]);

/// The keys to search in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    pub north: i32,
    pub first_key: i32,
    pub last_key: i32,
}

impl Seen {
    #[inline(always)]
    pub fn nearest_enemy(&self, grid: &Grid, asker: usize) -> Option<usize> {
        (self.enemies > 0).then(|| grid.holder(self.nearest, asker))
    }

    /// The friend with the freshest sighting. The asker counts as one.
    #[inline(always)]
    pub fn best_informed(&self, grid: &Grid, asker: usize) -> Option<usize> {
        (self.freshest > TICKET).then(|| grid.holder(self.freshest, asker))
    }

    /// The sum of `radius² - distance²` for the friends on the right, less those on the left.
    #[inline(always)]
    pub fn push_left(&self) -> i64 {
        i64::from(self.push_left) << PUSH_SHIFT
    }
}

impl Cursors {
    /// The cursor of the row that is `north` rows from the asker's. A new one is put on `first_key`.
    #[inline(always)]
    pub fn of(&mut self, grid: &Grid, north: i32, first_key: i32) -> &mut u32 {
        let cursor = &mut self.0[north as usize % MAX_ROWS];
        if *cursor == 0 {
            *cursor = grid.find(first_key);
        }
        cursor
    }

    /// The index of a run's first ant.
    #[inline(always)]
    pub fn start_of(&mut self, grid: &Grid, run: Run) -> usize {
        let cursor = self.of(grid, run.north, run.first_key);
        let mut index = *cursor as usize;
        while grid.keys[index - 1] >= run.first_key {
            index -= 1;
        }
        while grid.keys[index] < run.first_key {
            index += 1;
        }
        *cursor = index as u32;
        index
    }
}

impl Grid {
    /// Where a run begins, found with no cursor to start from.
    #[inline(never)]
    pub(super) fn find(&self, first_key: i32) -> u32 {
        self.keys.partition_point(|&key| key < first_key) as u32
    }
}

/// How many rows to either side hold ants within `range`.
#[inline(always)]
pub(super) fn rows_within(range: i32) -> i32 {
    (range + ROW_HEIGHT - 1) >> ROW_HEIGHT.ilog2()
}

impl Run {
    /// The runs that hold every ant within `range` of the one with this key. The range is at most 14 u.
    #[inline(always)]
    pub fn around(key: i32, range: i32) -> impl Iterator<Item = Self> {
        Self::in_rows(key, range, rows_within(range))
    }

    #[inline(always)]
    pub fn in_rows(key: i32, range: i32, rows: i32) -> impl Iterator<Item = Self> {
        let columns = (range >> COLUMN_BITS) + 1;
        (-rows..rows + 1).map(move |north| {
            let middle = key + north * ROW_STRIDE;
            Self { north, first_key: middle - columns, last_key: middle + columns }
        })
    }
}
