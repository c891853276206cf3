//! What the host can tell a running server, and its answers.

use std::fmt::{self, Display};

use antfront_server_core::{Actor, Ban, Hub, Kind, MatchRow, Period, Sanction};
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
        /// An id or a name seen in the last day, a key, an address, or a range such as 203.0.113.0/24
        #[arg(value_name = "WHO")]
        player: String,
        /// Refuse their address too, and so everyone behind their router
        #[arg(long)]
        address: bool,
        #[command(flatten)]
        #[serde(default)]
        sentence: Sentence,
    },
    /// Lift a ban
    Unban {
        /// A key, an address, a range or a name, as `bans` shows it
        #[arg(value_name = "WHO")]
        entry: String,
    },
    /// Keep someone from chatting and from marking the map
    Mute {
        /// As for `ban`
        who: String,
        #[command(flatten)]
        sentence: Sentence,
    },
    /// Lift a mute
    Unmute {
        /// As for `unban`
        who: String,
    },
    /// Show every ban and mute
    Bans,
    /// End a match now, with no winner, close a lobby, or give up a parked match
    End {
        /// Its code, as `list` shows it
        code: String,
    },
    /// Start no more matches, and exit when the last one ends
    Drain,
    /// Cancel a drain
    Undrain,
    /// Show whether the server is draining, keeps up, and has room on its disk
    Status,
    /// Read the configuration again, as SIGHUP does
    Reload,
}

#[derive(clap::Args, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Sentence {
    /// How long it lasts, such as 30m, 2h or 7d [default: until it is lifted]
    #[arg(long = "for", value_name = "TIME")]
    pub period: Option<Period>,
    /// Kept in the list, and told to them if they are here. Up to 240 characters
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    pub reason: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub draining: bool,
    pub overloaded: bool,
    pub matches: usize,
    pub free_disk_bytes: Option<u64>,
}

pub type AdminReply = Result<AdminAnswer, String>;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum AdminAnswer {
    Done(String),
    Matches(Vec<MatchRow>),
    Bans(Vec<Ban>),
    Status(Status),
}

impl AdminCommand {
    pub fn carry_out(self, hub: &mut Hub) -> AdminReply {
        let mut impose = |kind, who: String, by_address, Sentence { period, reason }| {
            hub.impose(
                &Actor::Host,
                Sanction { kind, who: &who, by_address, period, reason: &reason.unwrap_or_default() },
            )
        };
        let done = match self {
            Self::List => return Ok(AdminAnswer::Matches(hub.list())),
            Self::Bans => return Ok(AdminAnswer::Bans(hub.bans().to_vec())),
            Self::Say { text, code } => hub.say(&text, code.as_deref()),
            Self::Kick { player } => hub.kick(&Actor::Host, &player),
            Self::Ban { player, address, sentence } => impose(Kind::Ban, player, address, sentence),
            Self::Mute { who, sentence } => impose(Kind::Mute, who, false, sentence),
            Self::Unban { entry } => hub.lift(&Actor::Host, Kind::Ban, &entry),
            Self::Unmute { who } => hub.lift(&Actor::Host, Kind::Mute, &who),
            Self::End { code } => hub.end(&code).map(|done| hub.audit(&Actor::Host, done)),
            Self::Drain => {
                let done = hub.drain();
                Ok(hub.audit(&Actor::Host, done))
            }
            Self::Undrain => hub.undrain().map(|done| hub.audit(&Actor::Host, done)),
            Self::Status | Self::Reload => Err("Only a whole server can do that.".into()),
        };
        done.map(AdminAnswer::Done)
    }

    pub(crate) fn changes_bans(&self) -> bool {
        matches!(self, Self::Ban { .. } | Self::Unban { .. } | Self::Mute { .. } | Self::Unmute { .. })
    }
}

fn ban_line(ban: &Ban) -> String {
    let until = ban.until.and_then(|until| jiff::Timestamp::from_second(until).ok());
    format!("{:<26} {ban}", until.map_or("For good".into(), |until| format!("Until {}", until.strftime("%F %R UTC"))))
}

impl Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "Matches: {}{}", self.matches, if self.draining { ". Draining: no new one starts" } else { "" })?;
        writeln!(f, "Load: {}", if self.overloaded { "matches are falling behind" } else { "keeping up" })?;
        write!(f, "Free disk: {}", self.free_disk_bytes.map_or("unknown".into(), |bytes| format!("{} MB", bytes >> 20)))
    }
}

impl Display for AdminAnswer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Done(text) => f.write_str(text),
            Self::Status(status) => status.fmt(f),
            Self::Bans(bans) if bans.is_empty() => f.write_str("Nobody is banned or muted."),
            Self::Bans(bans) => f.write_str(&Vec::from_iter(bans.iter().map(ban_line)).join("\n")),
            Self::Matches(rows) if rows.is_empty() => f.write_str("No matches."),
            Self::Matches(rows) => f.write_str(&rows.iter().map(MatchRow::to_string).collect::<Vec<_>>().join("\n")),
        }
    }
}
