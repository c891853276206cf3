//! Puts a squad's questions to the vector kernels or to the plain ones. The answers are the same.

use super::kernel::Cursors;
use super::vector::{self, Nearby, Starts};
use super::{Grid, Look, Neighbour, Seen, Touched, Touches, plain};
use crate::Point;
use crate::math::squared;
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
    /// Those of the last squad that the plain code answered.
    plain: Subset,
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
        self.plain = heaped.unwrap_or(Subset::first(touches.len));
        let answered = Subset::first(touches.len).without(self.plain);
        for subset in [&mut touched.in_reach, &mut touched.blocked, &mut touched.glancing] {
            *subset = *subset & answered;
        }
        plain::touch(grid, &mut self.touching, touches, self.plain, touched);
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
        kernels
            .run(vector::Slide { nearby: &self.nearby, askers: askers.without(self.plain), slides })
            .unwrap_or_default()
            | plain::slide(grid, &mut self.touching, touches, askers & self.plain, slides)
    }

    /// Visits, in any order, the ants whose bodies are nearer than `gap` to one of the squad that touched last. That
    /// one may be among them.
    #[inline(always)]
    pub fn visit_near(&self, grid: &Grid, asker: Asker, gap: i32, visit: impl FnMut(Neighbour)) {
        if self.plain.contains(asker.slot % SQUAD) || gap > asker.extent {
            return grid.near(asker.at, gap).for_each(visit);
        }
        let listed = self.nearby.of(asker.slot % SQUAD);
        let near = listed.filter(|&(offset, tag)| offset.length_sq() < squared(gap + grid.radius(tag)));
        near.map(|(offset, tag)| Neighbour { slot: grid.holder(tag.0, asker.slot), offset, tag }).for_each(visit);
    }
}
