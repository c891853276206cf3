//! What the host can tell a running server, and its answers.

use std::fmt::{self, Display};
use std::net::SocketAddr;

use antfront_sim::clock::Clock;
use serde::{Deserialize, Serialize};

use antfront_format::secret::Digest;

#[derive(clap::Subcommand, Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdminCommand {
    /// Show every match and who is in it
    List,
    /// Write in the chat of every match
    Say {
        /// One line of up to 240 characters
        #[arg(allow_hyphen_values = true)]
        text: String,
        /// Only in this match
        #[arg(long = "match", value_name = "CODE")]
        code: Option<String>,
    },
    /// Remove someone from their match
    Kick {
        /// An id from `list`, or a name that only one person has
        player: String,
    },
    /// Remove someone, and refuse their client key from now on
    Ban {
        /// An id from `list`, or a name that only one person has
        player: String,
        /// Refuse their address too, and so everyone behind their router
        #[arg(long)]
        address: bool,
    },
    /// Lift a ban
    Unban {
        /// A key or an address, as `ban` printed it
        #[arg(value_name = "KEY-OR-ADDRESS")]
        entry: String,
    },
    /// End a match now, with no winner, or close a lobby
    End {
        /// Its code, as `list` shows it
        code: String,
    },
    /// Start no more matches, and exit when the last one ends
    Drain,
}

pub type AdminReply = Result<AdminAnswer, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdminAnswer {
    Done(String),
    Matches(Vec<MatchRow>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MatchRow {
    #[serde(rename = "match")]
    pub code: String,
    /// `lobby` or `playing`.
    pub phase: String,
    pub tick: u32,
    pub people: Vec<PersonRow>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PersonRow {
    pub id: u64,
    pub name: String,
    /// From 1. A spectator has none.
    pub colony: Option<u8>,
    /// Someone who is away has none.
    pub address: Option<SocketAddr>,
    pub key: Digest,
}

impl Display for AdminAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Done(text) => f.write_str(text),
            Self::Matches(rows) if rows.is_empty() => f.write_str("No matches."),
            Self::Matches(rows) => f.write_str(&rows.iter().map(MatchRow::to_string).collect::<Vec<_>>().join("\n")),
        }
    }
}

impl Display for MatchRow {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}: {}, {}", self.code, self.phase, Clock(self.tick))?;
        for PersonRow { id, name, colony, address, key } in &self.people {
            let seat = colony.map_or("watching".to_owned(), |colony| format!("colony {colony}"));
            let address = address.map_or("away".to_owned(), |address| address.to_string());
            write!(f, "\n  id {id:<6} {name:<24} {seat}  {address:<21}  key {key}")?;
        }
        Ok(())
    }
}
