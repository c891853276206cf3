//! Lists the bodies that each ant of a squad could touch, so that its step and its slide share one search.
//!
//! An ant's neighbours in its own row are in the slots beside it, which a vector of ants loads as they lie. Those in
//! other rows are picked out for one ant at a time, and the lists are then turned so that each ant has a lane.

use fearless_simd::i32x8;
use fearless_simd::prelude::*;

use crate::math::Offset;
use crate::sim::grid::kernel::{Cursors, rows_within};
use crate::sim::grid::{COLUMN_BITS, Grid, PAD, ROW_HEIGHT, ROW_STRIDE, Tag, Touches};
use crate::sim::simd::{InLanes, Words, select};
use crate::sim::subset::{PerAnt, SQUAD, Subset};

/// An ant with more neighbours than these is in a heap, and is left to `heap.rs`.
const MOST_TO_A_SIDE: usize = 12;
const MOST_IN_OTHER_ROWS: usize = 24;
const MOST: usize = 2 * MOST_TO_A_SIDE + MOST_IN_OTHER_ROWS;
/// How many ants of a run are tested at once.
const PICK: usize = 8;
/// Stands in for a neighbour that a lane does not have: too far to touch, and near enough to be squared.
const FAR: i32 = 1 << 14;

pub(in crate::sim::grid) struct Nearby {
    /// Each ant's first neighbour, each one's second, and so on.
    pub(super) neighbours: [Neighbours; MOST],
    /// How many of those are filled. It is the same for the ants of one vector.
    pub(super) depths: [u8; SQUAD],
    /// Each ant's neighbours in other rows.
    lists: [List; SQUAD],
    counts: PerAnt,
    runs: Runs,
}

/// One neighbour of each ant.
#[derive(Clone, Copy, Default)]
pub(super) struct Neighbours {
    pub offsets: PerAnt,
    pub tags: PerAnt,
    /// The square of the distance at which the two touch, or 0 if they climb over each other. The step works it out.
    pub solid_sq: PerAnt,
    /// Keeps the same ant's entries out of one set of the cache.
    _gap: [i32; 16],
}

#[derive(Clone, Copy)]
#[repr(align(64))]
struct List {
    offsets: [i32; MOST_IN_OTHER_ROWS + PICK],
    tags: [i32; MOST_IN_OTHER_ROWS + PICK],
    _gap: [i32; 16],
}

impl Default for Nearby {
    fn default() -> Self {
        let list = List { offsets: [0; _], tags: [0; _], _gap: [0; _] };
        Self {
            neighbours: [Neighbours::default(); _],
            depths: [0; _],
            lists: [list; _],
            counts: PerAnt::default(),
            runs: Runs::default(),
        }
    }
}

/// The runs that a squad's ants search in one row.
#[derive(Default)]
struct Runs {
    /// The askers'.
    places: PerAnt,
    starts: PerAnt,
    last_keys: PerAnt,
    ranges_sq: PerAnt,
    /// The others are too far from that row.
    askers: Subset,
}

/// Fills the lists, and gives the ants that are in a heap.
pub(in crate::sim::grid) struct Find<'a> {
    pub grid: &'a Grid,
    pub cursors: &'a mut Cursors,
    pub nearby: &'a mut Nearby,
    pub touches: &'a Touches,
}

impl InLanes for Find<'_> {
    type Output = Subset;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Subset {
        let Self { grid, cursors, nearby, touches } = self;
        nearby.find::<S, V>(simd, grid, cursors, touches)
    }
}

impl Nearby {
    /// One ant's neighbours, and some that are far.
    #[inline(always)]
    pub fn of(&self, index: usize) -> impl Iterator<Item = (Offset, Tag)> {
        let neighbours = self.neighbours[..self.depths[index].into()].iter();
        neighbours.map(move |it| (Offset::unpack(it.offsets[index]), Tag(it.tags[index])))
    }

