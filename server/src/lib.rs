//! Antfront's server. This library is not offered to other programs: use the `antfront-server` program.

// `hub`, `room` and `game` are state machines. `net` is the shell that drives them over QUIC.
#[doc(hidden)]
pub mod config;
mod game;
#[doc(hidden)]
pub mod gate;
#[doc(hidden)]
pub mod hub;
#[doc(hidden)]
pub mod net;
#[doc(hidden)]
pub mod ops;
#[doc(hidden)]
pub mod reach;
#[doc(hidden)]
pub mod report;
#[doc(hidden)]
pub mod room;
mod server;
#[doc(hidden)]
pub mod storage;
mod throttle;

#[doc(hidden)]
pub use server::{Server, ServerHandle, StartError};
