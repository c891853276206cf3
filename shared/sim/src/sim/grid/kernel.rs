//! The two questions that every ant asks of the grid. The code that answers one is called a kernel.
//!
//! `plain.rs` defines the answers, and `vector.rs` gives the same bits eight candidates at a time. To pick the best
//! of several candidates, each gets a score in a word's high half and a ticket in its low half. A ticket is the
//! candidate's slot, scrambled anew each tick, so that a tie favours no direction.

use super::{COLUMN_BITS, Grid, PAD, ROW_HEIGHT, ROW_STRIDE};

pub(super) const TICKET_MASK: i32 = 0xffff;
/// These scale the square of a sight's range, the square of two radii, and a freshness, to fill a score.
pub(super) const DISTANCE_SHIFT: u32 = 3;
pub(super) const DEPTH_SHIFT: u32 = 7;
pub(super) const FRESHNESS_SHIFT: u32 = 3;
/// Keeps the sum of the pushes within a word.
pub(super) const PUSH_SHIFT: u32 = 10;
const MAX_ROWS: usize = 16;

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

/// A step to be tried.
#[derive(Clone, Copy, Default)]
pub struct Touch {
    pub slot: u32,
    /// A packed offset.
    pub step: i32,
    /// The gap that a bite crosses.
    pub reach: i32,
    /// From the ant's centre to the farthest that it can bite or step.
    pub extent: i32,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Touched {
    pub has_enemy_in_reach: bool,
    /// Negative if nothing is in the way.
    pub(super) deepest: i32,
}

/// Where the last search began in each row, relative to the asker's. Askers come in order, so the next is close by.
pub(super) struct Cursors([u32; MAX_ROWS]);

/// The keys to search in one row.
#[derive(Clone, Copy)]
pub(super) struct Run {
    row: usize,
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
        (self.freshest > TICKET_MASK).then(|| grid.holder(self.freshest, asker))
    }

    /// The sum of `radius² - distance²` for the friends on the right, less those on the left.
    #[inline(always)]
    pub fn push_left(&self) -> i64 {
        i64::from(self.push_left) << PUSH_SHIFT
    }
}

impl Touched {
    #[inline(always)]
    pub fn is_blocked(self) -> bool {
        self.deepest >= 0
    }

    /// The body that the step would go deepest into.
    #[inline(always)]
    pub fn blocker(self, grid: &Grid, asker: usize) -> Option<usize> {
        self.is_blocked().then(|| grid.holder(self.deepest, asker))
    }
}

impl Grid {
    /// The slot nearest to the asker's whose ticket is in the low half of `winner`.
    #[inline(always)]
    fn holder(&self, winner: i32, asker: usize) -> usize {
        let ahead = (winner ^ self.scramble).wrapping_sub((asker + PAD) as i32) as i16;
        asker.wrapping_add_signed(ahead.into()).min(self.len() - 1)
    }

    /// Where a run begins, found with no cursor to start from.
    pub(super) fn find(&self, first_key: i32) -> u32 {
        self.keys.partition_point(|&key| key < first_key) as u32
    }
}

impl Cursors {
    pub fn new() -> Self {
        Self([0; MAX_ROWS])
    }

    #[inline(always)]
    pub fn of(&mut self, grid: &Grid, run: Run) -> &mut u32 {
        let cursor = &mut self.0[run.row % MAX_ROWS];
        if *cursor == 0 {
            *cursor = grid.find(run.first_key);
        }
        cursor
    }
}

impl Run {
    /// In the row that is `north` rows from the key's.
    #[inline(always)]
    pub fn beside(key: i32, north: i32, range: i32) -> Self {
        let (middle, columns) = (key + north * ROW_STRIDE, (range >> COLUMN_BITS) + 1);
        Self { row: (north + MAX_ROWS as i32 / 2) as usize, first_key: middle - columns, last_key: middle + columns }
    }

    /// The runs that hold every ant within `range` of the one with this key. The range is at most 14 u.
    #[inline(always)]
    pub fn around(key: i32, range: i32) -> impl Iterator<Item = Self> {
        let rows = (range + ROW_HEIGHT - 1) >> ROW_HEIGHT.ilog2();
        (-rows..rows + 1).map(move |north| Self::beside(key, north, range))
    }
}
