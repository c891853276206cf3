//! The kernels of `plain.rs`, eight candidates at a time.
//!
//! A place is two 16-bit halves of one word, so one instruction subtracts eight pairs and one more gives their dot
//! products. Every function is inlined into the one that enables the CPU's features.

use fearless_simd::prelude::*;
use fearless_simd::{Simd, i16x16, i32x8, mask32x8};

use super::kernel::{DEPTH_SHIFT, DISTANCE_SHIFT, PUSH_SHIFT, Run, TICKET_MASK, Touched};
use super::{Cursors, Grid, Job, Kernel, Look, MAX_RUN, Seen, Tag, Touch};
use crate::math::Offset;

const LANES: usize = 8;

#[derive(Clone, Copy)]
struct Vector<S>(S);

pub(super) fn run<S: Simd>(simd: S, job: impl Job) {
    simd.vectorize(
        #[inline(always)]
        || job.run(Vector(simd)),
    );
}

/// Eight ants of a run.
struct Candidates<S: Simd> {
    /// False for the lanes past the run's end.
    are_real: mask32x8<S>,
    offsets: i16x16<S>,
    tags: i32x8<S>,
    tickets: i32x8<S>,
}

impl<S: Simd> Vector<S> {
    #[inline(always)]
    fn splat(self, value: i32) -> i32x8<S> {
        i32x8::splat(self.0, value)
    }

    #[inline(always)]
    fn pairs(self, offset: Offset) -> i16x16<S> {
        self.splat(offset.pack()).bitcast()
    }

    #[inline(always)]
    fn load(self, column: &[i32], index: usize) -> i32x8<S> {
        i32x8::from_slice(self.0, &column[index..index + LANES])
    }

    /// Moves a cursor to the first key that is at least `first_key`.
    #[inline(always)]
    fn seek(self, keys: &[i32], cursor: &mut usize, first_key: i32) {
        let mut index = *cursor;
        while keys[index - 1] >= first_key {
            index -= LANES;
        }
        while keys[index + LANES - 1] < first_key {
            index += LANES;
        }
        *cursor = index + self.load(keys, index).simd_lt(first_key).to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    fn visit(
        self,
        grid: &Grid,
        cursor: &mut usize,
        run: Run,
        (from, luck): (i16x16<S>, i32x8<S>),
        mut visit: impl FnMut(Candidates<S>),
    ) {
        // Slices of one length need one bounds check between them.
        let keys = &grid.keys[..];
        let (places, tags) = (&grid.places[..keys.len()], &grid.tags[..keys.len()]);
        self.seek(keys, cursor, run.first_key);
        let mut tickets = i32x8::from_slice(self.0, &[0, 1, 2, 3, 4, 5, 6, 7]) + run.first_ticket();
        let mut index = *cursor;
        loop {
            visit(Candidates {
                are_real: self.load(keys, index).simd_lt(run.last_key + 1),
                offsets: self.load(places, index).bitcast::<i16x16<S>>() - from,
                tags: self.load(tags, index),
                tickets: tickets ^ luck,
            });
            index += LANES;
            if keys[index] > run.last_key || index == *cursor + MAX_RUN {
                break;
            }
            tickets += LANES as i32;
        }
    }
}

#[inline(always)]
fn only<S: Simd>(mask: mask32x8<S>, values: i32x8<S>) -> i32x8<S> {
    mask.to_vector() & values
}

impl<S: Simd> Kernel for Vector<S> {
    #[inline(always)]
    fn look(self, grid: &Grid, cursors: &mut Cursors, look: &Look) -> Seen {
        let asker = (self.pairs(look.at.offset()), self.splat(look.luck as i32 & TICKET_MASK));
        let left = self.pairs(Offset { x: -look.heading.y, y: look.heading.x });
        let (friend_sq, enemy_sq) = (self.splat(look.friend_radius.pow(2)), self.splat(look.enemy_radius.pow(2)));
        let zero = self.splat(0);
        let (mut enemies, mut nearest, mut freshest, mut push) = (zero, self.splat(i32::MAX), zero, zero);
        for run in Run::around(look.at, look.enemy_radius) {
            self.visit(
                grid,
                cursors.of(run),
                run,
                asker,
                #[inline(always)]
                |others| {
                    let distance_sq = others.offsets.pairwise_dot_product(others.offsets);
                    let are_hostile = (others.tags ^ look.tag.0).simd_gt(Tag::FRIENDLY);
                    let are_enemies = others.are_real & are_hostile & distance_sq.simd_lt(enemy_sq);
                    enemies -= are_enemies.to_vector();
                    let scores = (distance_sq << DISTANCE_SHIFT) & !TICKET_MASK | others.tickets;
                    nearest = nearest.min(are_enemies.select(scores, nearest));

                    let are_friends = others.are_real & !are_hostile & distance_sq.simd_lt(friend_sq);
                    freshest = freshest.max(only(are_friends, others.tags & Tag::FRESHNESS | others.tickets));
                    let weights = only(are_friends, (friend_sq - distance_sq) >> PUSH_SHIFT);
                    let sides = others.offsets.pairwise_dot_product(left);
                    push += only(sides.simd_lt(zero), weights) - only(sides.simd_gt(zero), weights);
                },
            );
        }
        Seen::new(cursors, look, enemies.reduce_sum(), nearest.reduce_min(), freshest.reduce_max(), push.reduce_sum())
    }

    #[inline(always)]
    fn touch(self, grid: &Grid, cursors: &mut Cursors, touch: &Touch) -> Touched {
        let asker = (self.pairs(touch.at.offset()), self.splat(touch.luck as i32 & TICKET_MASK));
        let step = self.pairs(touch.step);
        let (mut in_reach, mut deepest) = (mask32x8::splat(self.0, false), self.splat(-1));
        // The high half of each of these lengths is 0.
        let squares =
            |lengths: i32x8<S>| lengths.bitcast::<i16x16<S>>().pairwise_dot_product(lengths.bitcast::<i16x16<S>>());
        for run in touch.runs(grid) {
            self.visit(
                grid,
                cursors.of(run),
                run,
                asker,
                #[inline(always)]
                |others| {
                    let contact = (others.tags & Tag::RADIUS) + touch.tag.radius();
                    let are_hostile = (others.tags ^ touch.tag.0).simd_gt(Tag::FRIENDLY);
                    let distance_sq = others.offsets.pairwise_dot_product(others.offsets);
                    in_reach |= others.are_real & are_hostile & distance_sq.simd_lt(squares(contact + touch.reach));

                    let after = others.offsets - step;
                    let depth = squares(contact) - after.pairwise_dot_product(after);
                    let block = others.are_real & depth.min(others.offsets.pairwise_dot_product(step)).simd_gt(0);
                    let scores = (depth << DEPTH_SHIFT) & !TICKET_MASK | others.tickets;
                    deepest = deepest.max(scores | !block.to_vector());
                },
            );
        }
        let deepest = deepest.reduce_max();
        Touched {
            has_enemy_in_reach: in_reach.any_true(),
            blocker: (deepest >= 0).then(|| cursors.holder(deepest, touch.luck)),
        }
    }
}
