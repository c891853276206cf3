//! Bodies. An ant never steps deeper into another, a creature, a stone or the wall; it slides along it if it can.

use super::walk::{stand, take_step};
use super::wish::Wishes;
use super::{FieldView, Pass, feel, hunt, settle};
use crate::math::Offset;
use crate::sim::grid::{Tag, Touched, Touches, glances};

use crate::Ant;
use crate::sim::subset::{PerAnt, Subset};

/// Each ant's wish for this tick, and what it met.
#[derive(Default)]
pub(super) struct Steps {
    touches: Touches,
    touched: Touched,
    /// Packed.
    slides: PerAnt,
}

impl Steps {
    pub fn wished(&self) -> &PerAnt {
        &self.touches.steps
    }
}

/// What becomes of a squad's ants. Each is in one of the first four.
pub(super) struct Fates {
    pub free: Subset,
    blocked: Subset,
    pub biting: Subset,
    pub hunting: Subset,
    /// Those near terrain or a creature, whose every move must be tested against it.
    cramped: Subset,
}

impl Pass<'_> {
    #[inline(never)]
    pub(super) fn try_steps(&mut self, steps: &mut Steps) -> Fates {
        let (view, ants, Steps { touches, touched, .. }) = (&self.view, &*self.ants, steps);
        let Wishes { cramped, were_biting } = self.wish(touches);
        self.search.touch(view.kernels, view.grid, touches, touched);
        let biting = (touched.in_reach | were_biting).filter(|index| {
            let ant = &ants[index];
            // A spray's target stays in range until its next scan.
            let has_victim = touched.in_reach.contains(index) | view.consts.body(ant.breed()).sprays;
            let is_able = has_victim & !ant.errand.is_peaceful() & (ant.leap_ticks == 0);
            is_able && !self.finds_only_the_spared(index)
        });
        let by_creatures = self.near_creatures();
        let hunting = self.hunters(by_creatures.without(biting));
        let (walking, cramped) = (Subset::first(ants.len()).without(biting | hunting), cramped | by_creatures);
        let meets_terrain = |index: usize| terrain_in_way(view, &ants[index], touches.steps[index]).is_some();
        let blocked = walking & touched.blocked | (walking & cramped).without(touched.blocked).filter(meets_terrain);
        Fates { free: walking.without(blocked), blocked, biting, hunting, cramped }
    }

    #[inline(never)]
    pub(super) fn slide_or_feel(&mut self, steps: &mut Steps, fates: &Fates) {
        let (view, ants, Steps { touches, touched, slides }) = (&self.view, &mut *self.ants, steps);
        let step = |index: usize| Offset::unpack(touches.steps[index]);
        let (by_bodies, by_terrain) = (fates.blocked & touched.blocked, fates.blocked.without(touched.blocked));
        let mut would_slide = |ant: &Ant, index: usize, toward: Offset| {
            let slide = along(step(index), toward);
            slides[index] = slide.pack();
            // Between two bodies, slides to and fro would rattle it.
            slide.dot(ant.last_move()) >= 0
        };
        let glancing = by_bodies & touched.glancing;
        let trying = glancing.filter(|index| would_slide(&ants[index], index, Offset::unpack(touched.toward[index])))
            | by_terrain.filter(|index| {
                let (ant, bump) = (&ants[index], Bump::of_terrain(view, &ants[index], step(index)));
                let is_stuck_at_wall = bump.is_wall & (ant.turn.0 > 0);
                glances(step(index), bump.toward) && !is_stuck_at_wall && would_slide(ant, index, bump.toward)
            });
        let clear = self.search.slide(view.kernels, view.grid, touches, trying, slides);
        let meets_terrain = |index: usize| terrain_in_way(view, &ants[index], slides[index]).is_some();
        let sliding = clear.without((clear & fates.cramped).filter(meets_terrain));

        for index in sliding.iter() {
            take_step(&mut ants[index], Offset::unpack(slides[index]));
        }
        let (stuck, body) = (by_bodies.without(sliding), |index: usize| Tag(touched.bodies[index]));
        let (mut sideless, mut at_crowd) = (Subset::default(), Subset::default());
        for index in stuck.iter() {
            // A body that is on the move will soon be gone. Walking round each one would churn a column.
            let (ant, turns) = (&mut ants[index], !body(index).is_walking());
            stand(ant);
            feel::turn_away(ant, view, turns);
            sideless.insert_if(turns & (ant.side == 0), index);
            at_crowd.insert_if(body(index).is_settled(), index);
        }
        for index in sideless.iter() {
            feel::pick_side(&mut ants[index], view, step(index).cross(Offset::unpack(touched.toward[index])));
        }
        for index in at_crowd.iter() {
            let other = view.ant(view.grid.holder(body(index).0, self.first_slot + index));
            settle::meet_settled(&mut ants[index], other, &view.consts.swarm);
        }
        for index in by_terrain.without(sliding).iter() {
            let ant = &mut ants[index];
            stand(ant);
            let bump = Bump::of_terrain(view, ant, step(index));
            if bump.is_wall {
                feel::try_other_side(ant);
            } else {
                feel::turn_away(ant, view, true);
                feel::pick_side(ant, view, step(index).cross(bump.toward));
            }
        }
    }
}

/// What blocks an ant that no body does.
struct Bump {
    toward: Offset,
    is_wall: bool,
}

impl Bump {
    fn of_terrain(view: &FieldView, ant: &Ant, step: Offset) -> Self {
        Self {
            toward: terrain_in_way(view, ant, step.pack()).unwrap_or(step),
            is_wall: !view.consts.terrain.is_inside(ant.at + step, view.consts.radius(ant.caste)),
        }
    }
}

/// The direction of the wall, the stone or the creature that a packed step would go deeper into.
#[inline(never)]
fn terrain_in_way(view: &FieldView, ant: &Ant, step: i32) -> Option<Offset> {
    let (step, radius) = (Offset::unpack(step), view.consts.radius(ant.caste));
    view.consts.terrain.blocker(ant.at, step, radius).or_else(|| hunt::blocker(view, ant.at, step, radius))
}

/// The step, less its part toward a body. A little more is taken off, so that rounding leaves none of it.
#[inline(always)]
fn along(step: Offset, toward: Offset) -> Offset {
    const BITS: u32 = 24;
    let inward = step.dot(toward) + 2 * i64::from(toward.x.abs() + toward.y.abs());
    let share = (inward.unsigned_abs() << BITS) / toward.length_sq().max(1).unsigned_abs();
    step - toward.scaled(share as i64, 1 << BITS)
}
