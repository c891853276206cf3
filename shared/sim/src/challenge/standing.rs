//! How a challenge is going, for the window, the bots and the results.

use super::{Challenge, Goal, Measure, Medal, PLAYERS, Wave};
use crate::clock::Clock;
use crate::sim::script;
use crate::{Order, TICKS_PER_SECOND, World};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Standing {
    /// How much of the goal's amount the players have.
    pub progress: u32,
    /// So far, by the challenge's measure.
    pub score: u32,
    /// What has been earned. None until the match is over.
    pub medal: Option<Medal>,
}

/// A wave that has not set out yet.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ComingWave {
    /// From 1.
    pub number: usize,
    pub wave: Wave,
    /// Where it would go if it left now.
    pub order: Order,
}

impl World {
    pub fn challenge(&self) -> Option<&Challenge> {
        self.setup().challenge.as_ref()
    }

    pub fn standing(&self) -> Option<Standing> {
        let challenge = self.challenge()?;
        let is_won = self.outcome().is_some_and(|outcome| outcome.winner == Some(PLAYERS));
        let progress = if is_won { challenge.amount } else { script::progress(challenge, &self.state) };
        let score = match challenge.measure {
            // As the clock shows it.
            Measure::Time => self.tick() / TICKS_PER_SECOND,
            Measure::Losses => script::players_total(&self.state, |colony| colony.lost),
            Measure::Waves => progress,
        };
        let counts = is_won || (self.outcome().is_some() && challenge.measure == Measure::Waves);
        Some(Standing { progress, score, medal: challenge.medal_for(score).filter(|_| counts) })
    }

    pub fn coming_wave(&self) -> Option<ComingWave> {
        let challenge = self.challenge()?;
        let index = challenge.waves.iter().position(|wave| wave.tick > self.tick())?;
        let order = script::order_of(challenge, &self.state, index);
        Some(ComingWave { number: index + 1, wave: challenge.waves[index], order })
    }
}

impl Challenge {
    /// Such as "Kill 2 creatures".
    pub fn goal_in_words(&self) -> String {
        let counted = |what: &str| format!("{} {what}{}", self.amount, if self.amount == 1 { "" } else { "s" });
        match self.goal {
            Goal::Queen => "Kill the queen".into(),
            Goal::Kills => format!("Kill {}", counted("ant")),
            Goal::Harvest => format!("Harvest {} food", self.amount),
            Goal::Creatures => format!("Kill {}", counted("creature")),
            Goal::Chambers => format!("Enlarge {}", counted("chamber")),
            Goal::Survive => format!("Withstand {}", counted("wave")),
        }
    }
}

impl Measure {
    /// A score or a medal's mark, such as "2:30" or "12 lost".
    pub fn in_words(self, score: u32) -> String {
        match self {
            Self::Time => Clock(score.saturating_mul(TICKS_PER_SECOND)).to_string(),
            Self::Losses => format!("{score} lost"),
            Self::Waves => format!("{score} wave{}", if score == 1 { "" } else { "s" }),
        }
    }
}
