//! The step and the slide, with an ant in each lane.

use fearless_simd::prelude::*;

use super::nearby::Nearby;
use crate::sim::grid::kernel::DEPTH_SHIFT;
use crate::sim::grid::tag::TICKET;
use crate::sim::grid::{Grid, PAD, Tag, Touched, Touches};
use crate::sim::simd::{InLanes, Words, select};
use crate::sim::subset::{PerAnt, SQUAD, Subset};

pub(in crate::sim::grid) struct Step<'a> {
    pub grid: &'a Grid,
    pub nearby: &'a mut Nearby,
    pub touches: &'a Touches,
    pub touched: &'a mut Touched,
}

impl InLanes for Step<'_> {
    type Output = ();

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) {
        let Self { grid, nearby, touches, touched } = self;
        (touched.in_reach, touched.blocked, touched.glancing) = Default::default();
        for first in (0..touches.len.min(SQUAD)).step_by(V::LEN) {
            meet::<S, V>(simd, grid, nearby, touches, first, touched);
        }
    }
}

#[inline(always)]
fn meet<S: Simd, V: Words<S>>(
    simd: S,
    grid: &Grid,
    nearby: &mut Nearby,
    touches: &Touches,
    first: usize,
    touched: &mut Touched,
) {
    let own = V::load(simd, &grid.tags, touches.first_slot + PAD + first);
    let (step, reach) = (V::load(simd, &*touches.steps, first), V::load(simd, &*touches.reaches, first));
    let (radii, lane) = (grid.radii, grid.lane);
    let radius = (own & Tag::CASTE).look_up(radii);
    let (mut in_reach, mut deepest) = (V::Mask::splat(simd, false), V::splat(simd, -1));
    let (mut toward, mut body) = (V::splat(simd, 0), V::splat(simd, 0));
    for neighbours in &mut nearby.neighbours[..nearby.depths[first].into()] {
        let (offset, tag) = (V::load(simd, &*neighbours.offsets, first), V::load(simd, &*neighbours.tags, first));
        let (contact, difference) = (radius + (tag & Tag::CASTE).look_up(radii), tag ^ own);
        let is_hostile = difference.simd_gt(Tag::FRIENDLY);
        in_reach |= is_hostile & offset.squared().simd_lt((contact + reach).squared());
        let solid_sq = contact.squared().only(is_hostile | difference.simd_lt(lane));
        solid_sq.store(&mut *neighbours.solid_sq, first);
        let (depth, goes_deeper) = push(offset, solid_sq, step);
        let score = (depth << DEPTH_SHIFT) & !TICKET | tag & TICKET;
        let wins = goes_deeper & score.simd_gt(deepest);
        (deepest, toward, body) = (select(wins, score, deepest), select(wins, offset, toward), select(wins, tag, body));
    }
    let is_blocked = deepest.simd_gt(-1);
    let to_the_left = (V::splat(simd, 0) - (step >> 16)) & 0xffff | step << 16;
    let glances = (to_the_left.dot(toward).abs() * 7).simd_gt(step.dot(toward) << 2);
    touched.in_reach.insert_from(in_reach.to_bitmask(), first);
    touched.blocked.insert_from(is_blocked.to_bitmask(), first);
    touched.glancing.insert_from((is_blocked & glances).to_bitmask(), first);
    toward.store(&mut *touched.toward, first);
    body.store(&mut *touched.bodies, first);
}

/// How deep in a body a step would end, and whether it would go deeper into it.
#[inline(always)]
pub(super) fn push<S: Simd, V: Words<S>>(offset: V, solid_sq: V, step: V) -> (V, V::Mask) {
    let depth = solid_sq - offset.minus(step).squared();
    (depth, depth.min(offset.dot(step)).simd_gt(0))
}

/// Gives those of the askers whom no body stops.
pub(in crate::sim::grid) struct Slide<'a> {
    pub nearby: &'a Nearby,
    pub askers: Subset,
    pub slides: &'a PerAnt,
}

impl InLanes for Slide<'_> {
    type Output = Subset;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Subset {
        let Self { nearby, askers, slides } = self;
        let mut stopped = Subset::default();
        for first in (0..SQUAD).step_by(V::LEN) {
            if askers.bits_from(first) % (1 << V::LEN) == 0 {
                continue;
            }
            let (slide, mut is_stopped) = (V::load(simd, &**slides, first), V::Mask::splat(simd, false));
            for neighbours in &nearby.neighbours[..nearby.depths[first].into()] {
                let offset = V::load(simd, &*neighbours.offsets, first);
                is_stopped |= push(offset, V::load(simd, &*neighbours.solid_sq, first), slide).1;
            }
            stopped.insert_from(is_stopped.to_bitmask(), first);
        }
        askers.without(stopped)
    }
}
