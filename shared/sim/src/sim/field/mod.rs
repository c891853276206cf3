//! What each ant above ground does in a tick.
//!
//! An ant reads only the tick before and writes only itself; what it does to others is noted as a [`Deed`]. So no
//! colony gains from going first, and threads can share the work. Ants go through the phases in batches, each phase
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
mod subset;

use rayon::prelude::*;

pub(crate) use self::relay::relay_links;
use self::subset::Subset;
use super::deed::{Deed, DeedKind};
use super::grid::{Grid, Kernels};
use super::{Constants, Scratch, Tick, is_worth_threads};
use crate::rng::Luck;
use crate::{Ant, Creature, Fight};

const BATCH_ANTS: usize = 512;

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
}

/// The deeds of one batch of ants.
pub(super) struct Batch(Vec<Deed>);

/// A batch of ants on its way through the phases.
struct Pass<'a> {
    view: FieldView<'a>,
    first_slot: usize,
    ants: &'a mut [Ant],
    deeds: &'a mut Vec<Deed>,
}

pub(super) fn move_ants(tick: &mut Tick) {
    let Scratch { grid, before, batches, deeds, .. } = &mut *tick.scratch;
    let state = &mut *tick.state;
    std::mem::swap(&mut state.ants, before);
    state.ants.truncate(before.len());
    state.ants.extend_from_slice(&before[state.ants.len()..]);
    let count = before.len().div_ceil(BATCH_ANTS);
    batches.resize_with(batches.len().max(count), || Batch(Vec::with_capacity(BATCH_ANTS / 4)));

    let view = FieldView {
        consts: tick.consts,
        grid,
        before,
        fights: &state.fights,
        creatures: &state.creatures,
        tick: state.tick,
        luck: tick.luck,
        kernels: tick.kernels,
    };
    let run = |(index, (ants, batch)): (usize, (&mut [Ant], &mut Batch))| {
        Pass { view, first_slot: index * BATCH_ANTS, ants, deeds: &mut batch.0 }.run();
    };
    if is_worth_threads(before.len()) {
        state.ants.par_chunks_mut(BATCH_ANTS).zip(batches.par_iter_mut()).enumerate().for_each(run);
    } else {
        state.ants.chunks_mut(BATCH_ANTS).zip(batches.iter_mut()).enumerate().for_each(run);
    }

    deeds.clear();
    deeds.reserve(before.len() / 8);
    batches.iter_mut().for_each(|batch| deeds.append(&mut batch.0));
    deeds.sort_unstable_by_key(|deed| (deed.luck, deed.slot));
}

impl Pass<'_> {
    fn run(mut self) {
        let scanning = self.wake();
        self.scan(scanning);
        let steps = self.try_steps();
        self.walk(&steps);
        self.slide_or_feel(&steps);
        self.bite(steps.biting);
        self.maul(steps.hunting);
    }

    /// Copies the ants into their new slots, runs their clocks, and lists those whose turn it is to scan.
    #[inline(never)]
    fn wake(&mut self) -> Subset {
        for (ant, &from) in self.ants.iter_mut().zip(&self.view.grid.order()[self.first_slot..]) {
            *ant = self.view.before[from as usize];
        }
        let (period, mut scanning) = (self.view.consts.swarm.scan_period_ticks, Subset::default());
        for (index, ant) in self.ants.iter_mut().enumerate() {
            scanning.insert_if(ant.ticks_to_scan == 0, index);
            ant.ticks_to_scan = ant.ticks_to_scan.wrapping_sub(1).min(period - 1);
            ant.cooldown_ticks = ant.cooldown_ticks.saturating_sub(1);
            ant.scald_ticks = ant.scald_ticks.saturating_sub(1);
            ant.leap_ticks = ant.leap_ticks.saturating_sub(1);
            ant.alarmed_ticks = ant.alarmed_ticks.saturating_add(1);
            ant.still_ticks = ant.still_ticks.saturating_add(1);
        }
        scanning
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
