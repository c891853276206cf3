//! Where some ants stand and what they are about, with an ant in each lane.

use fearless_simd::prelude::*;

use super::Words;
use crate::{Ant, AntState, Errand};

#[derive(Clone, Copy)]
pub(in crate::sim) struct Stances<V> {
    pub x: V,
    pub y: V,
    body: V,
    mind: V,
}

impl<S: Simd, V: Words<S> + ExtractToken<S = S>> Stances<V> {
    #[inline(always)]
    pub fn of<'a>(simd: S, ant: impl Fn(usize) -> &'a Ant) -> Self {
        let [body, x, y, mind] = V::transposed(
            simd,
            #[inline(always)]
            |lane| ant(lane).stance_words(),
        );
        Self { x, y, body, mind }
    }

    #[inline(always)]
    pub fn are_leaping(&self) -> V::Mask {
        (self.body & 0xff).simd_gt(0)
    }

    #[inline(always)]
    pub fn still_ticks(&self) -> V {
        (self.body >> 8) & 0xff
    }

    #[inline(always)]
    pub fn castes(&self) -> V {
        self.body >> 24
    }

    #[inline(always)]
    pub fn have_trait(&self) -> V::Mask {
        (self.mind & 0xff).simd_gt(0)
    }

    #[inline(always)]
    pub fn are_settled(&self) -> V::Mask {
        (self.mind & 0xff00).simd_gt(0)
    }

    #[inline(always)]
    pub fn are_in(&self, state: AntState) -> V::Mask {
        (self.mind & 0xff_0000).simd_eq((state as i32) << 16)
    }

    #[inline(always)]
    pub fn are_on(&self, errands: fn(Errand) -> bool) -> V::Mask {
        ((V::splat(self.mind.token(), Errand::numbers(errands)) >> (self.mind >> 24)) & 1).simd_gt(0)
    }
}
