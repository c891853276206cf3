//! Some of a batch's ants, as a bit each.
//!
//! A phase that concerns only some ants goes through a subset of them, where a test on each would be a branch that
//! the processor guesses wrong. A list would serve too, but where its next item goes depends on the last one's test,
//! which stops the processor from running ahead.

use super::BATCH_ANTS;

const WORDS: usize = BATCH_ANTS / 64;

#[derive(Clone, Copy, Default)]
pub(super) struct Subset([u64; WORDS]);

impl Subset {
    #[inline(always)]
    pub fn insert_if(&mut self, wanted: bool, index: usize) {
        self.0[index / 64 % WORDS] |= u64::from(wanted) << (index % 64);
    }

    pub fn without(self, other: Self) -> Self {
        Self(std::array::from_fn(|word| self.0[word] & !other.0[word]))
    }

    /// The first `count` of a batch.
    pub fn first(count: usize) -> Self {
        Self(std::array::from_fn(|word| !u64::MAX.unbounded_shl(count.saturating_sub(64 * word) as u32)))
    }

    pub fn len(self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    #[inline(always)]
    pub fn iter(self) -> impl Iterator<Item = usize> {
        let (mut word, mut bits) = (0, self.0[0]);
        std::iter::from_fn(move || {
            while bits == 0 {
                word += 1;
                bits = *self.0.get(word)?;
            }
            let index = 64 * word + bits.trailing_zeros() as usize;
            bits &= bits - 1;
            Some(index % BATCH_ANTS)
        })
    }
}
