//! The game round the swarm: what happens in nests and at food sites.

pub(super) mod census;
pub(crate) mod digging;
pub(super) mod doors;
pub(super) mod forage;
pub(super) mod gatherers;
pub(crate) mod herds;
pub(super) mod nest;
pub(super) mod queen;
pub(super) mod trips;
pub(super) mod tunnel;
pub(super) mod waves;
pub(super) mod wild;

use super::Tick;
use crate::{Caste, Colony, ColonyId};

impl Tick<'_> {
    /// Every colony, starting from one picked by chance, so that no seat always goes first.
    fn colonies_in_turn(&self) -> impl Iterator<Item = ColonyId> + use<> {
        let count = self.state.colonies.len() as u8;
        let first = self.luck.with(0).below(count.into()) as u8;
        (first..count).chain(0..first).map(ColonyId)
    }

    pub(super) fn colony(&mut self, id: ColonyId) -> &mut Colony {
        &mut self.state.colonies[id.index()]
    }
}

impl Colony {
    /// One of its ants is out no longer: it is home, or dead.
    pub(super) fn end_trip(&mut self, caste: Caste, was_on_seeds: bool) {
        self.chambers[caste].out -= 1;
        self.seed_gatherers = self.seed_gatherers.saturating_sub(was_on_seeds.into());
    }
}
