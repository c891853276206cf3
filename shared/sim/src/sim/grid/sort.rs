//! Sorts the ants into the grid's order, at a cost that follows the ants and not the ground.
//!
//! A large world is first dealt into bands of rows that fit a core's cache, and the bands are sorted side by side.
//! Every pass is stable, so the result does not depend on the bands.

use rayon::prelude::*;

use super::{Grid, PAD, ROW_STRIDE, Tag, key};
use crate::Ant;
use crate::rng::Luck;
use crate::sim::{Constants, is_worth_threads};

const BAND_ANTS: usize = 4096;
const MAX_DIGIT_BITS: u32 = 10;
const GROUP: usize = 6;

#[derive(Default)]
pub(super) struct Sorter {
    /// In the ants' order.
    entries: Vec<Entry>,
    /// Indexes into `entries`, each under the digits that it is sorted by.
    ranks: Vec<u64>,
    spare: Vec<u64>,
    band_ends: Vec<usize>,
}

#[derive(Clone, Copy, Default)]
struct Entry {
    key: i32,
    place: i32,
    tag: Tag,
}

/// The rows and columns that some keys span.
#[derive(Clone, Copy)]
struct Extent {
    rows: [i32; 2],
    columns: [i32; 2],
}

/// One or more whole bands of each array.
struct Bands<'a> {
    ranks: &'a mut [u64],
    spare: &'a mut [u64],
    order: &'a mut [u32],
    columns: [&'a mut [i32]; 3],
}

impl Grid {
    pub fn sort(&mut self, ants: &[Ant], consts: &Constants, tick: u32, luck: Luck) {
        let count = ants.len();
        let threaded = is_worth_threads(count);
        let Sorter { entries, ranks, spare, band_ends } = &mut self.sorter;
        entries.resize(count, Entry::default());
        ranks.resize(count, 0);
        spare.resize(count, 0);
        self.order.resize(count, 0);

        let describe = |(entries, ants): (&mut [Entry], &[Ant])| describe(entries, ants, consts, tick);
        let (widest, rows) = if threaded {
            let wider =
                |a: (i32, [i32; 2]), b: (i32, [i32; 2])| (a.0.max(b.0), [a.1[0].min(b.1[0]), a.1[1].max(b.1[1])]);
            let parts = entries.par_chunks_mut(BAND_ANTS).zip(ants.par_chunks(BAND_ANTS));
            parts.map(describe).reduce_with(wider).unwrap_or_default()
        } else {
            describe((entries, ants))
        };
        (self.widest, self.scramble) = (widest, luck.bits() as i32);
        self.lane = if consts.revision.gatherers_have_lanes { Tag::PEACEFUL } else { Tag::HOMEWARD };
        deal(entries, rows, ranks, band_ends);

        let columns = [&mut self.keys, &mut self.places, &mut self.tags].map(|column| {
            column.resize(count + 2 * PAD, 0);
            &mut column[PAD..PAD + count]
        });
        Bands { ranks, spare, order: &mut self.order, columns }.sort(entries, band_ends, threaded);
        self.keys[..PAD].fill(i32::MIN);
        self.keys[PAD + count..].fill(i32::MAX);
    }
}

/// Returns the widest radius, and the first and last row.
fn describe(entries: &mut [Entry], ants: &[Ant], consts: &Constants, tick: u32) -> (i32, [i32; 2]) {
    let (mut widest, mut least, mut most) = (0, i32::MAX, 0);
    for (entry, ant) in entries.iter_mut().zip(ants) {
        let at = ant.at.offset();
        *entry = Entry { key: key(at.x, at.y), place: at.pack(), tag: Tag::of(ant, consts, tick) };
        widest = widest.max(entry.tag.radius());
        (least, most) = (least.min(entry.key), most.max(entry.key));
    }
    (widest, [least / ROW_STRIDE, most / ROW_STRIDE])
}

#[inline(always)]
fn rank(digits: i32, index: u32) -> u64 {
    (digits as u64) << 32 | u64::from(index)
}

#[inline(always)]
fn digits(rank: u64) -> i32 {
    (rank >> 32) as i32
}

/// Groups the entries by band, in `ranks`.
fn deal(entries: &[Entry], [first_row, last_row]: [i32; 2], ranks: &mut [u64], band_ends: &mut Vec<usize>) {
    band_ends.clear();
    if entries.len() < 2 * BAND_ANTS {
        ranks.iter_mut().zip(entries).zip(0..).for_each(|((slot, entry), index)| *slot = rank(entry.key, index));
        return band_ends.push(entries.len());
    }
    let rows = (last_row - first_row + 1) as usize;
    let shift = (rows * BAND_ANTS / entries.len()).max(1).ilog2() + ROW_STRIDE.ilog2();
    let band = |entry: &Entry| ((entry.key - first_row * ROW_STRIDE) >> shift) as usize;
    band_ends.resize(((rows * ROW_STRIDE as usize) >> shift) + 1, 0);
    // Last tick's order is nearly this one's, so the entries come in long runs of one band.
    let runs = || entries.chunk_by(|a, b| band(a) == band(b));
    runs().for_each(|run| band_ends[band(&run[0])] += run.len());
    starts_from_counts(band_ends);
    let mut index = 0;
    for run in runs() {
        let end = &mut band_ends[band(&run[0])];
        for (slot, entry) in ranks[*end..].iter_mut().zip(run) {
            *slot = rank(entry.key, index);
            index += 1;
        }
        *end += run.len();
    }
}

