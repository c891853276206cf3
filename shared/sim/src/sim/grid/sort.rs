//! Sorts the ants into the grid's order. Ants with one key keep the order that they had.
//!
//! Last tick's order is nearly right. Most ants stay in their row and pass a neighbour at most, so they are put right
//! by insertion. The few that change rows are sorted apart, and merged in. A large world is cut into bands of keys,
//! which threads sort side by side.

use std::ops::Range;

use rayon::prelude::*;

use super::describe::{CHANGED_ROW, Description};
use super::tag::TICKET;
use super::{Grid, News, PAD, ROW_STRIDE, TAIL, Tag, key};
use crate::rng::Luck;

use crate::sim::{Constants, Kernels};
use crate::state::State;
use crate::{Ant, Caste};

const BAND_ANTS: usize = 4096;

/// An ant that has passed more than this many is sorted with those that changed rows.
const MOST_PASSED: usize = 16;

/// An ant's key above its index.
type Rank = u64;

#[derive(Default)]
pub(super) struct Sorter {
    /// In the ants' order.
    places: Vec<i32>,
    tags: Vec<i32>,
    bands: Vec<Band>,
    first_keys: Vec<i32>,
}

/// It begins with a stretch of last tick's order, and ends with all the ants whose keys are in its range.
#[derive(Default)]
struct Band {
    range: Range<Rank>,
    /// Of that stretch.
    keys: Vec<i32>,
    /// In order.
    stayers: Vec<Rank>,
    movers: Vec<Rank>,
    /// Those that belong to other bands.
    leavers: Vec<Rank>,
    /// A bit for each caste that it began with.
    castes: i32,
}

/// The part of each of the grid's arrays that some bands fill.
struct Output<'a> {
    first_index: usize,
    scramble: i32,
    order: &'a mut [u32],
    columns: [&'a mut [i32]; 4],
}

type PlacesAndTags<'a> = (&'a mut [i32], &'a mut [i32]);

impl Grid {
    pub fn sort(&mut self, state: &State, consts: &Constants, luck: Luck, kernels: Kernels, threaded: bool) {
        let (ants, count, tick) = (&state.ants[..], state.ants.len(), state.tick);
        self.sorter.cut_bands(ants);
        let Sorter { places, tags, bands, .. } = &mut self.sorter;
        places.resize(count, 0);
        tags.resize(count, 0);
        let sift = |(number, (band, (places, tags))): (usize, (&mut Band, PlacesAndTags))| {
            let ants = &ants[number * BAND_ANTS..][..places.len()];
            band.keys.resize(ants.len(), 0);
            band.castes = Description { ants, consts, tick, keys: &mut band.keys, places, tags }.fill(kernels);
            band.sift(number * BAND_ANTS);
        };
        if threaded {
            let stretches = places.par_chunks_mut(BAND_ANTS).zip(tags.par_chunks_mut(BAND_ANTS));
            bands.par_iter_mut().zip(stretches).enumerate().for_each(sift);
        } else {
            let stretches = places.chunks_mut(BAND_ANTS).zip(tags.chunks_mut(BAND_ANTS));
            bands.iter_mut().zip(stretches).enumerate().for_each(sift);
        }
        hand_over_leavers(bands);

        let present = bands.iter().fold(0, |castes, band| castes | band.castes);
        let present = Caste::ALL.into_iter().filter(|caste| present >> caste.index() & 1 == 1);
        self.widest = present.map(|caste| consts.radius(caste)).max().unwrap_or(0);
        Caste::ALL.iter().for_each(|&caste| self.radii[caste.index()] = consts.radius(caste) as i16);
        self.scramble = luck.bits() as i32;
        self.lane = if consts.revision.gatherers_have_lanes { Tag::PEACEFUL } else { Tag::HOMEWARD };

        self.order.resize(count, 0);
        let columns = [&mut self.keys, &mut self.places, &mut self.tags, &mut self.news].map(|column| {
            column.resize(PAD + count + TAIL, 0);
            &mut column[PAD..PAD + count]
        });
        Output { first_index: PAD, scramble: self.scramble, order: &mut self.order, columns }.fill(
            bands,
            [places, tags],
            threaded,
        );
        self.keys[..PAD].fill(i32::MIN);
        self.keys[PAD + count..].fill(i32::MAX);
        // No step meets an ant four rows away.
        let samples = || self.keys[PAD..PAD + count].iter().step_by(i16::MAX as usize / 2);
        self.tickets_suffice = samples().zip(samples().skip(1)).all(|(south, north)| north - south > 4 * ROW_STRIDE);
    }
}

#[inline(always)]
fn rank(key: i32, index: usize) -> Rank {
    (key as Rank) << 32 | index as Rank
}

