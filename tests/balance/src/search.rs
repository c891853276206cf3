//! Breeds recipes that beat a target, to find the tricks that the built-in bots never try.

use antfront_sim::Caste;
use antfront_sim::bots::{Recipe, Strategy};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use rayon::prelude::*;

use crate::{Player, Venue};

/// The numbers of a recipe that a search may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Vary {
    /// Mix, economy, wave size, targets, timing, digging, errands, staying home and door flicking
    All,
    /// Only the mix, starting from the target's own recipe
    Mix,
}

#[derive(Clone, Debug)]
pub struct Search {
    pub venue: Venue,
    /// The candidates meet them in turn.
    pub targets: Vec<Player>,
    pub vary: Vary,
    pub candidates: usize,
}

/// A player, and how it has done so far. Those that survive play on, so luck wears off.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub player: Player,
    pub wins: usize,
    pub games: usize,
}

struct Dice(ChaCha8Rng);

impl Search {
    /// Gives the survivors, best first. Each generation plays two games a candidate.
    pub fn run(&self, generations: usize, mut report: impl FnMut(usize, &[Candidate])) -> Vec<Candidate> {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(self.venue.first_seed));
        let mut parents = self.founders();
        let mut living: Vec<Candidate> = Vec::new();
        for generation in 0..generations {
            while living.len() < self.candidates {
                let child = dice.breed(&parents, self.vary);
                living.push(Candidate { player: child, wins: 0, games: 0 });
            }
            living.par_iter_mut().with_max_len(1).enumerate().for_each(|(index, candidate)| {
                let round = generation * self.candidates + index;
                let target = self.targets[(index + generation) % self.targets.len()];
                candidate.wins += self.venue.after(2 * round as u32).duels(candidate.player, target, 2).wins();
                candidate.games += 2;
            });
            // As if each had also won one game and lost two, so that a long record counts for more than a lucky start.
            living.sort_by_key(|candidate| std::cmp::Reverse(1000 * (candidate.wins + 1) / (candidate.games + 3)));
            report(generation, &living);
            living.truncate(self.candidates.div_ceil(2));
            parents = living.iter().take(self.candidates.div_ceil(3)).map(|candidate| candidate.player).collect();
        }
        living
    }

    fn founders(&self) -> Vec<Player> {
        let styles = Strategy::STYLES.into_iter().map(Player::from).filter(|_| self.vary == Vary::All);
        self.targets.iter().copied().chain(styles).collect()
    }
}

impl Dice {
    fn between(&mut self, low: u32, high: u32) -> u32 {
        low + self.0.next_u32() % (high - low + 1)
    }

    fn one_in(&mut self, chances: u32) -> bool {
        self.between(1, chances) == 1
    }

    fn pick<T: Copy>(&mut self, items: &[T]) -> T {
        items[self.between(1, items.len() as u32) as usize - 1]
    }

    /// Takes each number from one parent or the other, and now and then draws it anew.
    fn breed(&mut self, parents: &[Player], vary: Vary) -> Player {
        let [mother, father] = [(); 2].map(|()| self.pick(parents));
        let [mut child, other] = [mother, father].map(|parent| parent.recipe().unwrap_or(Strategy::Pulser.recipe()));
        let mix_changes = if vary == Vary::Mix { 2 } else { 6 };
        for (share, theirs) in child.mix.iter_mut().zip(other.mix) {
            self.inherit(share, theirs, mix_changes, |dice| dice.between(0, 70).saturating_sub(10));
        }
        child.mix[0] += u32::from(child.mix == [0; 4]);
        if vary == Vary::Mix {
            return Player::Bot(Recipe { answers: 0, ..child });
        }
        macro_rules! vary {
            ($($field:ident: $draw:expr,)*) => {$(self.inherit(&mut child.$field, other.$field, 6, $draw);)*};
        }
        vary! {
                    first_workers: |dice| 10 * dice.between(4, 26),
                    workers: |dice| 10 * dice.between(10, 44),
                    parity_percent: |dice| 30 * dice.between(0, 4),
        holds_lead: |dice| dice.one_in(2),
        takes_prey: |dice| !dice.one_in(4),
                    answers: |dice| 20 * dice.between(0, 3),
                    wave: |dice| 10 * dice.between(3, 16).pow(2),
                    wave_growth: |dice| 50 * dice.between(0, 4),
                    outmatched_percent: |dice| dice.odds(200).map(|odds| odds + 20),
        calm_seconds: |dice| 60 * dice.between(0, 5),
                    raid_odds: |dice| dice.odds(300),
                    finish_odds: |dice| dice.odds(250),
                    free_odds: |dice| dice.odds(250),
        guard_odds: |dice| dice.odds(250),
                    sally_odds: |dice| dice.odds(250),
                    meet_odds: |dice| dice.odds(250),
                    wary_percent: |dice| dice.odds(150),
                    caution_percent: |dice| dice.odds(500),
        losses_percent: |dice| dice.odds(300),
                    chambers: |dice| dice.between(0, 5).min(3),
            dig_seconds: |dice| 30 * dice.between(0, 10),
            dig_period_seconds: |dice| 40 * dice.between(0, 4),
            first_chamber: |dice| Caste::ALL.get(dice.between(0, 5) as usize).copied(),
            trait_shares: |dice| 20 * dice.between(0, 4),
            together_percent: |dice| 30 * dice.between(0, 3),
            hunt_odds: |dice| dice.odds(200),
            herd_odds: |dice| dice.odds(200),
            garrison: |dice| [(); 4].map(|()| dice.one_in(6)),
                }
        let mut flicks = matches!(mother, Player::Flicker(_));
        self.inherit(&mut flicks, matches!(father, Player::Flicker(_)), 8, |dice| dice.one_in(2));
        if flicks { Player::Flicker(child) } else { Player::Bot(child) }
    }

    fn inherit<T>(&mut self, ours: &mut T, theirs: T, chances: u32, draw: impl FnOnce(&mut Self) -> T) {
        if self.one_in(chances) {
            *ours = draw(self);
        } else if self.one_in(2) {
            *ours = theirs;
        }
    }

    /// Never, or at any odds up to `most`.
    fn odds(&mut self, most: u32) -> Option<u32> {
        (!self.one_in(5)).then(|| 10 * self.between(0, most / 10))
    }
}
