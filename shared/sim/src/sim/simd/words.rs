//! A vector of words, and the arithmetic of packed offsets on it.
//!
//! An offset is two 16-bit halves of one word, so one instruction subtracts a vector of them and one more gives their
//! dot products.

use fearless_simd::prelude::*;
use fearless_simd::{i16x8, i16x16, i16x32, i32x4, i32x8, i32x16};

pub(in crate::sim) trait Words<S: Simd>:
    SimdInt<S, Element = i32, Mask: SimdMask<S, Ints = Self>>
{
    fn minus(self, offsets: Self) -> Self;

    fn dot(self, offsets: Self) -> Self;

    /// The entries of a table that the high halves name. Its last entry must be 0.
    fn look_up(self, table: [i16; 8]) -> Self;

    /// Takes four words for each lane, and gives the first of each, the second of each, and so on.
    fn transposed(simd: S, of_lane: impl Fn(usize) -> [i32; 4]) -> [Self; 4];

    /// The square of an offset's length, or of a length that fits in a half.
    #[inline(always)]
    fn squared(self) -> Self {
        self.dot(self)
    }

    #[inline(always)]
    fn load(simd: S, words: &[i32], index: usize) -> Self {
        Self::from_slice(simd, &words[index..index + Self::LEN])
    }

    #[inline(always)]
    fn store(self, words: &mut [i32], index: usize) {
        self.store_slice(&mut words[index..index + Self::LEN]);
    }

    #[inline(always)]
    fn of_each<T>(simd: S, items: &[T], word: impl Fn(&T) -> i32) -> Self {
        let mut words = Self::splat(simd, 0);
        for (lane, item) in words.as_mut_slice().iter_mut().zip(&items[..Self::LEN]) {
            *lane = word(item);
        }
        words
    }

    /// 0 in the other lanes.
    #[inline(always)]
    fn only(self, lanes: Self::Mask) -> Self {
        self & lanes.to_vector()
    }

    /// One more in these lanes.
    #[inline(always)]
    fn count(self, lanes: Self::Mask) -> Self {
        // The widest have masks of their own. The others' are words of all ones, which is -1.
        if Self::LEN == 16 { select(lanes, self + 1, self) } else { self - lanes.to_vector() }
    }
}

#[inline(always)]
pub(in crate::sim) fn select<S: Simd, V: Words<S>>(lanes: V::Mask, in_those: V, in_others: V) -> V {
    Select::<V>::select(lanes, in_those, in_others)
}

macro_rules! words {
    ($words:ident, $halves:ident, $lanes:literal, |$blocks:ident| $joined:expr) => {
        impl<S: Simd> Words<S> for $words<S> {
            #[inline(always)]
            fn minus(self, offsets: Self) -> Self {
                (self.bitcast::<$halves<S>>() - offsets.bitcast::<$halves<S>>()).bitcast()
            }

            #[inline(always)]
            fn dot(self, offsets: Self) -> Self {
                self.bitcast::<$halves<S>>().pairwise_dot_product(offsets.bitcast::<$halves<S>>())
            }

            #[inline(always)]
            fn look_up(self, table: [i16; 8]) -> Self {
                // The two bytes of the entry, and then those of the last one.
                let bytes = self.dot(Self::splat(self.simd, 0x0202_0000)) + 0x0f0e_0100;
                let table = $halves::block_splat(i16x8::simd_from(self.simd, table));
                table.swizzle_dyn_within_blocks(bytes.to_bytes()).bitcast()
            }

            #[inline(always)]
            fn transposed(simd: S, of_lane: impl Fn(usize) -> [i32; 4]) -> [Self; 4] {
                let mut rows = [Self::splat(simd, 0); 4];
                for (number, row) in rows.iter_mut().enumerate() {
                    let mut $blocks = [i32x4::splat(simd, 0); $lanes / 4];
                    for (part, block) in $blocks.iter_mut().enumerate() {
                        *block = i32x4::simd_from(simd, of_lane(number * Self::LEN / 4 + part));
                    }
                    *row = $joined;
                }
                let ((a, b), (c, d)) = (rows[0].deinterleave(rows[1]), rows[2].deinterleave(rows[3]));
                let ((first, third), (second, fourth)) = (a.deinterleave(c), b.deinterleave(d));
                [first, second, third, fourth]
            }
        }
    };
}

words!(i32x8, i16x16, 8, |blocks| blocks[0].combine(blocks[1]));
words!(i32x16, i16x32, 16, |blocks| blocks[0].combine(blocks[1]).combine(blocks[2].combine(blocks[3])));