    #[inline(always)]
    fn find<S: Simd, V: Words<S>>(&mut self, simd: S, grid: &Grid, cursors: &mut Cursors, touches: &Touches) -> Subset {
        // What an earlier squad left past this one's end can only widen the search.
        let longest = touches.extents.iter().fold(0, |most, &extent| most.max(extent)) + grid.widest;
        if !grid.tickets_suffice {
            return Subset::first(touches.len);
        }
        let mut heaped = Subset::default();
        self.counts.fill(0);
        for away in 1..rows_within(longest) + 1 {
            for north in [-away, away] {
                self.runs.find::<S, V>(simd, grid, cursors, touches, north);
                self.pick(simd, grid);
            }
        }
        for first in (0..touches.len).step_by(V::LEN) {
            let (beside, are_heaped) = self.take_own_row::<S, V>(simd, grid, touches, first);
            let are_heaped = are_heaped | V::load(simd, &*self.counts, first).simd_gt(MOST_IN_OTHER_ROWS as i32);
            heaped.insert_from(are_heaped.to_bitmask(), first);
            let depth = beside + self.take_lists::<S, V>(simd, first, beside);
            self.depths[first..first + V::LEN].fill(depth as u8);
        }
        heaped & Subset::first(touches.len)
    }

    /// Adds those of each run that are in range to their asker's list.
    #[inline(always)]
    fn pick<S: Simd>(&mut self, simd: S, grid: &Grid) {
        let keys = &grid.keys[..];
        let (places, tags) = (&grid.places[..keys.len()], &grid.tags[..keys.len()]);
        let Self { runs, lists, counts, .. } = self;
        for asker in runs.askers.iter() {
            let (list, place) = (&mut lists[asker], i32x8::splat(simd, runs.places[asker]));
            let (mut index, mut count) = (runs.starts[asker] as u32, counts[asker] as u32 as usize);
            while count <= MOST_IN_OTHER_ROWS {
                let stretch = index as usize..index as usize + PICK;
                let offsets = i32x8::from_slice(simd, &places[stretch.clone()]).minus(place);
                let are_past = i32x8::from_slice(simd, &keys[stretch.clone()]).simd_gt(runs.last_keys[asker]);
                let are_near = !are_past & offsets.squared().simd_lt(runs.ranges_sq[asker]);
                let (offsets, tags) =
                    (offsets.compress(are_near), i32x8::from_slice(simd, &tags[stretch]).compress(are_near));
                offsets.store(&mut list.offsets, count);
                tags.store(&mut list.tags, count);
                count += are_near.to_bitmask().count_ones() as usize;
                if are_past.any_true() {
                    break;
                }
                index = index.wrapping_add(PICK as u32);
            }
            counts[asker] = count as i32;
        }
    }

    /// Returns how many neighbours it has filled, and the ants that have more.
    #[inline(always)]
    fn take_own_row<S: Simd, V: Words<S>>(
        &mut self,
        simd: S,
        grid: &Grid,
        touches: &Touches,
        first: usize,
    ) -> (usize, V::Mask) {
        const OWN: usize = MOST_TO_A_SIDE + 1;
        let from = touches.first_slot + PAD + first - OWN;
        let stretch = from..from + 2 * OWN + V::LEN;
        let (keys, places) = (&grid.keys[stretch.clone()], &grid.places[stretch.clone()]);
        let tags = &grid.tags[stretch];
        let place = V::load(simd, places, OWN);
        let range = V::load(simd, &*touches.extents, first) + grid.widest;
        let [first_key, last_key] = keys_within(V::load(simd, keys, OWN), place, range);
        let are_real = V::Mask::from_bitmask(simd, Subset::first(touches.len).bits_from(first));
        let last_key = last_key.only(are_real);
        for away in 1..OWN + 1 {
            let in_west = !V::load(simd, keys, OWN - away).simd_lt(first_key) & are_real;
            let in_east = !V::load(simd, keys, OWN + away).simd_gt(last_key);
            if away == OWN || !(in_west | in_east).any_true() {
                return (2 * (away - 1), in_west | in_east);
            }
            for (side, index, are_near) in [(0, OWN - away, in_west), (1, OWN + away, in_east)] {
                let neighbours = &mut self.neighbours[2 * (away - 1) + side];
                let offsets = V::load(simd, places, index).minus(place);
                select(are_near, offsets, V::splat(simd, FAR)).store(&mut *neighbours.offsets, first);
                V::load(simd, tags, index).store(&mut *neighbours.tags, first);
            }
        }
        unreachable!("the last round returns")
    }

