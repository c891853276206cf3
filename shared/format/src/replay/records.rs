//! What a replay stores besides ticks. Released files hold these types: add variants last, and change none.

use std::fmt::{self, Display};

use serde::{Deserialize, Serialize};

use antfront_sim::{ColonyId, Ending, Point, Setup, StateHash, TeamId, World};

use crate::colours::Colours;

/// What was known when the match began.
#[derive(Clone, Debug, PartialEq)]
pub struct Header {
    pub setup: Setup,
    /// The version of the program that wrote the file.
    pub game_version: String,
    /// The match's code on its server.
    pub code: String,
    /// Seconds since 1970, UTC.
    pub started_unix: i64,
    /// One for each colony.
    pub players: Vec<Player>,
    /// Format 1 has no place for them.
    pub colours: Colours,
}

impl Header {
    pub fn new(code: impl Display, started_unix: i64, players: Vec<Player>, setup: Setup) -> Self {
        let game_version = env!("CARGO_PKG_VERSION").to_owned();
        Self { setup, game_version, code: code.to_string(), started_unix, players, colours: Colours::default() }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Player {
    pub name: String,
    /// Whether the server played this colony from the start.
    pub bot: bool,
}

/// Something that happened to the match and not to the ants. No note changes the world.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Note {
    /// A player, or without a colony a spectator, came in.
    Joined {
        colony: Option<ColonyId>,
        name: String,
    },
    Dropped {
        colony: ColonyId,
    },
    /// A bot began to play for an absent player.
    TakenOver {
        colony: ColonyId,
    },
    Rejoined {
        colony: ColonyId,
    },
    Left {
        colony: ColonyId,
    },
    Kicked {
        colony: ColonyId,
    },
    Resigned {
        colony: ColonyId,
    },
    /// A player's world had gone wrong and was replaced.
    Repaired {
        colony: ColonyId,
    },
    Paused {
        colony: Option<ColonyId>,
    },
    Unpaused,
    /// The server was started again.
    Restarted,
    /// With a team, only that team heard it.
    Chat {
        name: String,
        team: Option<TeamId>,
        text: String,
    },
    Ping {
        colony: ColonyId,
        at: Point,
    },
}

impl Note {
    /// The team of a spectator's chat that only the other spectators heard.
    pub const SPECTATORS: TeamId = TeamId(0);

    /// Whether it was meant for one team alone.
    pub fn is_private(&self) -> bool {
        matches!(self, Self::Chat { team: Some(_), .. } | Self::Ping { .. })
    }

    /// The kind's name, and the colony that the note is about.
    pub fn topic(&self) -> (&'static str, Option<ColonyId>) {
        match *self {
            Self::Joined { colony, .. } => ("joined", colony),
            Self::Dropped { colony } => ("dropped", Some(colony)),
            Self::TakenOver { colony } => ("taken_over", Some(colony)),
            Self::Rejoined { colony } => ("rejoined", Some(colony)),
            Self::Left { colony } => ("left", Some(colony)),
            Self::Kicked { colony } => ("kicked", Some(colony)),
            Self::Resigned { colony } => ("resigned", Some(colony)),
            Self::Repaired { colony } => ("repaired", Some(colony)),
            Self::Paused { colony } => ("paused", colony),
            Self::Unpaused => ("unpaused", None),
            Self::Restarted => ("restarted", None),
            Self::Chat { .. } => ("chat", None),
            Self::Ping { colony, .. } => ("ping", Some(colony)),
        }
    }
}

impl Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let mut of = |colony: &ColonyId, what: &str| write!(f, "colony {} {what}", colony.number());
        match self {
            Self::Dropped { colony } => of(colony, "lost its connection"),
            Self::TakenOver { colony } => of(colony, "was taken over by a bot"),
            Self::Rejoined { colony } => of(colony, "came back"),
            Self::Left { colony } => of(colony, "left"),
            Self::Kicked { colony } => of(colony, "was kicked"),
            Self::Resigned { colony } => of(colony, "resigned"),
            Self::Repaired { colony } => of(colony, "was out of step, and was repaired"),
            Self::Paused { colony: Some(colony) } => of(colony, "paused the match"),
            Self::Ping { colony, .. } => of(colony, "marked the map"),
            Self::Joined { colony: Some(colony), name } => write!(f, "{name} joined as colony {}", colony.number()),
            Self::Joined { colony: None, name } => write!(f, "{name} came to watch"),
            Self::Paused { colony: None } => f.write_str("the match was paused"),
            Self::Unpaused => f.write_str("the match went on"),
            Self::Restarted => f.write_str("the server was restarted"),
            Self::Chat { name, team: None, text } => write!(f, "{name}: {text}"),
            Self::Chat { name, team: Some(Self::SPECTATORS), text } => write!(f, "{name}, to the spectators: {text}"),
            Self::Chat { name, team: Some(team), text } => write!(f, "{name}, to team {}: {text}", team.0),
        }
    }
}

/// A match's result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct End {
    pub tick: u32,
    pub hash: StateHash,
    pub winner: Option<TeamId>,
    pub by: EndReason,
}

impl End {
    /// The result of a world that has been played out.
    pub fn of(world: &World) -> Option<Self> {
        let outcome = world.outcome()?;
        let by = match outcome.by {
            Ending::Harvest => EndReason::Harvest,
            Ending::Countdown => EndReason::Countdown,
            Ending::Goal => EndReason::Goal,
            Ending::Queen | Ending::Battle => EndReason::Queen,
        };
        Some(Self { tick: world.tick(), hash: world.hash(), winner: outcome.winner, by })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum EndReason {
    /// Only one team's queens were left.
    Queen,
    /// Time ran out, and the harvest decided.
    Harvest,
    Resignation,
    /// The host ended the match, or quit.
    Host,
    /// Everyone had been away for too long.
    Abandoned,
    /// The server met a bug in this match.
    Fault,
    /// A team held its lead in the harvest through the countdown. Revision 1 has none.
    Countdown,
    /// A challenge's goal was reached, or its time ran out.
    Goal,
}

impl EndReason {
    /// Whether the simulation itself ended the match.
    pub fn is_played_out(self) -> bool {
        matches!(self, Self::Queen | Self::Harvest | Self::Countdown | Self::Goal)
    }

    /// For scripts, which know only these six.
    pub fn name(self) -> &'static str {
        match self {
            Self::Queen => "queen",
            Self::Harvest | Self::Countdown | Self::Goal => "harvest",
            Self::Resignation => "resignation",
            Self::Host => "host",
            Self::Abandoned => "abandoned",
            Self::Fault => "fault",
        }
    }
}
