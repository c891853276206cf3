//! Bodies. An ant never steps deeper into another, a stone or the wall; it slides along it if it can.

use super::{List, Pass, View, feel, settle, steer};
use crate::math::{Offset, squared};
use crate::sim::grid::{Cursors, Kernel, Touch};
use crate::{Angle, Ant, AntState};

/// An ant's wish for this tick.
#[derive(Clone, Copy, Default)]
pub(super) struct Step {
    index: u16,
    step: [i16; 2],
    /// The slot of the body in the way, or `TERRAIN`.
    blocker: u32,
}

const TERRAIN: u32 = u32::MAX;

/// A batch's ants, by what they met.
#[derive(Default)]
pub(super) struct Sorted {
    pub free: List<Step>,
    pub blocked: List<Step>,
    pub biting: List<u16>,
}

impl Pass<'_> {
    #[inline(always)]
    pub(super) fn try_steps(&mut self, kernel: impl Kernel, sorted: &mut Sorted) {
        let view = self.view;
        let mut cursors = Cursors::at(self.first_slot);
        for (ant, index) in self.ants.iter().zip(0..) {
            let step = steer::step(ant);
            let touch = touch(&view, ant, self.first_slot + usize::from(index), step);
            let touched = kernel.touch(view.grid, &mut cursors, &touch);
            let meets_terrain = meets_terrain(&view, ant, step);
            let is_spraying = view.fixed.bodies[ant.caste].sprays & (ant.state == AntState::Bite);
            let can_bite = !ant.errand.is_peaceful() & (ant.leap_ticks == 0);
            let bites = (touched.has_enemy_in_reach | is_spraying) & can_bite;
            let is_blocked = meets_terrain | touched.blocker.is_some();
            let blocker = touched.blocker.map_or(TERRAIN, |slot| slot as u32);
            let wish = Step { index, step: [step.x as i16, step.y as i16], blocker };
            sorted.biting.push_if(bites, index);
            sorted.blocked.push_if(!bites & is_blocked, wish);
            sorted.free.push_if(!bites & !is_blocked, wish);
        }
    }

    #[inline(always)]
    pub(super) fn walk(&mut self, free: &List<Step>) {
        for wish in free.iter() {
            let ant = &mut self.ants[usize::from(wish.index)];
            if wish.step == [0; 2] {
                stand(ant);
            } else {
                take_step(ant, wish.offset(), steer::heading(ant));
                feel::ease_back(ant, &self.view.fixed.swarm);
            }
        }
    }

    #[inline(always)]
    pub(super) fn slide_or_feel(&mut self, kernel: impl Kernel, blocked: &List<Step>) {
        let view = self.view;
        let (mut sliding, mut stuck) = (List::default(), List::default());
        for wish in blocked.iter() {
            let ant = &self.ants[usize::from(wish.index)];
            let slide = along(wish.offset(), wish.toward_blocker(&view, ant));
            // A glancing blow keeps half its speed or more.
            let glances = 4 * slide.length_sq() >= squared(ant.speed.into());
            sliding.push_if(glances, (wish, [slide.x as i16, slide.y as i16]));
            stuck.push_if(!glances, wish);
        }
        let (mut cursors, mut slid) = (Cursors::at(self.first_slot), List::default());
        for (wish, step) in sliding.iter() {
            let (index, slide) = (usize::from(wish.index), Step { step, ..wish });
            let ant = &self.ants[index];
            let touch = touch(&view, ant, self.first_slot + index, slide.offset());
            let is_free = kernel.touch(view.grid, &mut cursors, &touch).blocker.is_none()
                & !meets_terrain(&view, ant, slide.offset());
            slid.push_if(is_free, slide);
            stuck.push_if(!is_free, wish);
        }
        for slide in slid.iter() {
            let ant = &mut self.ants[usize::from(slide.index)];
            take_step(ant, slide.offset(), steer::heading(ant));
        }
        for wish in stuck.iter() {
            let ant = &mut self.ants[usize::from(wish.index)];
            let body = (wish.blocker != TERRAIN).then(|| view.grid.tag(wish.blocker as usize));
            let side = wish.offset().cross(wish.toward_blocker(&view, ant));
            stand(ant);
            feel::turn_away(ant, &view, side, body.is_some_and(|body| body.is_walking()));
            if body.is_some_and(|body| body.is_settled()) {
                settle::meet_settled(ant, view.ant(wish.blocker as usize));
            }
        }
    }
}

impl Step {
    #[inline(always)]
    fn offset(self) -> Offset {
        Offset { x: self.step[0].into(), y: self.step[1].into() }
    }

    #[inline(always)]
    fn toward_blocker(self, view: &View, ant: &Ant) -> Offset {
        match self.blocker {
            TERRAIN => {
                let radius = view.fixed.bodies[ant.caste].radius;
                view.fixed.terrain.blocker(ant.at, self.offset(), radius).unwrap_or(self.offset())
            }
            slot => view.grid.neighbour(ant.at, slot as usize).offset,
        }
    }
}

#[inline(always)]
fn touch(view: &View, ant: &Ant, slot: usize, step: Offset) -> Touch {
    let reach = view.fixed.bodies[ant.caste].touch_reach;
    // Rounding may lengthen a step by a bit or two.
    let range = reach.max(i32::from(ant.speed) + 4);
    Touch { at: ant.at, tag: view.grid.tag(slot), step, reach, range, luck: view.luck_of(ant).bits() }
}

#[inline(always)]
fn meets_terrain(view: &View, ant: &Ant, step: Offset) -> bool {
    let terrain = &view.fixed.terrain;
    !terrain.is_open(ant.at) && terrain.blocker(ant.at, step, view.fixed.bodies[ant.caste].radius).is_some()
}

/// The step, less its part toward a body. A little more is taken off, so that rounding leaves none of it.
#[inline(always)]
fn along(step: Offset, toward: Offset) -> Offset {
    const BITS: u32 = 24;
    let inward = step.dot(toward) + 2 * i64::from(toward.x.abs() + toward.y.abs());
    step - toward.scaled((inward << BITS) / toward.length_sq().max(1), 1 << BITS)
}

#[inline(always)]
fn take_step(ant: &mut Ant, step: Offset, heading: Angle) {
    ant.at = ant.at + step;
    ant.moved = [step.x as i16, step.y as i16];
    ant.still_ticks = 0;
    // Its body follows its heading with a lag, which smooths the turns.
    ant.facing = ant.facing + Angle::from_signed((heading - ant.facing).signed() / 4);
    ant.state = ant.state.min(AntState::Chase);
}

#[inline(always)]
fn stand(ant: &mut Ant) {
    // In the air, this still holds the leap.
    ant.moved = if ant.leap_ticks > 0 { ant.moved } else { [0; 2] };
    ant.state = ant.state.min(AntState::Chase);
}
