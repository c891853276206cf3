//! Ants go through a tick in squads of 64. A subset is some of a squad, as a bit each.
//!
//! A phase that concerns only some ants goes through a subset of them, where a test on each would be a branch that
//! the processor guesses wrong. A list would serve too, but where its next item goes depends on the last one's test,
//! which stops the processor from running ahead.

use std::ops::{BitAnd, BitOr, Deref, DerefMut};

pub(super) const SQUAD: usize = u64::BITS as usize;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Subset(u64);

/// A word for each ant of a squad, laid out for vectors.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct PerAnt([i32; SQUAD]);

impl Subset {
    /// The first `count` of a squad.
    #[inline(always)]
    pub fn first(count: usize) -> Self {
        Self(!u64::MAX.unbounded_shl(count as u32))
    }

    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, index: usize) {
        self.insert_from(wanted.into(), index);
    }

    /// Inserts the ant at `first` if the lowest bit is set, and so on.
    #[inline(always)]
    pub fn insert_from(&mut self, bits: u64, first: usize) {
        self.0 |= bits << (first % SQUAD);
    }

    /// The members from `first` on, as the lowest bits.
    #[inline(always)]
    pub fn bits_from(self, first: usize) -> u64 {
        self.0 >> (first % SQUAD)
    }

    #[inline(always)]
    pub fn contains(self, index: usize) -> bool {
        self.bits_from(index) & 1 == 1
    }

    #[inline(always)]
    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    #[inline(always)]
    pub fn filter(self, mut is_kept: impl FnMut(usize) -> bool) -> Self {
        let mut kept = Self::default();
        for index in self.iter() {
            kept.insert_if(is_kept(index), index);
        }
        kept
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let index = std::num::NonZero::new(bits)?.trailing_zeros();
            bits &= bits - 1;
            Some(index as usize)
        })
    }
}

/// Makes a subset from an answer for each ant in turn, which is cheaper than to insert them.
#[derive(Default)]
pub(super) struct RollCall(u64);

impl RollCall {
    #[inline(always)]
    pub fn answer(&mut self, is_member: bool) {
        self.0 = (self.0 << 1) + u64::from(is_member);
    }

    #[inline(always)]
    pub fn end(self, answers: usize) -> Subset {
        Subset(self.0.reverse_bits().unbounded_shr((SQUAD - answers) as u32))
    }
}

impl BitAnd for Subset {
    type Output = Self;

    #[inline(always)]
    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Subset {
    type Output = Self;

    #[inline(always)]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl Default for PerAnt {
    fn default() -> Self {
        Self([0; SQUAD])
    }
}

impl Deref for PerAnt {
    type Target = [i32; SQUAD];

    #[inline(always)]
    fn deref(&self) -> &Self::Target {
        &self.0
    }
}

impl DerefMut for PerAnt {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.0
    }
}
