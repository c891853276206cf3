//! The step that each ant of a squad would like to take: [`steer::step`], and the same with an ant in each lane.

use fearless_simd::prelude::*;

use super::{Pass, steer};
use crate::sim::Constants;
use crate::sim::grid::Touches;
use crate::sim::simd::{InLanes, Stances, Words, select};
use crate::sim::subset::{SQUAD, Subset};
use crate::{Angle, Ant, AntState, Errand};

/// What is learnt of the ants on the way.
#[derive(Default)]
pub(super) struct Wishes {
    /// Those who may be near terrain.
    pub cramped: Subset,
    pub were_biting: Subset,
}

impl Pass<'_> {
    pub(super) fn wish(&self, touches: &mut Touches) -> Wishes {
        (touches.first_slot, touches.len) = (self.first_slot, self.ants.len());
        let (consts, ants) = (self.view.consts, &*self.ants);
        self.view.kernels.run(Wish { consts, ants, touches }).unwrap_or_else(|| {
            let mut wishes = Wishes::default();
            for (index, ant) in ants.iter().enumerate() {
                let body = consts.body(ant.breed());
                touches.steps[index] = steer::step(ant, body).pack();
                (touches.reaches[index], touches.extents[index]) = (body.touch_reach, body.extent);
                wishes.cramped.insert_if(!consts.terrain.clearing.contains(ant.at), index);
                wishes.were_biting.insert_if(ant.state == AntState::Bite, index);
            }
            wishes
        })
    }
}

struct Wish<'a> {
    consts: &'a Constants,
    ants: &'a [Ant],
    touches: &'a mut Touches,
}

impl InLanes for Wish<'_> {
    type Output = Wishes;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(mut self, simd: S) -> Wishes {
        let mut wishes = Wishes::default();
        for (ants, first) in self.ants.chunks(V::LEN).zip((0..SQUAD).step_by(V::LEN)) {
            let (walk, stances) = match ants.len() == V::LEN {
                true => read::<S, V>(
                    simd,
                    #[inline(always)]
                    |lane| &ants[lane],
                ),
                // The spare lanes repeat the last ant.
                false => read::<S, V>(
                    simd,
                    #[inline(always)]
                    |lane| &ants[lane.min(ants.len() - 1)],
                ),
            };
            self.fill(walk, stances, first, &mut wishes);
        }
        let all = Subset::first(self.ants.len());
        Wishes { cramped: wishes.cramped & all, were_biting: wishes.were_biting & all }
    }
}

#[inline(always)]
fn read<'a, S: Simd, V: Words<S>>(simd: S, ant: impl Fn(usize) -> &'a Ant + Copy) -> ([V; 4], Stances<V>) {
    (
        V::transposed(
            simd,
            #[inline(always)]
            |lane| ant(lane).walk_words(),
        ),
        Stances::of(simd, ant),
    )
}

impl Wish<'_> {
    #[inline(always)]
    fn fill<S: Simd, V: Words<S>>(&mut self, walk: [V; 4], stances: Stances<V>, first: usize, wishes: &mut Wishes) {
        let ([_, course, turning, pace], figures) = (walk, &self.consts.in_lanes);
        let (caste, has_trait) = (stances.castes() << 16, stances.have_trait());

        let heading = steer::headings(course, turning, pace);
        let stays = stances.are_settled() | stances.are_leaping() | stances.are_on(|errand| errand == Errand::Stand);
        let length = (pace & 0xffff).min(of_breed(figures.top_speeds, caste, has_trait)).only(!stays);
        reach(heading, length).store(&mut *self.touches.steps, first);
        of_breed(figures.touch_reaches, caste, has_trait).store(&mut *self.touches.reaches, first);
        of_breed(figures.extents, caste, has_trait).store(&mut *self.touches.extents, first);

        wishes.cramped.insert_from(self.consts.terrain.clearing.lanes_outside(stances.x, stances.y), first);
        wishes.were_biting.insert_from(stances.are_in(AntState::Bite).to_bitmask(), first);
    }
}

#[inline(always)]
fn of_breed<S: Simd, V: Words<S>>([without, with]: [[i16; 8]; 2], caste: V, has_trait: V::Mask) -> V {
    select(has_trait, caste.look_up(with), caste.look_up(without))
}

/// [`Angle::reach`], packed. The headings are in the low halves.
#[inline(always)]
fn reach<S: Simd, V: Words<S>>(headings: V, lengths: V) -> V {
    let mut units = headings;
    for (unit, &heading) in units.as_mut_slice().iter_mut().zip(headings.as_slice()) {
        *unit = Angle(heading as u16).packed_unit();
    }
    let (x, y) = (units.dot(lengths), units.dot(lengths << 16));
    let half = 1 << (Angle::UNIT_BITS - 1);
    ((x + half + (x >> 31)) >> Angle::UNIT_BITS) & 0xffff | ((y + half + (y >> 31)) >> Angle::UNIT_BITS) << 16
}
