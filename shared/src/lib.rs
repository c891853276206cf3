//! What Antfront offers to other programs: enough to open, verify and step a replay, to write a bot that reads a
//! [`World`] and returns [`Command`]s, and to try it against a [`BuiltinBot`].
//!
//! Later versions keep all that these docs show. Two things serve only the game's own crates, and may change: the
//! `serde` forms of every type, and what a [`World`] wraps.

#![deny(missing_docs)]

mod bot;
pub mod replay;
mod world;

pub use antfront_sim::{
    Ant, Caste, Chamber, Colony, ColonyId, Command, Countdown, Creature, CreatureKind, Errand, Figures, Map, Order,
    Outcome, PerCaste, Point, Refusal, Site, SiteId, SiteKind, SitePlan, StateHash, TICKS_PER_SECOND, TeamId,
    TickInputs, Trait, UnknownName,
};

pub use self::bot::BuiltinBot;
pub use self::world::{StartError, World};
