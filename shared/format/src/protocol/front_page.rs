//! What a server shows to anyone: its name, the matches that chose to be listed, and their results.

use serde::{Deserialize, Serialize};

use super::{MatchCode, ReplayKey, WireError, clean_name};
use crate::text::clean;
use antfront_sim::MAX_COLONIES;

/// It travels as JSON. A later release may add fields.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FrontPage {
    /// Either may be empty.
    pub name: String,
    pub welcome: String,
    /// Whether a browser can play here.
    pub has_page: bool,
    /// Whether a code that nobody has opens a match.
    pub can_start: bool,
    /// Matches in which someone waits for a rival come first.
    pub matches: Vec<ListedMatch>,
    /// The latest first.
    pub results: Vec<ListedResult>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedMatch {
    pub code: MatchCode,
    /// The map's name, or the title of the match's challenge.
    pub map: String,
    /// The people who have seats.
    pub players: Vec<String>,
    pub open_seats: u8,
    /// How long it has been played. None in the lobby.
    pub seconds: Option<u32>,
    pub has_password: bool,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ListedResult {
    pub ended_unix: i64,
    pub map: String,
    pub seconds: u32,
    /// Empty after a draw.
    pub winners: Vec<String>,
    pub others: Vec<String>,
    /// None if the server does not share its replays.
    #[serde(default)]
    pub replay: Option<ReplayKey>,
}

impl FrontPage {
    pub const PATH: &str = "/_/matches";
    pub const MAX_BYTES: usize = 256 << 10;
    pub const MAX_NAME_CHARS: usize = 60;
    pub const MAX_WELCOME_CHARS: usize = 600;
    pub const MAX_WELCOME_LINES: usize = 10;
    pub const MAX_MATCHES: usize = 64;
    pub const MAX_RESULTS: usize = 20;

    /// A client need not trust the server.
    pub fn read(json: &[u8]) -> Result<Self, WireError> {
        if json.len() > Self::MAX_BYTES {
            return Err(WireError::Oversized);
        }
        serde_json::from_slice(json).map(Self::cleaned).map_err(|_| WireError::Malformed)
    }

    /// Within the limits, and with no text that could steer a screen.
    pub fn cleaned(mut self) -> Self {
        let lines = self.welcome.trim().lines().take(Self::MAX_WELCOME_LINES);
        let welcome = Vec::from_iter(lines.map(|line| clean(line, Self::MAX_WELCOME_CHARS))).join("\n");
        self.welcome = welcome.chars().take(Self::MAX_WELCOME_CHARS).collect::<String>().trim().into();
        self.matches.truncate(Self::MAX_MATCHES);
        self.results.truncate(Self::MAX_RESULTS);
        let matches = self.matches.iter_mut().map(|it| (&mut it.map, vec![&mut it.players]));
        let results = self.results.iter_mut().map(|it| (&mut it.map, vec![&mut it.winners, &mut it.others]));
        for (title, lists) in matches.chain(results).chain([(&mut self.name, Vec::new())]) {
            *title = clean(title, Self::MAX_NAME_CHARS);
            for names in lists {
                *names = names.iter().take(MAX_COLONIES).map(|name| clean_name(name)).collect();
            }
        }
        self
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_a_server_says_stays_text_and_within_bounds() {
        let players = vec!["A\u{202e}da\n".into(); 100];
        let sent = FrontPage {
            name: "\u{1b}[2J<b>Nest".into(),
            welcome: "Hello\r\n\u{7}there\n".repeat(100),
            matches: vec![ListedMatch { players, ..ListedMatch::default() }; 100],
            ..FrontPage::default()
        };
        let read = FrontPage::read(&serde_json::to_vec(&sent).unwrap()).unwrap();
        assert_eq!((read.name.as_str(), read.welcome), ("[2J<b>Nest", ["Hello\nthere"; 5].join("\n")));
        assert_eq!((read.matches.len(), &read.matches[0].players), (64, &vec!["Ada".to_owned(); 8]));
        assert_eq!(FrontPage::read(b"<html>"), Err(WireError::Malformed));
    }
}
