//! A resumed game stands still until a player is back. One that was parked waits for all who were playing it.

use antfront_format::protocol::{MemberId, Pause};

pub(super) struct Waiting {
    pub(super) was_parked: bool,
    expected: Vec<MemberId>,
    /// Those who would go on without the rest.
    impatient: Vec<MemberId>,
}

impl Waiting {
    pub(super) fn for_anyone() -> Self {
        Self { was_parked: false, expected: Vec::new(), impatient: Vec::new() }
    }

    pub(super) fn after_parking(expected: Vec<MemberId>) -> Self {
        Self { was_parked: true, expected, impatient: Vec::new() }
    }

    pub(super) fn vote(&mut self, voter: MemberId, to_wait: bool) {
        self.impatient.retain(|&member| member != voter);
        if !to_wait {
            self.impatient.push(voter);
        }
    }

    /// For a player who has resigned, or been put out.
    pub(super) fn stop_expecting(&mut self, player: MemberId) {
        self.expected.retain(|&member| member != player);
    }

    pub(super) fn is_over(&self, present: &[MemberId]) -> bool {
        let are_all_in = |these: &[MemberId], those: &[MemberId]| these.iter().all(|member| those.contains(member));
        !present.is_empty() && (are_all_in(&self.expected, present) || are_all_in(present, &self.impatient))
    }

    /// Clients see a pause that everyone present has voted for, so every release knows how to end it.
    pub(super) fn as_pause(&self, present: &[MemberId]) -> Pause {
        let votes = present.iter().copied().filter(|member| !self.impatient.contains(member)).collect();
        Pause { paused: true, votes, needed: 1, seconds_left: None }
    }
}
