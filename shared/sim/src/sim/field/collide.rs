//! Bodies. An ant never steps deeper into another, a creature, a stone or the wall; it slides along it if it can.

use std::hint::select_unpredictable as select;

use super::{BATCH_ANTS, FieldView, Pass, Subset, bite, feel, hunt, settle, steer};
use crate::math::Offset;
use crate::sim::grid::{Tag, Touch, Touched};
use crate::{Angle, Ant, AntState};

/// Each ant's wish for this tick, and what it met.
pub(super) struct Steps {
    touches: [Touch; BATCH_ANTS],
    touched: [Touched; BATCH_ANTS],
    free: Subset,
    blocked: Subset,
    pub biting: Subset,
    pub hunting: Subset,
}

impl Pass<'_> {
    #[inline(never)]
    pub(super) fn try_steps(&self) -> Steps {
        let (view, count) = (&self.view, self.ants.len());
        let (mut touches, mut touched) = ([Touch::default(); BATCH_ANTS], [Touched::default(); BATCH_ANTS]);
        for ((ant, touch), slot) in self.ants.iter().zip(&mut touches).zip(self.first_slot as u32..) {
            let body = view.consts.body(ant.breed());
            *touch = Touch { slot, step: steer::step(ant, body).pack(), reach: body.touch_reach, extent: body.extent };
        }
        view.kernels.touch(view.grid, &touches[..count], &mut touched);
        let (mut in_reach, mut blocked) = (Subset::default(), Subset::default());
        for (index, ((ant, touch), touched)) in self.ants.iter().zip(&touches).zip(&touched).enumerate() {
            // A spray's target stays in range until its next scan.
            in_reach.insert_if(touched.has_enemy_in_reach | (ant.state == AntState::Bite), index);
            blocked.insert_if(touched.is_blocked() | meets_terrain(view, ant, touch.step), index);
        }
        let mut biting = Subset::default();
        for index in in_reach.iter() {
            let ant = &self.ants[index];
            let has_victim = touched[index].has_enemy_in_reach | view.consts.body(ant.breed()).sprays;
            let is_able = has_victim & !ant.errand.is_peaceful() & (ant.leap_ticks == 0);
            biting.insert_if(is_able && !bite::finds_only_the_spared(view, ant), index);
        }
        let hunting = self.hunters().without(biting);
        let free = Subset::first(count).without(blocked).without(biting).without(hunting);
        Steps { touches, touched, free, blocked: blocked.without(biting).without(hunting), biting, hunting }
    }

    #[inline(never)]
    pub(super) fn walk(&mut self, steps: &Steps) {
        let swarm = self.view.consts.swarm;
        for index in steps.free.iter() {
            let (ant, step) = (&mut self.ants[index], steps.touches[index].step);
            if step == 0 {
                stand(ant);
            } else {
                take_step(ant, Offset::unpack(step));
                feel::ease_back(ant, &swarm);
            }
        }
    }

    #[inline(never)]
    pub(super) fn slide_or_feel(&mut self, steps: &Steps) {
        let view = &self.view;
        let (mut bumps, mut glancing) = ([Bump::default(); BATCH_ANTS], Subset::default());
        for index in steps.blocked.iter() {
            bumps[index] = Bump::new(view, &self.ants[index], &steps.touches[index], steps.touched[index]);
            glancing.insert_if(bumps[index].glances, index);
        }
        let (mut slides, mut touched) = ([Touch::default(); BATCH_ANTS], [Touched::default(); BATCH_ANTS]);
        for (index, slide) in glancing.iter().zip(&mut slides) {
            let step = along(Offset::unpack(steps.touches[index].step), bumps[index].toward);
            *slide = Touch { step: step.pack(), ..steps.touches[index] };
        }
        view.kernels.touch(view.grid, &slides[..glancing.len()], &mut touched);
        let mut sliding = Subset::default();
        for ((index, slide), touched) in glancing.iter().zip(&slides).zip(&touched) {
            let ant = &self.ants[index];
            // Between two bodies, slides to and fro would rattle it.
            let is_onward = Offset::unpack(slide.step).dot(ant.last_move()) >= 0;
            sliding.insert_if(!touched.is_blocked() & is_onward & !meets_terrain(view, ant, slide.step), index);
            bumps[index].slide = slide.step;
        }
        for index in sliding.iter() {
            take_step(&mut self.ants[index], Offset::unpack(bumps[index].slide));
        }
        for index in steps.blocked.without(sliding).iter() {
            let (ant, bump) = (&mut self.ants[index], &bumps[index]);
            stand(ant);
            if bump.is_wall {
                feel::try_other_side(ant);
            } else {
                feel::turn_away(ant, view, bump.side, bump.body.is_walking());
            }
            if bump.body.is_settled()
                && let Some(slot) = steps.touched[index].blocker(view.grid, self.first_slot + index)
            {
                settle::meet_settled(ant, view.ant(slot), &view.consts.swarm);
            }
        }
    }
}

