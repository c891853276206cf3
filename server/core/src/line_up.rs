//! Who plays in a game, for the server's events and its front page.

use antfront_format::protocol::ListedResult;
use antfront_format::replay::End;
use antfront_format::secret::Digest;
use antfront_sim::{TICKS_PER_SECOND, TeamId};
use serde::Serialize;

/// Who began a game, and where.
#[derive(Clone, Debug, Default)]
pub struct LineUp {
    pub map: String,
    pub players: Vec<Contestant>,
    /// Its result goes on the front page.
    pub(crate) is_listed: bool,
}

#[derive(Clone, Debug, Serialize)]
pub struct Contestant {
    pub name: String,
    /// The server's own bots have none.
    pub key: Option<Digest>,
    pub team: TeamId,
    pub bot: bool,
}

impl LineUp {
    /// None if the match is private.
    pub fn listed_result(&self, end: End, ended_unix: i64) -> Option<ListedResult> {
        let names = |has_won: bool| {
            let chosen = self.players.iter().filter(|player| (Some(player.team) == end.winner) == has_won);
            chosen.map(|player| format!("{}{}", player.name, if player.bot { " (bot)" } else { "" })).collect()
        };
        self.is_listed.then(|| ListedResult {
            ended_unix,
            map: self.map.clone(),
            seconds: end.tick / TICKS_PER_SECOND,
            winners: names(true),
            others: names(false),
            replay: None,
        })
    }
}
