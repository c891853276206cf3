//! The mix that a player wants hatched. A gather command feeds one chamber, so the window takes turns between them.

use antfront_sim::bots::neediest;
use antfront_sim::{Caste, ColonyId, PerCaste, World};

pub const MOST_SHARES: u32 = 3;

/// Each caste's share of the colony, by what its ants cost. At least one caste has a share.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Mix(PerCaste<u32>);

impl Mix {
    pub fn only(caste: Caste) -> Self {
        Self(PerCaste::from_fn(|other| u32::from(other == caste)))
    }

    pub fn shares(self, caste: Caste) -> u32 {
        self.0[caste]
    }

    /// With one share more, or one fewer. It goes round between none and the most, but leaves the last caste its share.
    pub fn stepped(mut self, caste: Caste, is_up: bool) -> Self {
        let is_alone = Caste::ALL.into_iter().all(|other| other == caste || self.0[other] == 0);
        let least = u32::from(is_alone);
        self.0[caste] = match (self.0[caste], is_up) {
            (MOST_SHARES, true) => least,
            (shares, true) => shares + 1,
            (shares, false) => shares.saturating_sub(1).max(least),
        };
        self
    }

    pub fn has_fighters(self) -> bool {
        Caste::FIGHTERS.into_iter().any(|caste| self.0[caste] > 0)
    }

    /// The chamber to feed now. Workers give up their share while there are enough of them.
    pub fn next(self, world: &World, colony: ColonyId) -> Caste {
        let (worth, mut shares) = (world.committed_food(colony), self.0);
        if has_enough_workers(world, colony, &worth) {
            shares[Caste::Worker] = 0;
        }
        neediest(&worth, shares).unwrap_or(Caste::Worker)
    }
}

/// `worth` is the colony's committed food, so that the workers who are still to hatch count.
pub fn has_enough_workers(world: &World, colony: ColonyId, worth: &PerCaste<u32>) -> bool {
    worth[Caste::Worker] / world.rules().castes[Caste::Worker].food >= world.workers_needed(colony)
}

#[cfg(test)]
mod tests {
    use antfront_sim::{Command, MapKind, Rules, Setup, SiteId, SiteKind, TICKS_PER_SECOND, TeamId, TickInputs};

    use super::*;

    const ME: ColonyId = ColonyId(0);

    /// The colony after five minutes on the aphids, with no other order than the mix.
    fn grown(mix: Mix) -> World {
        let mut rules = Rules::default();
        rules.countdown.seconds = 0;
        let setup = Setup::generate(rules, MapKind::Meadow, vec![TeamId(1), TeamId(2)], 1).unwrap();
        let site = SiteId(setup.map.sites.iter().position(|site| site.kind == SiteKind::Aphids).unwrap() as u8);
        let mut world = World::new(setup).unwrap();
        for _ in 0..300 {
            let gather = Command::Gather { chamber: Caste::Worker, site, feeds: mix.next(&world, ME) };
            world.step(&TickInputs { commands: vec![(ME, gather)] });
            (1..TICKS_PER_SECOND).for_each(|_| world.step(&TickInputs::default()));
        }
        world
    }

    #[test]
    fn the_army_hatches_in_the_mix_and_workers_stop_at_enough() {
        let world = grown(Mix(PerCaste::from_fn(|caste| [3, 2, 0, 1, 1][caste.index()])));
        let ants = world.figures(ME).ants;
        let worth = |caste: Caste| f64::from(ants[caste] * world.rules().castes[caste].food);
        assert!(worth(Caste::Spitter) > 500.0 && ants[Caste::TrapJaw] == 0, "{ants:?}");
        assert!((worth(Caste::Soldier) / worth(Caste::Spitter) - 2.0).abs() < 0.2, "{ants:?}");
        assert!((worth(Caste::Major) / worth(Caste::Spitter) - 1.0).abs() < 0.15, "{ants:?}");
        let needed = world.workers_needed(ME);
        assert!(ants[Caste::Worker].abs_diff(needed) <= needed / 10, "{ants:?}, and {needed} are needed");
    }

    #[test]
    fn shares_go_round_and_some_caste_always_has_one() {
        let presses = |mix: Mix, caste, is_up| -> Vec<u32> {
            let mixes = std::iter::successors(Some(mix), |mix| Some(mix.stepped(caste, is_up)));
            mixes.take(5).map(|mix| mix.shares(caste)).collect()
        };
        let workers = Mix::only(Caste::Worker);
        assert_eq!(presses(workers, Caste::Major, true), [0, 1, 2, 3, 0]);
        assert_eq!(presses(workers, Caste::Worker, true), [1, 2, 3, 1, 2]);
        assert_eq!(presses(workers, Caste::Worker, false), [1; 5]);
        assert_eq!(presses(workers.stepped(Caste::Major, true), Caste::Worker, false), [1, 0, 0, 0, 0]);
    }
}
