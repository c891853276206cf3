//! Finds an ant's neighbours.
//!
//! Each tick the ants are sorted by row, 2 u high, and from west to east within it. What a neighbour needs to know
//! of an ant is copied into parallel arrays in that order, so the candidates in one row are one short run. There is
//! no index to clear or fill: ants are updated in the same order, and a cursor for each row moves along with them.

mod describe;
mod kernel;
mod plain;
mod search;
mod sort;
mod tag;
mod vector;

pub(super) use self::kernel::{Look, Seen, Touched, Touches, glances};
pub(super) use self::search::{Asker, Search};
use self::sort::Sorter;
use self::tag::News;
pub(super) use self::tag::Tag;
use super::simd::prefetch;

use crate::Point;
use crate::map::MAX_SIDE;
use crate::math::{Offset, squared};

const ROW_BITS: u32 = 11;
const ROW_HEIGHT: i32 = 1 << ROW_BITS;
/// Along a row, ants are sorted to a quarter of a u.
const COLUMN_BITS: u32 = 8;
/// From a key to the key one row north of it.
const ROW_STRIDE: i32 = 1 << 15;
/// Keeps keys positive, for any search from anywhere on the largest field. It is a whole number of rows.
const BIAS: i32 = (MAX_SIDE / 4 + 24) * ROW_HEIGHT;
/// The arrays begin with this many blanks. Tickets count them, so the number is part of the rules.
const PAD: usize = 24;
/// And they end with this many, so that a vector can be loaded anywhere.
const TAIL: usize = 48;

#[derive(Default)]
pub(super) struct Grid {
    keys: Vec<i32>,
    /// Packed positions.
    places: Vec<i32>,
    tags: Vec<i32>,
    news: Vec<i32>,
    /// For each slot, which of the previous tick's ants it holds. Not padded.
    order: Vec<u32>,
    /// By caste, and then zeros.
    radii: [i16; 8],
    /// The radius of the widest ant present.
    widest: i32,
    /// Flips bits of the tickets that break ties.
    scramble: i32,
    /// Friends are in one lane if their tags differ by less than this.
    lane: i32,
    /// Whether neighbours are so few slots apart that a ticket tells which is which. In a vast heap they are not, and
    /// what the plain code then makes of it is the rule.
    tickets_suffice: bool,
    sorter: Sorter,
}

/// An ant that a search found.
#[derive(Clone, Copy)]
pub(super) struct Neighbour {
    pub slot: usize,
    pub offset: Offset,
    pub tag: Tag,
}

#[inline(always)]
fn key(x: i32, y: i32) -> i32 {
    ((y + BIAS) >> ROW_BITS) * ROW_STRIDE + ((x + BIAS) >> COLUMN_BITS)
}

impl Grid {
    pub fn len(&self) -> usize {
        self.order.len()
    }

    /// Which of the previous tick's ants is in each slot.
    #[inline(always)]
    pub fn order(&self) -> &[u32] {
        &self.order
    }

    #[inline(always)]
    pub fn tag(&self, slot: usize) -> Tag {
        Tag(self.tags[slot + PAD])
    }

    #[inline(always)]
    pub fn radius(&self, tag: Tag) -> i32 {
        self.radii[tag.caste_index()].into()
    }

    /// The ticks for which an ant's sighting will still be believed.
    pub fn freshness(&self, slot: usize) -> u8 {
        News(self.news[slot + PAD]).freshness()
    }

    /// Friends block each other only within a lane. Ants on their way home have their own, or two crowds that met head
    /// on would lock for minutes. So may gatherers, or guards would wall in the workers whom they guard.
    #[inline(always)]
    pub fn are_solid(&self, one: Tag, other: Tag) -> bool {
        let difference = one.0 ^ other.0;
        (difference > Tag::FRIENDLY) | (difference < self.lane)
    }

    #[inline(always)]
    pub fn neighbour(&self, from: Point, slot: usize) -> Neighbour {
        let offset = Offset::between_packed(from.offset().pack(), self.places[slot + PAD]);
        Neighbour { slot, offset, tag: self.tag(slot) }
    }

    /// The slot nearest to the asker's whose ticket is in the low half of `word`.
    #[inline(always)]
    pub fn holder(&self, word: i32, asker: usize) -> usize {
        let ahead = (word ^ self.scramble).wrapping_sub((asker + PAD) as i32) as i16;
        asker.wrapping_add_signed(ahead.into()).min(self.len() - 1)
    }

    /// Asks memory for what will be read of some ants.
    #[inline(always)]
    pub fn prefetch(&self, first_slot: usize, count: usize) {
        [&self.keys, &self.places, &self.tags, &self.news]
            .iter()
            .for_each(|column| prefetch(column, first_slot, count));
        prefetch(&self.order, first_slot, count);
    }

    /// Whether an ant in these slots may be within `range` of a point. Only their rows are looked at.
    #[inline(always)]
    pub fn may_reach(&self, slots: std::ops::Range<usize>, at: Point, range: i32) -> bool {
        let Offset { x, y } = at.offset();
        self.keys[slots.start + PAD] <= key(x + range, y + range)
            && key(x - range, y - range) <= self.keys[slots.end + PAD - 1]
    }

    /// The ants whose bodies come nearer than `gap` to a point. For rare questions: the kernels answer the others.
    pub fn near(&self, at: Point, gap: i32) -> impl Iterator<Item = Neighbour> {
        let (Offset { x, y }, range) = (at.offset(), gap + self.widest);
        let rows = ((y - range) >> ROW_BITS)..=((y + range) >> ROW_BITS);
        let mut start = PAD;
        let runs = rows.flat_map(move |row| {
            let (first, last) = (key(x - range, row << ROW_BITS), key(x + range, row << ROW_BITS));
            start += self.keys[start..].partition_point(|&key| key < first);
            (start..).take_while(move |&index| self.keys[index] <= last)
        });
        let candidates = runs.map(move |index| self.neighbour(at, index - PAD));
        candidates.filter(move |other| other.offset.length_sq() < squared(gap + self.radius(other.tag)))
    }
}