impl Sorter {
    /// Any cuts give the same order. These leave most ants in the band that they begin in.
    fn cut_bands(&mut self, ants: &[Ant]) {
        let Self { bands, first_keys, .. } = self;
        first_keys.clear();
        first_keys.extend(ants.iter().step_by(BAND_ANTS).map(|ant| key(ant.at.offset().x, ant.at.offset().y)));
        first_keys.sort_unstable();
        bands.resize_with(first_keys.len(), Band::default);
        let mut start = 0;
        for (number, band) in bands.iter_mut().enumerate() {
            let end = rank(first_keys.get(number + 1).copied().unwrap_or(i32::MAX), 0);
            (band.range, start) = (start..end, end);
        }
    }
}

impl Band {
    /// Takes those that are nearly in order as stayers, and puts them right.
    fn sift(&mut self, first_index: usize) {
        let Self { range, keys, stayers, movers, leavers, .. } = self;
        movers.clear();
        // So that a column which turns north does not allocate.
        movers.reserve(keys.len() / 4);
        stayers.resize(keys.len(), 0);
        let (ranks, mut kept, mut last, end) = (&mut stayers[..], 0, range.start, range.end);
        for (&key, index) in keys.iter().zip(first_index..) {
            // A change of row puts it past every band's range.
            let ranked = rank(key, index);
            if last <= ranked && ranked < end {
                (ranks[kept], last) = (ranked, ranked);
                kept += 1;
            } else if range.contains(&ranked) && kept.checked_sub(MOST_PASSED).is_none_or(|back| ranks[back] < ranked) {
                let mut hole = kept;
                while hole > 0 && ranks[hole - 1] > ranked {
                    ranks[hole] = ranks[hole - 1];
                    hole -= 1;
                }
                ranks[hole] = ranked;
                kept += 1;
            } else {
                movers.push(rank(key & !CHANGED_ROW, index));
            }
        }
        stayers.truncate(kept);
        leavers.extend(movers.extract_if(.., |rank| !range.contains(rank)));
    }

    fn len(&self) -> usize {
        self.stayers.len() + self.movers.len()
    }
}

fn hand_over_leavers(bands: &mut [Band]) {
    for from in 0..bands.len() {
        while let Some(rank) = bands[from].leavers.pop() {
            let to = bands.partition_point(|band| band.range.end <= rank);
            bands[to].movers.push(rank);
        }
    }
}

impl Output<'_> {
    fn fill(self, bands: &mut [Band], unsorted: [&[i32]; 2], threaded: bool) {
        match bands {
            [] => {}
            [band] => self.merge(band, unsorted),
            _ => {
                let (south_bands, north_bands) = bands.split_at_mut(bands.len() / 2);
                let (south, north) = self.split_at(south_bands.iter().map(Band::len).sum());
                let halves =
                    (|| south.fill(south_bands, unsorted, threaded), || north.fill(north_bands, unsorted, threaded));
                if threaded {
                    rayon::join(halves.0, halves.1);
                } else {
                    halves.0();
                    halves.1();
                }
            }
        }
    }

    fn split_at(self, middle: usize) -> (Self, Self) {
        let Self { first_index, scramble, order, columns } = self;
        let order = order.split_at_mut(middle);
        let [keys, places, tags, news] = columns.map(|column| column.split_at_mut(middle));
        let south = Self { first_index, scramble, order: order.0, columns: [keys.0, places.0, tags.0, news.0] };
        let columns = [keys.1, places.1, tags.1, news.1];
        (south, Self { first_index: first_index + middle, scramble, order: order.1, columns })
    }

    fn merge(self, band: &mut Band, unsorted: [&[i32]; 2]) {
        let Self { first_index, scramble, order, columns: [keys, places, tags, news] } = self;
        let (old_places, old_tags) = (unsorted[0], &unsorted[1][..unsorted[0].len()]);
        band.movers.sort_unstable();
        let (mut stayers, mut movers) = (&band.stayers[..], band.movers.iter().copied());
        let mut next_mover = movers.next().unwrap_or(Rank::MAX);
        for (((index, key), place), tag) in order.iter_mut().zip(keys).zip(places).zip(&mut *tags) {
            let rank = match stayers.split_first() {
                Some((&stayer, rest)) if stayer < next_mover => {
                    stayers = rest;
                    stayer
                }
                _ => std::mem::replace(&mut next_mover, movers.next().unwrap_or(Rank::MAX)),
            };
            (*index, *key) = (rank as u32, (rank >> 32) as i32);
            (*place, *tag) = (old_places[*index as usize], old_tags[*index as usize]);
        }
        for ((tag, news), index) in tags.iter_mut().zip(news).zip(first_index as i32..) {
            let freshness = *tag as u8;
            *tag = (*tag & !TICKET) | ((index ^ scramble) & TICKET);
            *news = News::new(Tag(*tag), freshness).0;
        }
    }
}
