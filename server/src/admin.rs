//! What the host can tell a running server, and its answers.

use std::fmt::{self, Display};

use antfront_server_core::{Hub, MatchRow};
use serde::{Deserialize, Serialize};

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
        /// An id from `list`, as 7 or id:7, or a name that only one person has
        player: String,
    },
    /// Remove someone, and refuse their client key from now on
    Ban {
        /// An id from `list`, as 7 or id:7, or a name that only one person has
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
    /// End a match now, with no winner, close a lobby, or give up a parked match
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

impl AdminCommand {
    pub fn carry_out(self, hub: &mut Hub) -> AdminReply {
        let done = match self {
            Self::List => return Ok(AdminAnswer::Matches(hub.list())),
            Self::Say { text, code } => hub.say(&text, code.as_deref()),
            Self::Kick { player } => hub.kick(&player),
            Self::Ban { player, address } => hub.ban(&player, address),
            Self::Unban { entry } => hub.unban(&entry),
            Self::End { code } => hub.end(&code),
            Self::Drain => Ok(hub.drain()),
        };
        done.map(AdminAnswer::Done)
    }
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
