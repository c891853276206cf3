//! What each ant above ground does in a tick.
//!
//! An ant reads only the tick before and writes only itself; what it does to others is noted as a [`Deed`]. So no
//! colony gains from going first, and threads can share the work. Ants go through the phases in squads, each phase
//! over just those that it concerns.

mod bite;
mod collide;
mod feel;
mod hunt;
mod leap;
mod pond;
mod relay;
mod scan;
mod settle;
mod steer;
mod wake;
mod walk;
mod wish;

use rayon::prelude::*;

use self::collide::Steps;
pub(crate) use self::relay::relay_links;
use self::scan::Scans;
use super::deed::{Deed, DeedKind};
use super::grid::{Grid, Search};
use super::simd::{Kernels, prefetch};
use super::subset::SQUAD;
use super::{Constants, Scratch, Tick};
use crate::rng::Luck;
use crate::{Ant, Creature, Fight};

/// Enough for a thread that is held up to leave its work to the others.
const BATCHES_FOR_A_THREAD: usize = 16;
const LEAST_BATCH_ANTS: usize = 1024;
/// Fewer ants than this stay in a core's cache.
const UNCACHED_ANTS: usize = 4096;
/// How many slots early an ant's new place is asked of memory.
const WRITE_AHEAD: usize = 256;

/// The tick before, as every ant sees it.
#[derive(Clone, Copy)]
pub(super) struct FieldView<'a> {
    consts: &'a Constants,
    grid: &'a Grid,
    kernels: Kernels,
    before: &'a [Ant],
    fights: &'a [Fight],
    creatures: &'a [Creature],
    tick: u32,
    luck: Luck,
    /// How many slots early the ants are asked of memory. A scan reads friends who are two rows to the north.
    read_ahead: usize,
}

/// What a thread needs to move one stretch of the grid's ants.
#[derive(Default)]
pub(super) struct Batch {
    search: Search,
    scans: Scans,
    steps: Steps,
    deeds: Vec<Deed>,
}

/// A squad on its way through the phases.
struct Pass<'a> {
    view: FieldView<'a>,
    first_slot: usize,
    ants: &'a mut [Ant],
    search: &'a mut Search,
    deeds: &'a mut Vec<Deed>,
}

pub(super) fn move_ants(tick: &mut Tick) {
    let Scratch { grid, before, batches, deeds, is_threaded, .. } = &mut *tick.scratch;
    let state = &mut *tick.state;
    std::mem::swap(&mut state.ants, before);
    state.ants.truncate(before.len());
    state.ants.extend_from_slice(&before[state.ants.len()..]);
    let count = match *is_threaded {
        true => (BATCHES_FOR_A_THREAD * rayon::current_num_threads()).min(before.len() / LEAST_BATCH_ANTS),
        false => 1,
    };
    let batch_ants = before.len().div_ceil(count).max(1).next_multiple_of(SQUAD);
    batches.resize_with(batches.len().max(count), Batch::default);

    let view = FieldView {
        consts: tick.consts,
        grid,
        before,
        fights: &state.fights,
        creatures: &state.creatures,
        tick: state.tick,
        luck: tick.luck,
        kernels: tick.kernels,
        // About three rows, if the ants fill a square.
        read_ahead: 4 * before.len().isqrt(),
    };
    let run = |(index, (ants, batch)): (usize, (&mut [Ant], &mut Batch))| batch.run(view, index * batch_ants, ants);
    if count > 1 {
        state.ants.par_chunks_mut(batch_ants).zip(batches.par_iter_mut()).with_max_len(1).enumerate().for_each(run);
    } else {
        state.ants.chunks_mut(batch_ants).zip(batches.iter_mut()).enumerate().for_each(run);
    }

    deeds.clear();
    deeds.reserve(before.len() / 8);
    batches.iter_mut().for_each(|batch| deeds.append(&mut batch.deeds));
    deeds.sort_unstable_by_key(|deed| (deed.luck, deed.slot));
}

impl Batch {
    fn run(&mut self, view: FieldView, first_slot: usize, ants: &mut [Ant]) {
        let Self { search, scans, steps, deeds } = self;
        search.begin();
        deeds.reserve(ants.len() / 4);
        for (ants, first_slot) in ants.chunks_mut(SQUAD).zip((first_slot..).step_by(SQUAD)) {
            let mut pass = Pass { view, first_slot, ants, search, deeds };
            let scanning = pass.wake();
            pass.read_ahead(0);
            pass.scan(scanning, scans);
            pass.read_ahead(1);
            let fates = pass.try_steps(steps);
            pass.read_ahead(2);
            pass.walk(fates.free, steps.wished());
            pass.slide_or_feel(steps, &fates);
            pass.read_ahead(3);
            pass.bite(fates.biting);
            pass.maul(fates.hunting);
        }
    }
}

impl Pass<'_> {
    /// Asks memory for a quarter of a later squad. Asked all at once, it would keep the processor waiting.
    #[inline(always)]
    fn read_ahead(&self, quarter: usize) {
        if self.view.before.len() > UNCACHED_ANTS {
            let first = quarter * SQUAD / 4;
            self.view.grid.prefetch(self.first_slot + first + self.view.read_ahead, SQUAD / 4);
            prefetch(self.view.before, self.first_slot + first + self.view.read_ahead, SQUAD / 4);
            prefetch(self.ants, first + WRITE_AHEAD, SQUAD / 4);
        }
    }
}

impl FieldView<'_> {
    #[inline(always)]
    fn ant(&self, slot: usize) -> &Ant {
        &self.before[self.grid.order()[slot] as usize]
    }

    #[inline(always)]
    fn luck_of(&self, ant: &Ant) -> Luck {
        self.luck.with(ant.id)
    }

    fn deed(&self, ant: &Ant, slot: usize, kind: DeedKind) -> Deed {
        let salt = match kind {
            DeedKind::Bite { victim } => victim + 2,
            DeedKind::Leap => 1,
            DeedKind::Maul { .. } => 2,
            DeedKind::Arrive => 0,
        };
        Deed { slot: slot as u32, kind, luck: self.luck_of(ant).with(salt) }
    }
}
