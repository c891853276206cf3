//! Chance that every machine agrees on.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

/// A stream of numbers, for laying out a map or a battle.
pub(crate) struct Dice(ChaCha8Rng);

/// What a stream is for. Each use has its own, so that none shifts another.
#[derive(Clone, Copy)]
pub(crate) enum Purpose {
    Map = 1,
    Armies = 2,
    Tick = 3,
    Traits = 4,
    Bots = 5,
}

impl Dice {
    pub fn new(seed: u64, purpose: Purpose, tick: u32) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        key[8..12].copy_from_slice(&tick.to_le_bytes());
        key[12] = purpose as u8;
        Self(ChaCha8Rng::from_seed(key))
    }

    pub fn roll(&mut self) -> Luck {
        Luck(self.0.next_u64())
    }

    /// From `low` to `high`, both included.
    pub fn between(&mut self, low: i32, high: i32) -> i32 {
        self.roll().between(low, high)
    }
}

/// 64 random bits. An ant's luck is a mix of the tick's and its id, so it does not depend on the order of updates.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Luck(u64);

impl Luck {
    pub fn of_tick(seed: u64, tick: u32) -> Self {
        Dice::new(seed, Purpose::Tick, tick).roll()
    }

    /// Luck of its own for each `salt`.
    #[inline(always)]
    pub fn with(self, salt: u32) -> Self {
        let mixed = (self.0 ^ u64::from(salt)).wrapping_mul(0x9e37_79b9_7f4a_7c15);
        Self((mixed ^ (mixed >> 32)).wrapping_mul(0xd6e8_feb8_6659_fd93))
    }

    #[inline(always)]
    pub fn bits(self) -> u32 {
        (self.0 >> 32) as u32
    }

    #[inline(always)]
    pub fn below(self, bound: u32) -> u32 {
        ((u64::from(self.bits()) * u64::from(bound)) >> 32) as u32
    }

    /// From `low` to `high`, both included.
    #[inline(always)]
    pub fn between(self, low: i32, high: i32) -> i32 {
        low + self.below((high - low + 1) as u32) as i32
    }

    #[inline(always)]
    pub fn angle(self) -> crate::Angle {
        crate::Angle((self.0 >> 48) as u16)
    }
}
