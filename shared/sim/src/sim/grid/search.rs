//! Puts a squad's questions to the vector kernels or to the plain ones. The answers are the same.

use super::kernel::{Cursors, Met};
use super::vector::{self, Nearby, Starts};
use super::{Grid, Look, Neighbour, PAD, Seen, Touched, Touches, glances, plain};
use crate::Point;
use crate::math::{Offset, squared};
use crate::sim::Kernels;
use crate::sim::subset::{PerAnt, SQUAD, Subset};

/// An ant that has not moved in this tick.
#[derive(Clone, Copy)]
pub(in crate::sim) struct Asker {
    pub slot: usize,
    pub at: Point,
    /// As it was in its squad's [`Touches`].
    pub extent: i32,
}

/// Answers the squads of one stretch of the grid, which ask in the order of their slots.
#[derive(Default)]
pub(in crate::sim) struct Search {
    /// Those who see farther begin their runs earlier, and would drag the others' cursors to and fro.
    looking: [Cursors; 2],
    starts: Box<Starts>,
    touching: Cursors,
    nearby: Box<Nearby>,
    /// Those of the last squad that were answered one at a time: all with the plain code, and otherwise those in a heap.
    singly: Subset,
}

impl Search {
    /// Forgets the last tick's grid.
    pub fn begin(&mut self) {
        (self.looking, self.touching) = Default::default();
    }

    pub fn look(&mut self, kernels: Kernels, grid: &Grid, looks: &[Look], answers: &mut [Seen]) {
        if kernels
            .run(vector::Scan { grid, cursors: &mut self.looking, starts: &mut self.starts, looks, answers })
            .is_none()
        {
            plain::look(grid, &mut self.looking[0], looks, answers);
        }
    }

    pub fn touch(&mut self, kernels: Kernels, grid: &Grid, touches: &Touches, touched: &mut Touched) {
        let heaped = kernels.run(vector::Find { grid, cursors: &mut self.touching, nearby: &mut self.nearby, touches });
        kernels.run(vector::Step { grid, nearby: &mut self.nearby, touches, touched });
        self.singly = heaped.unwrap_or(Subset::first(touches.len));
        let answered = Subset::first(touches.len).without(self.singly);
        for subset in [&mut touched.in_reach, &mut touched.blocked, &mut touched.glancing] {
            *subset = *subset & answered;
        }
        for index in self.singly.iter() {
            let (slot, step) = (touches.first_slot + index, Offset::unpack(touches.steps[index]));
            let met = self.meet(kernels, grid, touches, index, step);
            touched.in_reach.insert_if(met.has_enemy_in_reach, index);
            if met.deepest >= 0 {
                let blocker = grid.holder(met.deepest, slot);
                let toward = Offset::between_packed(grid.places[slot + PAD], grid.places[blocker + PAD]);
                (touched.toward[index], touched.bodies[index]) = (toward.pack(), grid.tag(blocker).0);
                touched.blocked.insert_if(true, index);
                touched.glancing.insert_if(glances(step, toward), index);
            }
        }
    }

    fn meet(&mut self, kernels: Kernels, grid: &Grid, touches: &Touches, index: usize, step: Offset) -> Met {
        let in_lanes = kernels.run(vector::StepInHeap { grid, cursors: &mut self.touching, touches, index, step });
        in_lanes.unwrap_or_else(|| plain::meet(grid, &mut self.touching, touches, index, step))
    }

    /// Those of the askers whom no body stops from sliding. They are of the squad that touched last.
    pub fn slide(
        &mut self,
        kernels: Kernels,
        grid: &Grid,
        touches: &Touches,
        askers: Subset,
        slides: &PerAnt,
    ) -> Subset {
        let together = kernels.run(vector::Slide { nearby: &self.nearby, askers: askers.without(self.singly), slides });
        let singly = askers & self.singly;
        let is_clear =
            |index: usize| self.meet(kernels, grid, touches, index, Offset::unpack(slides[index])).deepest < 0;
        together.unwrap_or_default() | singly.filter(is_clear)
    }

    /// Visits, in any order, the ants whose bodies are nearer than `gap` to one of the squad that touched last. That
    /// one may be among them.
    #[inline(always)]
    pub fn visit_near(&self, grid: &Grid, asker: Asker, gap: i32, visit: impl FnMut(Neighbour)) {
        if self.singly.contains(asker.slot % SQUAD) || gap > asker.extent {
            return grid.near(asker.at, gap).for_each(visit);
        }
        let listed = self.nearby.of(asker.slot % SQUAD);
        let near = listed.filter(|&(offset, tag)| offset.length_sq() < squared(gap + grid.radius(tag)));
        near.map(|(offset, tag)| Neighbour { slot: grid.holder(tag.0, asker.slot), offset, tag }).for_each(visit);
    }
}
