//! Antfront's authoritative server. Nothing here is offered to other programs: use the binary.
//!
//! `hub`, `room` and `game` are state machines. `net` is the shell that drives them over QUIC.
#![doc(hidden)]

pub mod config;
mod game;
pub mod gate;
pub mod hub;
pub mod net;
pub mod ops;
pub mod peer;
pub mod reach;
pub mod room;
mod server;
pub mod storage;
mod throttle;

pub use server::{Server, ServerHandle, StartError};
