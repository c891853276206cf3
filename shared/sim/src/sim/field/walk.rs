//! Taking a step that nothing blocks.

use std::hint::select_unpredictable;

use fearless_simd::prelude::*;

use super::{Pass, feel, steer};
use crate::math::Offset;
use crate::sim::constants::Swarm;
use crate::sim::simd::{InLanes, Words, select};
use crate::sim::subset::{PerAnt, SQUAD, Subset};
use crate::{Angle, Ant, AntState};

impl Pass<'_> {
    /// The steps are packed.
    pub(super) fn walk(&mut self, free: Subset, steps: &PerAnt) {
        let swarm = &self.view.consts.swarm;
        let left = self.view.kernels.run(Walk { ants: self.ants, swarm, free, steps }).unwrap_or(free);
        for index in left.iter() {
            let ant = &mut self.ants[index];
            if steps[index] == 0 {
                stand(ant);
            } else {
                take_step(ant, Offset::unpack(steps[index]));
                feel::ease_back(ant, swarm);
            }
        }
    }
}

#[inline(always)]
pub(super) fn take_step(ant: &mut Ant, step: Offset) {
    // Its body follows its heading with a lag, which smooths the turns.
    ant.facing = ant.facing + Angle::from_signed((steer::heading(ant) - ant.facing).signed() / 4);
    shift(ant, step);
}

#[inline(always)]
fn shift(ant: &mut Ant, step: Offset) {
    ant.at = ant.at + step;
    ant.moved = [step.x as i16, step.y as i16];
    ant.still_ticks = 0;
    ant.state = ant.state.min(AntState::Chase);
}

#[inline(always)]
pub(super) fn stand(ant: &mut Ant) {
    // In the air, this still holds the leap.
    ant.moved = select_unpredictable(ant.leap_ticks > 0, ant.moved, [0; 2]);
    ant.state = ant.state.min(AntState::Chase);
}

struct Walk<'a> {
    ants: &'a mut [Ant],
    swarm: &'a Swarm,
    free: Subset,
    steps: &'a PerAnt,
}

impl InLanes for Walk<'_> {
    /// Those left to the plain code: who stand, or do not fill a vector.
    type Output = Subset;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Subset {
        let Self { ants, swarm, free, steps } = self;
        let (mut turnings, mut paces, mut stepping) = (PerAnt::default(), PerAnt::default(), Subset::default());
        for (ants, first) in ants.chunks_exact(V::LEN).zip((0..SQUAD).step_by(V::LEN)) {
            let [_, course, turning, pace] = V::transposed(
                simd,
                #[inline(always)]
                |lane| ants[lane].walk_words(),
            );
            let (turn, facing) = (turning & 0xffff, turning >> 16);
            let lag = (steer::headings(course, turning, pace) - facing) << 16 >> 16;
            let facing = facing + ((lag + ((lag >> 31) & 3)) >> 2);

            let ease = i32::from(swarm.feel_ease.0);
            let goes_on = turn.simd_gt(i32::from(feel::UNWIND_LIMIT.0));
            let eased = select(goes_on, (turn + ease).min(0x1_0000) & 0xffff, (turn - ease).max(0));
            let straight_ticks = (((pace >> 24) & 0xff) + 1).min(0xff).only(turn.simd_eq(0));
            let side = (pace & 0xff_0000).only(straight_ticks.simd_lt(i32::from(swarm.feel_side_ticks)));
            (eased | facing << 16).store(&mut *turnings, first);
            (pace & 0xffff | side | straight_ticks << 24).store(&mut *paces, first);
            stepping.insert_from((!V::load(simd, &**steps, first).simd_eq(0)).to_bitmask(), first);
        }
        for index in (free & stepping).iter() {
            shift(&mut ants[index], Offset::unpack(steps[index]));
            ants[index].set_turning_and_pace(turnings[index], paces[index]);
        }
        free.without(stepping)
    }
}