/// What a blocked ant has met.
#[derive(Clone, Copy, Default)]
struct Bump {
    toward: Offset,
    /// Blank for terrain.
    body: Tag,
    is_wall: bool,
    /// 1 if it is on the left, -1 on the right, 0 dead ahead.
    side: i8,
    /// Whether sliding would keep half the ant's speed.
    glances: bool,
    /// Packed.
    slide: i32,
}

impl Bump {
    #[inline(always)]
    fn new(view: &FieldView, ant: &Ant, touch: &Touch, touched: Touched) -> Self {
        let step = Offset::unpack(touch.step);
        let (terrain, radius) = (&view.consts.terrain, view.consts.radius(ant.caste));
        let (toward, body, is_wall) = match touched.blocker(view.grid, touch.slot as usize) {
            Some(slot) => (view.grid.neighbour(ant.at, slot).offset, view.grid.tag(slot), false),
            None => {
                let toward = terrain.blocker(ant.at, step, radius).or(hunt::blocker(view, ant.at, step, radius));
                let toward = toward.unwrap_or(step);
                (toward, Tag::default(), !terrain.is_inside(ant.at + step, radius))
            }
        };
        let (aside, ahead) = (step.cross(toward), step.dot(toward));
        // 4/7 is the tangent of 30°.
        let glances = (7 * aside.abs() > 4 * ahead) & !(is_wall & (ant.turn.0 > 0));
        Self { toward, body, is_wall, side: aside.signum() as i8, glances, slide: 0 }
    }
}

#[inline(always)]
fn meets_terrain(view: &FieldView, ant: &Ant, step: i32) -> bool {
    let (terrain, radius) = (&view.consts.terrain, view.consts.radius(ant.caste));
    (!terrain.is_open(ant.at) && terrain.blocker(ant.at, Offset::unpack(step), radius).is_some())
        || hunt::blocker(view, ant.at, Offset::unpack(step), radius).is_some()
}

/// The step, less its part toward a body. A little more is taken off, so that rounding leaves none of it.
#[inline(always)]
fn along(step: Offset, toward: Offset) -> Offset {
    const BITS: u32 = 24;
    let inward = step.dot(toward) + 2 * i64::from(toward.x.abs() + toward.y.abs());
    let share = (inward.unsigned_abs() << BITS) / toward.length_sq().max(1).unsigned_abs();
    step - toward.scaled(share as i64, 1 << BITS)
}

#[inline(always)]
fn take_step(ant: &mut Ant, step: Offset) {
    ant.at = ant.at + step;
    ant.moved = [step.x as i16, step.y as i16];
    ant.still_ticks = 0;
    // Its body follows its heading with a lag, which smooths the turns.
    ant.facing = ant.facing + Angle::from_signed((steer::heading(ant) - ant.facing).signed() / 4);
    ant.state = ant.state.min(AntState::Chase);
}

#[inline(always)]
fn stand(ant: &mut Ant) {
    // In the air, this still holds the leap.
    ant.moved = select(ant.leap_ticks > 0, ant.moved, [0; 2]);
    ant.state = ant.state.min(AntState::Chase);
}
