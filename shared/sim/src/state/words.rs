//! An ant as words, for the lanes of a vector. Each function names the fields as they lie in memory, so the compiler
//! makes one load of it.

use super::{Ant, Errand};
use crate::{ColonyId, SiteId};

#[inline(always)]
fn halves(low: u16, high: u16) -> i32 {
    i32::from(low) | i32::from(high) << 16
}

impl Ant {
    /// Its last move, its bearing and veer, its turn and facing, and its speed, side and straight ticks.
    #[inline(always)]
    pub(crate) fn walk_words(&self) -> [i32; 4] {
        [
            halves(self.moved[0] as u16, self.moved[1] as u16),
            halves(self.bearing.0, self.veer.0),
            halves(self.turn.0, self.facing.0),
            halves(self.speed, u16::from_le_bytes([self.side as u8, self.straight_ticks])),
        ]
    }

    /// The last two of those.
    #[inline(always)]
    pub(crate) fn set_turning_and_pace(&mut self, turning: i32, pace: i32) {
        (self.turn.0, self.facing.0) = (turning as u16, (turning >> 16) as u16);
        (self.speed, self.side, self.straight_ticks) = (pace as u16, (pace >> 16) as i8, (pace >> 24) as u8);
    }

    /// Its leap's and still ticks, colony and caste; east; north; and its trait, settling, state and errand's number.
    #[inline(always)]
    pub(crate) fn stance_words(&self) -> [i32; 4] {
        [
            i32::from_le_bytes([self.leap_ticks, self.still_ticks, self.colony.0, self.caste as u8]),
            self.at.x.to_bits(),
            self.at.y.to_bits(),
            i32::from_le_bytes([self.has_trait.into(), self.settled.into(), self.state as u8, self.errand.number()]),
        ]
    }

    /// Two bytes that fill the word, and its six clocks that run every tick.
    #[inline(always)]
    pub(crate) fn clocks(&self) -> [u8; 8] {
        [
            self.load,
            self.crowd_ticks,
            self.cooldown_ticks,
            self.scald_ticks,
            self.ticks_to_scan,
            self.alarmed_ticks,
            self.leap_ticks,
            self.still_ticks,
        ]
    }

    #[inline(always)]
    pub(crate) fn set_clocks(&mut self, clocks: [u8; 8]) {
        [
            self.load,
            self.crowd_ticks,
            self.cooldown_ticks,
            self.scald_ticks,
            self.ticks_to_scan,
            self.alarmed_ticks,
            self.leap_ticks,
            self.still_ticks,
        ] = clocks;
    }
}

impl Errand {
    /// In the order of their numbers. Those that lead to a nest or a site lead to this one.
    #[inline(always)]
    pub(crate) fn all(target: u8) -> [Self; 9] {
        let (nest, site) = (ColonyId(target), SiteId(target));
        [
            Self::Stand,
            Self::Rally,
            Self::Raid(nest),
            Self::GuardNest(nest),
            Self::GuardSite(site),
            Self::Return,
            Self::Gather(site),
            Self::Carry,
            Self::Flee,
        ]
    }

    /// A bit for the number of each errand that is so.
    #[inline(always)]
    pub(crate) fn numbers(is_so: fn(Self) -> bool) -> i32 {
        Self::all(0).into_iter().map(|errand| i32::from(is_so(errand)) << errand.number()).sum()
    }

    #[inline(always)]
    pub(crate) const fn number(self) -> u8 {
        match self {
            Self::Stand => 0,
            Self::Rally => 1,
            Self::Raid(_) => 2,
            Self::GuardNest(_) => 3,
            Self::GuardSite(_) => 4,
            Self::Return => 5,
            Self::Gather(_) => 6,
            Self::Carry => 7,
            Self::Flee => 8,
        }
    }
}
