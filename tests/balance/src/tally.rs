//! The pace of many games, in a few figures.

use std::fmt;

use antfront_sim::pace::Pace;
use antfront_sim::{Ending, TICKS_PER_SECOND};

use crate::Game;

/// All but the first three are percentages.
#[derive(Clone, Copy, Debug)]
pub struct Tally {
    pub games: usize,
    pub median_seconds: usize,
    /// Above ground at once, in the median game.
    pub peak_ants: usize,
    pub by_queen: usize,
    pub with_lead: usize,
    pub median_tail: usize,
    pub leads_lost: usize,
    pub with_countdown_broken: usize,
    pub with_kill: usize,
    /// Of those, the games that the first to kill a creature won.
    pub won_by_first_kill: usize,
}

impl Tally {
    pub fn of(games: &[Game]) -> Self {
        let mut pace = Pace::default();
        games.iter().for_each(|game| pace.add(game.lead, game.winner, game.ticks));
        let mut seconds: Vec<u32> = games.iter().map(|game| game.ticks / TICKS_PER_SECOND).collect();
        seconds.sort_unstable();
        let mut peaks: Vec<usize> = games.iter().map(|game| game.peak_ants).collect();
        peaks.sort_unstable();
        let kills = || games.iter().filter(|game| game.first_kill.is_some());
        let share = |holds: fn(&&Game) -> bool| percent(games.iter().filter(holds).count(), games.len());
        Self {
            games: games.len(),
            median_seconds: seconds.get(seconds.len() / 2).map_or(0, |&seconds| seconds as usize),
            peak_ants: peaks.get(peaks.len() / 2).copied().unwrap_or(0),
            by_queen: share(|game| game.by == Ending::Queen),
            with_lead: percent(pace.leads(), games.len()),
            median_tail: pace.median_tail().unwrap_or(0) as usize,
            leads_lost: percent(pace.leads_lost(), pace.leads()),
            with_countdown_broken: share(|game| game.countdowns_broken > 0),
            with_kill: share(|game| game.first_kill.is_some()),
            won_by_first_kill: percent(kills().filter(|game| game.first_kill == game.winner).count(), kills().count()),
        }
    }
}

pub fn percent(part: usize, whole: usize) -> usize {
    (100 * part + whole / 2) / whole.max(1)
}

pub fn clock(seconds: usize) -> String {
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl fmt::Display for Tally {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Self { games, by_queen, with_lead, median_tail, leads_lost, with_countdown_broken, .. } = self;
        write!(f, "{games} games, median {}, peak {} ants, ", clock(self.median_seconds), self.peak_ants)?;
        write!(f, "by queen {by_queen}%, ")?;
        write!(f, "with a lead {with_lead}%, tail {median_tail}%, leads lost {leads_lost}%, ")?;
        write!(f, "with a countdown broken {with_countdown_broken}%, ")?;
        write!(f, "with a creature killed {}%, won by its killer {}%", self.with_kill, self.won_by_first_kill)
    }
}
