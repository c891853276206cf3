//! A finished game, kept for those who have not yet learnt how it ended.

use std::time::Duration;

use antfront_format::protocol::{Join, MemberId};
use antfront_format::secret::{Digest, digest_of};
use web_time::Instant;

use crate::game::Game;

/// How long a server that is about to exit waits for someone who has dropped.
const WAIT: Duration = Duration::from_secs(45);
/// How long the result is kept: as long as a client keeps dialling.
const KEEP: Duration = Duration::from_secs(120);

pub(super) struct FinishedGame {
    pub(super) game: Game,
    /// The game ended in this run of the server, and so counts toward `--matches`.
    pub(super) is_news: bool,
    unaware: Vec<Unaware>,
    settled: bool,
}

pub(super) struct Unaware {
    pub(super) member: MemberId,
    pub(super) token: Digest,
    /// When they dropped, or else when the game ended.
    pub(super) since: Instant,
}

impl FinishedGame {
    pub(super) fn new(game: Game, unaware: Vec<Unaware>, is_news: bool) -> Self {
        Self { game, is_news, unaware, settled: false }
    }

    pub(super) fn member(&self, token: Digest) -> Option<MemberId> {
        self.unaware.iter().find(|unaware| unaware.token == token).map(|unaware| unaware.member)
    }

    pub(super) fn tokens(&self) -> impl Iterator<Item = Digest> {
        self.unaware.iter().map(|unaware| unaware.token)
    }

    /// Whether a joining client is owed this game's result. One that never even saw the start names no game.
    pub(super) fn is_owed_to(&mut self, join: &Join, next_game_is_on: bool) -> bool {
        let token = digest_of(&join.token.0);
        if join.result_seen == Some(self.game.id) {
            self.unaware.retain(|unaware| unaware.token != token);
        }
        join.resume.is_some_and(|resume| resume.game == self.game.id)
            || (self.member(token).is_some() && !next_game_is_on)
    }

    pub(super) fn stop_waiting_for(&mut self, member: MemberId) {
        self.unaware.retain(|unaware| unaware.member != member);
    }

    pub(super) fn stop_waiting(&mut self) {
        self.unaware.clear();
    }

    /// True only once: the first time that nobody is left who is worth keeping the server up for.
    pub(super) fn settle(&mut self, now: Instant, is_connected: impl Fn(MemberId) -> bool) -> bool {
        self.unaware.retain(|unaware| now < unaware.since + KEEP);
        let waits = self.unaware.iter().any(|unaware| now < unaware.since + WAIT || is_connected(unaware.member));
        !waits && !std::mem::replace(&mut self.settled, true)
    }

    pub(super) fn is_settled(&self) -> bool {
        self.settled
    }

    pub(super) fn is_needed(&self) -> bool {
        !self.settled || !self.unaware.is_empty()
    }
}
