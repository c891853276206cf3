//! Where an ant can step with no test against the terrain. It may leave out a place that is clear, but no other.

use fearless_simd::prelude::*;

use super::simd::Words;
use crate::Point;
use crate::math::{Offset, U, squared};

const MAX_CELLS_ACROSS: i32 = 512;
/// Cells are kept a row of 32 to a word.
const WORD_BITS: u32 = 5;

pub(super) struct Clearing {
    half_size: Offset,
    margin: i32,
    cell_bits: u32,
    words_across: i32,
    /// A bit for each cell that is near an obstacle. Empty on a field with none.
    near_obstacles: Vec<i32>,
}

impl Clearing {
    pub fn new(half_size: Offset, discs: &[(Point, i32)], margin: i32) -> Self {
        let cell_bits = (2 * half_size.x.max(half_size.y) / MAX_CELLS_ACROSS).max(U - 1).ilog2() + 1;
        let (cell, [across, up]) =
            (1 << cell_bits, [half_size.x, half_size.y].map(|half| ((2 * half) >> cell_bits) + 1));
        let words_across = (across >> WORD_BITS) + 1;
        let mut near_obstacles = vec![0; if discs.is_empty() { 0 } else { (words_across * up) as usize }];
        for &(centre, size) in discs {
            let (centre, range) = (centre.offset() + half_size, size + margin + cell * 3 / 4);
            let span =
                |middle: i32, cells: i32| ((middle - range) / cell).max(0)..((middle + range) / cell + 1).min(cells);
            for (row, column) in span(centre.y, up).flat_map(|row| span(centre.x, across).map(move |it| (row, it))) {
                let middle = Offset { x: column * cell + cell / 2, y: row * cell + cell / 2 };
                let is_near = (middle - centre).length_sq() <= squared(range);
                near_obstacles[(row * words_across + (column >> WORD_BITS)) as usize] |=
                    i32::from(is_near) << (column & 31);
            }
        }
        Self { half_size, margin, cell_bits, words_across, near_obstacles }
    }

    #[inline(always)]
    fn word(&self, index: i32) -> i32 {
        self.near_obstacles.get(index.cast_unsigned() as usize).copied().unwrap_or(0)
    }

    #[inline(always)]
    pub fn contains(&self, at: Point) -> bool {
        let (Offset { x, y }, half) = (at.offset(), self.half_size);
        let (column, row) = ((x + half.x) >> self.cell_bits, (y + half.y) >> self.cell_bits);
        x.abs() <= half.x - self.margin
            && y.abs() <= half.y - self.margin
            && self.word(row * self.words_across + (column >> WORD_BITS)) >> (column & 31) & 1 == 0
    }

    /// A bit for each lane whose place it does not [contain](Self::contains).
    #[inline(always)]
    pub fn lanes_outside<S: Simd, V: Words<S>>(&self, x: V, y: V) -> u64 {
        let half = self.half_size;
        let by_wall = x.abs().simd_gt(half.x - self.margin) | y.abs().simd_gt(half.y - self.margin);
        if self.near_obstacles.is_empty() {
            return by_wall.to_bitmask();
        }
        let (column, row) = ((x + half.x) >> self.cell_bits, (y + half.y) >> self.cell_bits);
        let mut words = row * self.words_across + (column >> WORD_BITS);
        words.as_mut_slice().iter_mut().for_each(|word| *word = self.word(*word));
        (by_wall | ((words >> (column & 31)) & 1).simd_gt(0)).to_bitmask()
    }
}
