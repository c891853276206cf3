//! The front of the server: who may connect, and which room they go to.
//!
//! The hub holds no world, so every call returns at once. After each, its shell carries out every `next_output`.

mod address_limits;
mod admin;
mod front_page;
mod joining;
mod moderating;
mod parked;
mod state;
mod visitors;

pub use self::admin::{MatchRow, PersonRow};
pub use self::moderating::{Actor, Sanction};
pub use self::state::{Census, Hub};
