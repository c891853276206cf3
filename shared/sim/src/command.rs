//! All that a player can do to the world: set a door, or pick where to gather.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::{Caste, ColonyId, SiteId};

/// Sets a chamber's order. Both kinds set an absolute value, so a repeat is harmless.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Command {
    /// Shuts the door, or opens it toward a nest: to raid an enemy's, or to guard a friend's.
    Door {
        /// Whose door.
        chamber: Caste,
        /// None shuts it.
        toward: Option<ColonyId>,
    },
    /// Workers collect at the site, and what they bring feeds the chamber `feeds`. Other castes guard the site.
    Gather {
        /// Whose door.
        chamber: Caste,
        /// Where they go.
        site: SiteId,
        /// Which caste the food hatches, or at a spoil heap, which chamber is dug. It counts only for workers.
        feeds: Caste,
    },
}

/// What a chamber is set to. An ant copies it at the door, and takes no other until it is home.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Order {
    /// Nobody leaves.
    #[default]
    Shut,
    /// Raids an enemy's nest, or guards a friend's.
    Fight {
        /// Whose nest.
        toward: ColonyId,
    },
    /// Workers collect at a site. Other castes guard it.
    Gather {
        /// Where they go.
        site: SiteId,
        /// Which caste the food hatches, or at a spoil heap, which chamber is dug. It counts only for workers.
        feeds: Caste,
    },
}

/// The commands of one tick, applied in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TickInputs {
    /// Each with the colony that gives it.
    pub commands: Vec<(ColonyId, Command)>,
}

/// Why a command is ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
#[non_exhaustive]
pub enum Refusal {
    /// The world has an outcome.
    #[error("the match is over")]
    MatchOver,
    /// The colony that gives it does not exist.
    #[error("there is no such colony")]
    NoSuchColony,
    /// The colony that gives it is out of the match.
    #[error("your queen is dead, so you can only watch")]
    QueenDead,
    /// It leads to a nest that does not exist.
    #[error("there is no such nest")]
    NoSuchNest,
    /// It leads to a site that does not exist.
    #[error("there is no such food site")]
    NoSuchSite,
    /// Fighters may not guard a living enemy's seeds.
    #[error("an enemy's seeds are too near its nest to guard. Raid the nest, or guard other food")]
    EnemySeeds,
    /// Only a nest's own workers go to its spoil heap.
    #[error("only a nest's own workers can dig it")]
    NotYourDig,
    /// That chamber is finished, or as many are as may be.
    #[error("that chamber cannot be enlarged any more")]
    NothingToDig,
    /// Workers have nothing to fetch from a herd.
    #[error("a herd pays whoever guarded it last. Send a wave of fighters")]
    NothingToCarry,
    /// In a challenge, the rival's nest can be raided only if its queen is the goal.
    #[error("that nest cannot be raided in this challenge")]
    Sealed,
    /// In a challenge, the rival follows its script and takes no commands.
    #[error("that colony follows the challenge's script")]
    Scripted,
}

impl Command {
    /// The chamber that it sets.
    pub fn chamber(self) -> Caste {
        match self {
            Self::Door { chamber, .. } | Self::Gather { chamber, .. } => chamber,
        }
    }

    /// What it sets the chamber to.
    pub fn order(self) -> Order {
        match self {
            Self::Door { toward: None, .. } => Order::Shut,
            Self::Door { toward: Some(toward), .. } => Order::Fight { toward },
            Self::Gather { site, feeds, .. } => Order::Gather { site, feeds },
        }
    }
}

impl Order {
    /// The command that gives a chamber this order.
    pub fn command(self, chamber: Caste) -> Command {
        match self {
            Self::Shut => Command::Door { chamber, toward: None },
            Self::Fight { toward } => Command::Door { chamber, toward: Some(toward) },
            Self::Gather { site, feeds } => Command::Gather { chamber, site, feeds },
        }
    }
}

impl fmt::Display for Command {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Door { chamber, toward: None } => write!(f, "shut the {chamber} door"),
            Self::Door { chamber, toward: Some(nest) } => {
                write!(f, "open the {chamber} door toward nest {}", nest.number())
            }
            Self::Gather { chamber: Caste::Worker, site, feeds } => {
                write!(f, "gather at site {} to feed the {feeds} chamber", site.number())
            }
            Self::Gather { chamber, site, .. } => write!(f, "open the {chamber} door to guard site {}", site.number()),
        }
    }
}
