//! The revisions of the rules. A match keeps the one that it began with, whichever release plays it on.

use std::ops::RangeInclusive;

/// The newest. It rises whenever the simulation's logic changes. Balance is data, and travels with the match.
pub const RULES_REVISION: u32 = 1;
/// Those that this release can play.
pub const REVISIONS: RangeInclusive<u32> = 1..=RULES_REVISION;

/// All that differs between revisions. `Constants` derives it once, and no other code compares revision numbers.
#[derive(Clone, Copy)]
pub(crate) struct Revision {
    pub layout: Layout,
}

impl Revision {
    /// Panics on a number that is not one of [`REVISIONS`], which no valid setup has.
    pub fn numbered(number: u32) -> Self {
        assert!(REVISIONS.contains(&number), "there is no revision {number}");
        Self { layout: Layout::V1 }
    }
}

/// Which frozen records a world is hashed and stored as. A snapshot begins with the number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Layout {
    V1 = 1,
}
