//! Bans and mutes: whom they are against, for how long, and what a moderator may type.

mod bans;
mod command;
mod period;
mod target;

pub use self::bans::{Ban, Bans, Kind};
pub(crate) use self::command::{ChatCommand, HELP};
pub use self::period::Period;
pub use self::target::{Range, Target};
