//! Reads of each ant what the grid keeps.

use fearless_simd::prelude::*;

use super::{BIAS, COLUMN_BITS, ROW_BITS, ROW_STRIDE, Tag, key};
use crate::sim::simd::{InLanes, Stances, Words, prefetch};
use crate::sim::{Constants, Kernels};
use crate::{Ant, Errand};

/// Set in the key of an ant whose last move took it to another row.
pub(super) const CHANGED_ROW: i32 = i32::MIN;
const READ_AHEAD: usize = 96;

/// Some ants, and a word for each in three columns.
pub(super) struct Description<'a> {
    pub ants: &'a [Ant],
    pub consts: &'a Constants,
    pub tick: u32,
    pub keys: &'a mut [i32],
    pub places: &'a mut [i32],
    /// With its freshness where the ticket will go.
    pub tags: &'a mut [i32],
}

impl Description<'_> {
    /// Returns a bit for each caste that is among them.
    pub fn fill(mut self, kernels: Kernels) -> i32 {
        let (done, mut castes) = kernels.run(&mut self).unwrap_or_default();
        for (index, ant) in self.ants.iter().enumerate().skip(done) {
            let at = ant.at.offset();
            let has_changed_row = at.y >> ROW_BITS != (at.y - ant.last_move().y) >> ROW_BITS;
            self.keys[index] = key(at.x, at.y) | if has_changed_row { CHANGED_ROW } else { 0 };
            self.places[index] = at.pack();
            let freshness = self.consts.swarm.alarm_ticks.saturating_sub(self.tick - ant.sighting.tick) as i32;
            self.tags[index] = Tag::of(ant, self.consts).0 | (freshness * i32::from(ant.sighting.enemies > 0));
            castes |= 1 << ant.caste.index();
        }
        castes
    }
}

impl InLanes for &mut Description<'_> {
    /// How many it has done: those that fill whole vectors. And their castes.
    type Output = (usize, i32);

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> (usize, i32) {
        let (consts, swarm) = (self.consts, self.consts.swarm);

        let (mut done, mut castes) = (0, V::splat(simd, 0));
        for ants in self.ants.chunks_exact(V::LEN) {
            prefetch(ants, READ_AHEAD, V::LEN);
            let stances @ Stances::<V> { x, y, .. } = Stances::of(
                simd,
                #[inline(always)]
                |lane| &ants[lane],
            );
            let moved = V::of_each(simd, ants, |ant| ant.walk_words()[0]);
            let seen_at = V::of_each(simd, ants, |ant| ant.sighting.tick as i32);
            let team_and_seen = V::of_each(simd, ants, |ant| {
                i32::from(consts.team(ant.colony).0) << 8 | i32::from(ant.sighting.enemies)
            });

            let row = (y + BIAS) >> ROW_BITS;
            let has_changed_row = !row.simd_eq((y + BIAS - (moved >> 16)) >> ROW_BITS);
            let keys = (row << ROW_STRIDE.ilog2()) + ((x + BIAS) >> COLUMN_BITS);
            (keys | has_changed_row.to_vector() & CHANGED_ROW).store(self.keys, done);
            (x & 0xffff | y << 16).store(self.places, done);

            let freshness = (seen_at + (swarm.alarm_ticks as i32 - self.tick as i32)).max(0);
            let tags = stances.castes() << Tag::CASTE_SHIFT
                | stances.still_ticks().simd_lt(i32::from(swarm.feel_wait_ticks)).to_vector() & Tag::WALKING
                | stances.are_settled().to_vector() & Tag::SETTLED
                | stances.are_on(Errand::is_peaceful).to_vector() & Tag::PEACEFUL
                | stances.are_on(Errand::is_homeward).to_vector() & Tag::HOMEWARD
                | (team_and_seen >> 8) << Tag::TEAM_SHIFT
                | freshness.only((team_and_seen & 0xff).simd_gt(0));
            tags.store(self.tags, done);
            castes |= V::splat(simd, 1) << stances.castes();
            done += V::LEN;
        }
        (done, castes.as_slice().iter().fold(0, |all, lane| all | lane))
    }
}
