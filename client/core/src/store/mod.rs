//! Where a client keeps things: folders on a computer, or a browser's storage.
//!
//! A store knows only names and bytes. What they mean is the same everywhere, and is not its business.

mod interface;
pub(crate) mod json;
mod memory;

pub use self::interface::{Claim, Item, ReplaySink, SETTINGS, Shelf, Store, damaged_name, new_replay_name};
pub use self::memory::MemoryStore;
