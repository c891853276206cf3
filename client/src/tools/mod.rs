//! The commands that need no window.

mod batch;
pub mod bench;
pub mod bot;
pub mod inspect;
pub mod output;
pub mod simulate;
pub mod tournament;
pub mod verify;
