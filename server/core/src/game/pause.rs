//! Pausing by vote. A game stands still while most of the players present want that, until its budget is spent.

use std::time::Duration;

use antfront_format::protocol::{MemberId, Pause};
use web_time::Instant;

/// How long a vote that has not carried stays open.
const VOTE_LIFE: Duration = Duration::from_secs(30);

pub(super) struct PauseVote {
    votes: Vec<(MemberId, Instant)>,
    paused: bool,
    /// None for a lone player, who keeps nobody waiting.
    budget: Option<Duration>,
    counted_at: Instant,
    needed: usize,
}

impl PauseVote {
    pub(super) fn new(budget: Option<Duration>, now: Instant) -> Self {
        Self { votes: Vec::new(), paused: false, budget, counted_at: now, needed: 1 }
    }

    pub(super) fn is_paused(&self) -> bool {
        self.paused
    }

    pub(super) fn is_spent(&self) -> bool {
        self.budget == Some(Duration::ZERO)
    }

    pub(super) fn cast(&mut self, now: Instant, voter: MemberId, for_pause: bool) {
        self.votes.retain(|&(member, _)| member != voter);
        if for_pause {
            self.votes.push((voter, now));
        }
    }

    /// Puts back the pause that a lone player was in.
    pub(super) fn restore(&mut self, now: Instant, player: MemberId) {
        self.cast(now, player, true);
        self.paused = true;
    }

    /// Counts the votes of `present`, and gives the new state if that changes it.
    pub(super) fn count(&mut self, now: Instant, present: &[MemberId]) -> Option<bool> {
        let elapsed = now.saturating_duration_since(std::mem::replace(&mut self.counted_at, now));
        if self.paused {
            self.budget = self.budget.map(|budget| budget.saturating_sub(elapsed));
        }
        // A lone player's pause outlasts their connection.
        if present.is_empty() && self.budget.is_none() && !self.votes.is_empty() {
            return None;
        }
        self.votes.retain(|(member, cast)| present.contains(member) && (self.paused || now < *cast + VOTE_LIFE));
        self.needed = present.len() / 2 + 1;
        let paused = self.votes.len() >= self.needed && !self.is_spent();
        if paused == std::mem::replace(&mut self.paused, paused) {
            return None;
        }
        if !paused {
            self.votes.clear();
        }
        Some(paused)
    }

    pub(super) fn state(&self) -> Pause {
        Pause {
            paused: self.paused,
            votes: self.votes.iter().map(|&(member, _)| member).collect(),
            needed: self.needed as u8,
            seconds_left: self.budget.map(|budget| budget.as_secs_f64().ceil() as u32),
        }
    }
}
