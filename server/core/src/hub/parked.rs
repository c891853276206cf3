//! The games that wait on disk for their players, and when each is given up.

use antfront_format::protocol::{GameId, MatchCode};
use antfront_format::secret::Digest;

use crate::peer::Household;
use crate::stored::ParkedGame;
use crate::time::DAY_SECONDS;

#[derive(Default)]
pub(super) struct ParkedGames {
    /// Each with whoever opened its room. A restart forgets that, since addresses are not stored.
    games: Vec<(ParkedGame, Option<Household>)>,
}

impl ParkedGames {
    pub(super) fn add(&mut self, game: ParkedGame, opened_by: Option<Household>) {
        self.games.push((game, opened_by));
    }

    pub(super) fn iter(&self) -> impl Iterator<Item = &ParkedGame> {
        self.games.iter().map(|(game, _)| game)
    }

    pub(super) fn openers(&self) -> impl Iterator<Item = Option<Household>> {
        self.games.iter().map(|&(_, opened_by)| opened_by)
    }

    /// The game in which `token` has a seat, for a client that has dialled `code`.
    pub(super) fn find(&self, code: &MatchCode, token: Digest) -> Option<GameId> {
        let mut dialled =
            self.iter().filter(|parked| parked.code == *code || parked.game.first_code.as_ref() == Some(code));
        dialled.find(|parked| parked.game.tokens().any(|seated| seated == token)).map(ParkedGame::id)
    }

    pub(super) fn take(&mut self, id: GameId) -> Option<ParkedGame> {
        self.games.extract_if(.., |(game, _)| game.id() == id).next().map(|(game, _)| game)
    }

    pub(super) fn expired(&self, now_unix: i64, days: u32) -> Vec<GameId> {
        let has_expired =
            |game: &&ParkedGame| now_unix.saturating_sub(game.parked_unix) >= i64::from(days) * DAY_SECONDS;
        self.iter().filter(has_expired).map(ParkedGame::id).collect()
    }
}
