//! Votes to stop a game and finish it another day. It takes everyone who is playing.

use std::time::Duration;

use antfront_format::protocol::{MemberId, ParkVote};
use web_time::Instant;

/// How long a vote that has not carried stays open.
const VOTE_LIFE: Duration = Duration::from_secs(60);

#[derive(Default)]
pub(super) struct ParkVotes {
    votes: Vec<(MemberId, Instant)>,
    needed: usize,
}

impl ParkVotes {
    pub(super) fn is_empty(&self) -> bool {
        self.votes.is_empty()
    }

    pub(super) fn cast(&mut self, now: Instant, voter: MemberId, to_park: bool) {
        self.votes.retain(|&(member, _)| member != voter);
        if to_park {
            self.votes.push((voter, now));
        }
    }

    pub(super) fn count(&mut self, now: Instant, voters: &[MemberId]) {
        self.votes.retain(|(member, cast)| voters.contains(member) && now < *cast + VOTE_LIFE);
        self.needed = voters.len();
    }

    pub(super) fn have_carried(&self) -> bool {
        !self.is_empty() && self.votes.len() == self.needed
    }

    pub(super) fn state(&self) -> ParkVote {
        let needed = if self.is_empty() { 0 } else { self.needed as u8 };
        ParkVote { votes: self.votes.iter().map(|&(member, _)| member).collect(), needed }
    }
}
