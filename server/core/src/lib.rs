//! Antfront's server as state machines. They do no I/O and read no clock, so they also run in a browser.
//!
//! A client's bytes pass its [`Gate`]. The [`Hub`] decides who may join, and which [`Room`] they go to. A room holds a
//! lobby, and the games that its people play one after another. Each of these gives orders that a shell carries out.
//! The `antfront-server` crate is the shell with sockets and files, and [`Host`] is one with neither.

#![warn(unreachable_pub)]

mod game;
mod gate;
mod host;
mod hub;
mod input;
mod limits;
mod line_up;
mod memory_store;
mod moderation;
mod output;
mod peer;
mod room;
mod seating;
mod settings;
mod stored;
mod surroundings;
mod throttle;
mod time;

pub use gate::{Gate, Incoming};
pub use host::{Host, HostOutput};
pub use hub::{Actor, Census, Hub, MatchRow, PersonRow, Sanction};
pub use input::{Newcomer, Opening, RoomInput, Source};
pub use limits::{LimitError, Limits};
pub use line_up::{Contestant, LineUp};
pub use memory_store::{MemoryStore, Write};
pub use moderation::{Ban, Bans, Kind, Period, Range, Target};
pub use output::{
    AuditEntry, HubOutput, HubWrite, PersonSummary, Presence, Report, RoomEvent, RoomOutput, RoomWrite, Summary,
};
pub use peer::{Household, Origin, PeerId, Transport};
pub use room::{ResumeError, Room};
pub use seating::Seating;
pub use settings::{HostSettings, Preset, Signboard, Start};
pub use stored::{ParkedGame, SavedGame, Stored};
pub use surroundings::Surroundings;
pub use throttle::Throttle;
