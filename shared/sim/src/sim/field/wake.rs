//! A tick begins by copying each ant into its new slot, and running its clocks.

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use super::Pass;
use crate::Ant;
use crate::sim::simd::{InLanes, Words};
use crate::sim::subset::{RollCall, Subset};

struct Wake<'a> {
    ants: &'a mut [Ant],
    before: &'a [Ant],
    order: &'a [u32],
    scan_period_ticks: u8,
}

impl Pass<'_> {
    /// Returns those whose turn it is to scan.
    pub(super) fn wake(&mut self) -> Subset {
        let (view, order) = (&self.view, &self.view.grid.order()[self.first_slot..]);
        let scan_period_ticks = view.consts.swarm.scan_period_ticks;
        let mut wake = Wake { ants: self.ants, before: view.before, order, scan_period_ticks };
        view.kernels.run(&mut wake).unwrap_or_else(|| wake.with(|ant| run_clocks(ant, scan_period_ticks)))
    }
}

fn run_clocks(ant: &mut Ant, scan_period_ticks: u8) {
    ant.leap_ticks = ant.leap_ticks.saturating_sub(1);
    ant.cooldown_ticks = ant.cooldown_ticks.saturating_sub(1);
    ant.scald_ticks = ant.scald_ticks.saturating_sub(1);
    ant.ticks_to_scan = ant.ticks_to_scan.wrapping_sub(1).min(scan_period_ticks - 1);
    ant.alarmed_ticks = ant.alarmed_ticks.saturating_add(1);
    ant.still_ticks = ant.still_ticks.saturating_add(1);
}

impl Wake<'_> {
    #[inline(always)]
    fn with(&mut self, run_clocks: impl Fn(&mut Ant)) -> Subset {
        for (ant, &from) in self.ants.iter_mut().zip(self.order) {
            *ant = self.before[from as usize];
        }
        let mut scanning = RollCall::default();
        for ant in self.ants.iter_mut() {
            scanning.answer(ant.ticks_to_scan == 0);
            run_clocks(ant);
        }
        scanning.end(self.ants.len())
    }
}

/// An ant's clocks are bytes that lie side by side, so one vector runs them all.
impl InLanes for &mut Wake<'_> {
    type Output = Subset;

    #[inline(always)]
    fn run<S: Simd, V: Words<S>>(self, simd: S) -> Subset {
        let [down, round, up, most] = [
            [0, 0, 1, 1, 0, 0, 1, 0],
            [0, 0, 0, 0, 1, 0, 0, 0],
            [0, 0, 0, 0, 0, 1, 0, 1],
            [255, 255, 255, 255, self.scan_period_ticks - 1, 255, 255, 255],
        ];
        self.with(
            #[inline(always)]
            |ant| {
                let clocks = bytes(simd, ant.clocks()).saturating_sub(bytes(simd, down)) - bytes(simd, round);
                let clocks = clocks.saturating_add(bytes(simd, up)).min(bytes(simd, most));
                ant.set_clocks(clocks.bitcast::<u64x2<S>>()[0].to_le_bytes());
            },
        )
    }
}

#[inline(always)]
fn bytes<S: Simd>(simd: S, bytes: [u8; 8]) -> u8x16<S> {
    u64x2::simd_from(simd, [u64::from_le_bytes(bytes), 0]).bitcast()
}
