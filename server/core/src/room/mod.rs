//! Everything behind one match code: a lobby, its people, and the games that they play one after another.
//!
//! A room's shell calls `handle` for all that has come in, then `poll`, then carries out each `next_output`.

mod chat;
mod expiry;
mod finished;
mod joining;
mod leaving;
mod parking;
mod publishing;
mod requests;
mod revision;
mod roster;
mod rounds;
mod saving;
mod state;

pub use self::saving::ResumeError;
pub use self::state::Room;