    /// Fills more neighbours after those `beside`, and returns how many.
    #[inline(always)]
    fn take_lists<S: Simd, V: Words<S>>(&mut self, simd: S, first: usize, beside: usize) -> usize {
        let (counts, lists) = (V::load(simd, &*self.counts, first), &self.lists[first..first + V::LEN]);
        let most = (counts.reduce_max() as usize).min(MOST_IN_OTHER_ROWS);
        for quad in 0..most.div_ceil(4) {
            let offsets = V::transposed(
                simd,
                #[inline(always)]
                |lane| lists[lane].offsets.as_chunks().0[quad],
            );
            let tags = V::transposed(
                simd,
                #[inline(always)]
                |lane| lists[lane].tags.as_chunks().0[quad],
            );
            for (number, neighbours) in self.neighbours[beside + 4 * quad..][..4].iter_mut().enumerate() {
                let are_real = counts.simd_gt((4 * quad + number) as i32);
                select(are_real, offsets[number], V::splat(simd, FAR)).store(&mut *neighbours.offsets, first);
                tags[number].store(&mut *neighbours.tags, first);
            }
        }
        most
    }
}

/// The first and the last key of the ants that are less than `range` to the west or the east of each.
#[inline(always)]
fn keys_within<S: Simd, V: Words<S>>(keys: V, places: V, range: V) -> [V; 2] {
    let within_column = places & ((1 << COLUMN_BITS) - 1);
    [keys + ((within_column - range) >> COLUMN_BITS), keys + ((within_column + range) >> COLUMN_BITS)]
}

impl Runs {
    /// Finds the runs in the row that is `north` rows from each ant's.
    #[inline(always)]
    fn find<S: Simd, V: Words<S>>(
        &mut self,
        simd: S,
        grid: &Grid,
        cursors: &mut Cursors,
        touches: &Touches,
        north: i32,
    ) {
        let own = touches.first_slot + PAD;
        let (least_key, most_key) = (grid.keys[own], grid.keys[own + touches.len - 1]);
        let kept = cursors.of(grid, north, least_key + north * ROW_STRIDE);
        let (mut cursor, mut askers) = (*kept, Subset::default());

        for first in (0..touches.len).step_by(V::LEN) {
            let (keys, places) = (V::load(simd, &grid.keys, own + first), V::load(simd, &grid.places, own + first));
            let range = V::load(simd, &*touches.extents, first) + grid.widest;
            let height = (places >> 16) & (ROW_HEIGHT - 1);
            let gap =
                if north > 0 { V::splat(simd, north * ROW_HEIGHT) - height } else { height - (north + 1) * ROW_HEIGHT };
            // An octagon holds the circle.
            let width = range.min(range + (range >> 1) - gap).max(0);
            let [first_keys, last_keys] = keys_within(keys.min(most_key) + north * ROW_STRIDE, places, width);
            let starts = seek(simd, &grid.keys, &mut cursor, first_keys);
            places.store(&mut *self.places, first);
            starts.store(&mut *self.starts, first);
            last_keys.store(&mut *self.last_keys, first);
            range.squared().store(&mut *self.ranges_sq, first);
            askers.insert_from(gap.simd_lt(range).to_bitmask(), first);
        }
        (*kept, self.askers) = (cursor, askers & Subset::first(touches.len));
    }
}

/// For each lane, the first index whose key is at least the lane's. All count the keys below theirs at once.
#[inline(always)]
fn seek<S: Simd, V: Words<S>>(simd: S, keys: &[i32], cursor: &mut u32, first_keys: V) -> V {
    let (mut index, stride) = (*cursor as usize, V::LEN + 8);
    while !first_keys.simd_gt(keys[index - 1]).all_true() {
        index -= 4;
    }
    let mut counts = [V::splat(simd, index as i32), V::splat(simd, 0)];
    loop {
        let stretch = &keys[index..index + stride];
        for (number, &key) in stretch.iter().enumerate() {
            counts[number % 2] = counts[number % 2].count(first_keys.simd_gt(key));
        }
        if !first_keys.simd_gt(stretch[stride - 1]).any_true() {
            let starts = counts[0] + counts[1];
            *cursor = starts[V::LEN - 1] as u32 - 3;
            return starts;
        }
        index += stride;
    }
}
