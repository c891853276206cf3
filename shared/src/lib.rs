//! What Antfront offers to other programs: enough to open, verify and step a replay, and to write a bot that reads a
//! [`World`] and returns [`Command`]s.
//!
//! Later versions keep all that these docs show. The `serde` forms of every type serve the game's own crates, and may
//! change.

pub use antfront_sim::{
    Ant, Caste, Chamber, Colony, ColonyId, Command, Figures, Map, Order, Outcome, PerCaste, Point, Refusal, Site,
    SiteId, SitePlan, StateHash, TICKS_PER_SECOND, TeamId, TickInputs, World,
};

/// Recorded matches.
pub mod replay {
    pub use antfront_format::replay::{Cursor, Fault, OpenError, Replay};
}