#[inline(always)]
fn starts_from_counts<T: Copy + Default + std::ops::AddAssign>(counts: &mut [T]) {
    let mut total = T::default();
    for count in counts {
        let start = total;
        total += *count;
        *count = start;
    }
}

impl Bands<'_> {
    fn sort(self, entries: &[Entry], ends: &[usize], threaded: bool) {
        let (south_ends, north_ends) = ends.split_at(ends.len() / 2);
        let (Some(middle), Some(end)) = (south_ends.last(), north_ends.last()) else {
            return self.sort_one(entries);
        };
        let south_len = self.ranks.len() - (end - middle);
        let (south, north) = self.split_at(south_len);
        let halves = (|| south.sort(entries, south_ends, threaded), || north.sort(entries, north_ends, threaded));
        if threaded {
            rayon::join(halves.0, halves.1);
        } else {
            halves.0();
            halves.1();
        }
    }

    fn split_at(self, middle: usize) -> (Self, Self) {
        let (ranks, spare) = (self.ranks.split_at_mut(middle), self.spare.split_at_mut(middle));
        let order = self.order.split_at_mut(middle);
        let [keys, places, tags] = self.columns.map(|column| column.split_at_mut(middle));
        (
            Self { ranks: ranks.0, spare: spare.0, order: order.0, columns: [keys.0, places.0, tags.0] },
            Self { ranks: ranks.1, spare: spare.1, order: order.1, columns: [keys.1, places.1, tags.1] },
        )
    }

    fn sort_one(self, entries: &[Entry]) {
        let Self { ranks, spare, order, columns: [keys, places, tags] } = self;
        let bits = compact(ranks);
        let sorted = radix_sort(ranks, spare, bits);
        for ((((&rank, index), key), place), tag) in sorted.iter().zip(order).zip(keys).zip(places).zip(tags) {
            *index = rank as u32;
            let entry = entries[*index as usize];
            (*key, *place, *tag) = (entry.key, entry.place, entry.tag.0);
        }
    }
}

/// Renumbers the keys within the rectangle that they span, and returns how many bits they then take.
fn compact(ranks: &mut [u64]) -> u32 {
    if ranks.is_empty() {
        return 0;
    }
    let split = |rank: u64| (digits(rank) >> ROW_STRIDE.ilog2(), digits(rank) & (ROW_STRIDE - 1));
    let widen = |[least, most]: [i32; 2], value: i32| [least.min(value), most.max(value)];
    let Extent { rows, columns } = ranks.iter().map(|&rank| split(rank)).fold(
        Extent { rows: [i32::MAX, 0], columns: [i32::MAX, 0] },
        |extent, (row, column)| Extent { rows: widen(extent.rows, row), columns: widen(extent.columns, column) },
    );
    let width = columns[1] - columns[0] + 1;
    for slot in ranks {
        let (row, column) = split(*slot);
        *slot = rank((row - rows[0]) * width + column - columns[0], *slot as u32);
    }
    ((rows[1] - rows[0] + 1) * width).ilog2() + 1
}

/// Least digit first, with digits no wider than the number of ants pays for.
fn radix_sort<'a>(mut from: &'a mut [u64], mut to: &'a mut [u64], bits: u32) -> &'a [u64] {
    let passes = bits.div_ceil((from.len().max(1).ilog2() + 1).clamp(5, MAX_DIGIT_BITS));
    let digit_bits = bits.div_ceil(passes.max(1));
    let mut counts = [0u32; 1 << MAX_DIGIT_BITS];
    for pass in 0..passes {
        let mask = ((1 << digit_bits) - 1) % counts.len();
        let digit = |rank: u64| (rank >> (32 + pass * digit_bits)) as usize & mask;
        counts[..=mask].fill(0);
        in_groups(from, |group| group.iter().for_each(|&rank| counts[digit(rank)] += 1));
        starts_from_counts(&mut counts[..=mask]);
        in_groups(from, |group| {
            let mut slots = [0; GROUP];
            for (slot, &rank) in slots.iter_mut().zip(group) {
                *slot = counts[digit(rank)];
                counts[digit(rank)] += 1;
            }
            slots.iter().zip(group).for_each(|(&slot, &rank)| to[slot as usize] = rank);
        });
        std::mem::swap(&mut from, &mut to);
    }
    from
}

/// Reads ranks a few at a time before any is written, so that fewer reads wait to learn where a write will go.
#[inline(always)]
fn in_groups(ranks: &[u64], mut visit: impl FnMut(&[u64])) {
    let (groups, rest) = ranks.as_chunks::<GROUP>();
    for &group in groups {
        visit(&group);
    }
    visit(rest);
}
