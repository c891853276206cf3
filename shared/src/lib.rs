//! Antfront's rules, and what is sent and stored.
//!
//! Other programs are offered what these docs show: enough to open, verify and step a replay, and to write a bot
//! that reads a [`World`] and returns [`Command`]s. Later versions keep all of that. Hidden items, and the `serde`
//! forms of every type, serve the game's own crates and may change.

#![deny(clippy::float_arithmetic)]

#[doc(hidden)]
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
pub mod bots;
mod caste;
#[doc(hidden)]
pub mod clock;
#[doc(hidden)]
pub mod codec;
mod command;
#[allow(clippy::float_arithmetic, reason = "numbers for people's eyes, which the rules never read")]
mod display;
mod hash;
mod ids;
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
mod map;
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
mod math;
mod names;
#[doc(hidden)]
pub mod protocol;
pub mod replay;
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
mod rng;
#[doc(hidden)]
pub mod rules;
#[doc(hidden)]
pub mod scenario;
mod setup;
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
mod sim;
#[doc(hidden)]
pub mod snapshot;
#[forbid(clippy::float_arithmetic, clippy::cast_precision_loss)]
mod state;
#[doc(hidden)]
pub mod text_file;
mod world;

pub use caste::{Caste, PerCaste};
pub use command::{Command, Order, Refusal, TickInputs};
pub use hash::StateHash;
pub use ids::{ColonyId, SiteId, TeamId};
pub use map::{Map, SitePlan};
#[doc(hidden)]
pub use map::{MapKind, Obstacle, ObstacleKind, SiteKind};
pub use math::Point;
#[doc(hidden)]
pub use math::{Angle, Decimal, Length};
#[doc(hidden)]
pub use names::UnknownName;
#[doc(hidden)]
pub use rules::{CasteRules, Knob, RuleError, Rules, Switch};
#[doc(hidden)]
pub use setup::{Setup, SetupError};
#[doc(hidden)]
pub use sim::{Event, Kernels};
#[doc(hidden)]
pub use snapshot::SnapshotError;
pub use state::{Ant, Chamber, Colony, Outcome, Site};
#[doc(hidden)]
pub use state::{AntState, Ending, Errand, Fight, FoodLedger, Raider, RaiderPlace, Resident, Sighting};
pub use world::{Figures, World};

/// Game time is counted in ticks: tick N is the world after N steps.
pub const TICKS_PER_SECOND: u32 = 30;
#[doc(hidden)]
pub const MAX_COLONIES: usize = 8;
/// Rises whenever the simulation's logic changes. Balance is data, and travels with the match.
pub(crate) const RULES_REVISION: u32 = 1;
