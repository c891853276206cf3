//! The step of an ant in a heap, with a neighbour in each lane. A vast colony's gatherers heap up on every trail.

use fearless_simd::prelude::*;

use super::touch::push;
use crate::math::Offset;
use crate::sim::grid::kernel::{Cursors, DEPTH_SHIFT, Met, Run};
use crate::sim::grid::tag::TICKET;
use crate::sim::grid::{Grid, PAD, Tag, Touches};
use crate::sim::simd::{InLanes, Words, select};

pub(in crate::sim::grid) struct StepInHeap<'a> {
    pub grid: &'a Grid,
    pub cursors: &'a mut Cursors,
    pub touches: &'a Touches,
    /// The ant's place in its squad.
    pub index: usize,
    pub step: Offset,
}

impl InLanes for StepInHeap<'_> {
    type Output = Met;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Met {
        let Self { grid, cursors, touches, index, step } = self;
        let own = touches.first_slot + index + PAD;
        let (place, step) = (V::splat(simd, grid.places[own]), V::splat(simd, step.pack()));
        let (own_tag, radius) = (grid.tags[own], grid.radius(Tag(grid.tags[own])));
        let (mut in_reach, mut deepest) = (V::Mask::splat(simd, false), V::splat(simd, -1));
        for run in Run::around(grid.keys[own], touches.extents[index] + grid.widest) {
            let mut first = cursors.start_of(grid, run);
            while grid.keys[first] <= run.last_key {
                let are_in_run = !V::load(simd, &grid.keys, first).simd_gt(run.last_key);
                let (offset, tag) = (V::load(simd, &grid.places, first).minus(place), V::load(simd, &grid.tags, first));
                let (contact, difference) = ((tag & Tag::CASTE).look_up(grid.radii) + radius, tag ^ own_tag);
                let is_hostile = difference.simd_gt(Tag::FRIENDLY);
                let reach_sq = (contact + touches.reaches[index]).squared();
                in_reach |= are_in_run & is_hostile & offset.squared().simd_lt(reach_sq);
                let solid_sq = contact.squared().only(is_hostile | difference.simd_lt(grid.lane));
                let (depth, goes_deeper) = push(offset, solid_sq, step);
                let score = (depth << DEPTH_SHIFT) & !TICKET | tag & TICKET;
                deepest = select(are_in_run & goes_deeper, deepest.max(score), deepest);
                first += V::LEN;
            }
        }
        Met { has_enemy_in_reach: in_reach.any_true(), deepest: deepest.reduce_max() }
    }
}
