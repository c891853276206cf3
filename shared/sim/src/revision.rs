//! The revisions of the rules. A match keeps the one that it began with, whichever release plays it on.

use std::ops::RangeInclusive;

/// The newest revision. It rises whenever the simulation's logic changes. Balance is data, and travels with the match.
pub const RULES_REVISION: u32 = 2;
/// The revisions that this release can play.
pub const REVISIONS: RangeInclusive<u32> = 1..=RULES_REVISION;

/// All that differs between revisions. The rules read these fields, and never compare revision numbers.
#[derive(Clone, Copy)]
pub struct Revision {
    pub(crate) layout: Layout,
    /// Doors that open together send one wave, and it cannot be called back. Without this, each door sends its own.
    pub doors_share_a_wave: bool,
    /// Gatherers pass over food that is claimed or guarded, and stay in if there is no other, or during a siege.
    pub gatherers_choose: bool,
    /// Gatherers and the fighters of their team climb over each other.
    pub gatherers_have_lanes: bool,
    /// Raiders walk past gatherers, even those in their way. Only guards bite them.
    pub raiders_spare_gatherers: bool,
    /// Guards bite gatherers only near their post. Without this, they follow the trail to its door and kill every one.
    pub guards_keep_their_post: bool,
    /// Only fighters hold the tunnel, each just its own place. Raiders stop healing, and a wave stops hatching.
    pub raids_wear_down: bool,
    /// Whether the table's `reserve` and `countdown` apply.
    pub has_endgame: bool,
    /// Nests can be dug, prey is alive, and herds can be held. Its matches may have any map, handicaps or a challenge.
    pub has_living_ground: bool,
    /// Whether its bots are those of `bots::first`.
    pub(crate) has_first_bots: bool,
}

impl Revision {
    /// Panics on a number that is not one of [`REVISIONS`], which no valid setup has.
    pub(crate) fn numbered(number: u32) -> Self {
        assert!(REVISIONS.contains(&number), "there is no revision {number}");
        let is_later = number >= 2;
        Self {
            layout: Layout::of(number),
            doors_share_a_wave: is_later,
            gatherers_choose: is_later,
            gatherers_have_lanes: is_later,
            raiders_spare_gatherers: is_later,
            guards_keep_their_post: is_later,
            raids_wear_down: is_later,
            has_endgame: is_later,
            has_living_ground: is_later,
            has_first_bots: !is_later,
        }
    }
}

/// Which frozen records a world is hashed and stored as. A snapshot begins with the number, and so does a replay.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Layout {
    V1 = 1,
    V2 = 2,
}

impl Layout {
    pub const fn of(revision: u32) -> Self {
        if revision == 1 { Self::V1 } else { Self::V2 }
    }
}
