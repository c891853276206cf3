//! Whether matches stay tense: when one side first gets far ahead, and what becomes of that lead.

use std::sync::LazyLock;

use crate::{Caste, PerCaste, Rulebook, TICKS_PER_SECOND, TeamId, World};

const FIRST_CHECK_TICKS: u32 = 120 * TICKS_PER_SECOND;
const CHECK_TICKS: u32 = 15 * TICKS_PER_SECOND;

/// The castes' prices in revision 1, so that a change of prices cannot move the measure.
static PRICES: LazyLock<PerCaste<u32>> = LazyLock::new(|| {
    let rules = Rulebook::default().of(1);
    PerCaste::from_fn(|caste| rules.castes[caste].food)
});

/// A team's living ants were worth 1.5 times those of any other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
pub struct Lead {
    pub team: TeamId,
    pub tick: u32,
}

impl Lead {
    /// Checks every 15 s from 2:00. Ask after each step, and keep the first.
    pub fn in_world(world: &World) -> Option<Self> {
        let tick = world.tick();
        if tick < FIRST_CHECK_TICKS || !tick.is_multiple_of(CHECK_TICKS) || world.outcome().is_some() {
            return None;
        }
        let teams = || world.colonies().iter().map(|colony| colony.team);
        let leads =
            |team: TeamId| teams().all(|other| other == team || 2 * worth(world, team) >= 3 * worth(world, other));
        teams().find(|&team| worth(world, team) > 0 && leads(team)).map(|team| Self { team, tick })
    }
}

/// What a team's living ants cost to hatch.
pub fn worth(world: &World, team: TeamId) -> u64 {
    let colonies = world.colonies().iter().filter(|colony| colony.team == team);
    let of_caste = |caste: Caste| colonies.clone().map(move |colony| colony.chambers[caste].ants() * PRICES[caste]);
    Caste::ALL.into_iter().flat_map(of_caste).map(u64::from).sum()
}

/// The leads of many matches.
#[derive(Clone, Debug, Default)]
pub struct Pace {
    /// For each match with a lead, the percentage of it that came after.
    tails: Vec<u32>,
    lost: usize,
}

impl Pace {
    pub fn add(&mut self, lead: Option<Lead>, winner: Option<TeamId>, ticks: u32) {
        if let Some(lead) = lead {
            self.tails.push((100 * (ticks - lead.tick) + ticks / 2) / ticks);
            self.lost += usize::from(winner.is_some_and(|winner| winner != lead.team));
        }
    }

    pub fn leads(&self) -> usize {
        self.tails.len()
    }

    pub fn leads_lost(&self) -> usize {
        self.lost
    }

    /// The percentage of a match that follows its lead, in the median of those that have one.
    pub fn median_tail(&self) -> Option<u32> {
        let mut tails = self.tails.clone();
        tails.sort_unstable();
        tails.get(tails.len() / 2).copied()
    }
}
