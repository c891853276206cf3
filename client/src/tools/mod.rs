//! The commands that need no window.

mod batch;
pub(crate) mod bench;
pub(crate) mod bot;
pub mod input;
pub(crate) mod inspect;
pub(crate) mod lists;
pub mod output;
pub(crate) mod simulate;
pub mod tournament;
mod trace;
pub(crate) mod verify;

pub use self::input::open_replay;
