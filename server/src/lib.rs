//! The `antfront-server` program's parts: the shell of sockets and files round `antfront_server_core`.
//!
//! This library is not offered to other programs. It is public only for the game, which can host, and for the tests.
#![doc(hidden)]
#![warn(unreachable_pub)]

mod admin;
pub mod config;
mod handle;
mod lock;
pub mod net;
pub mod ops;
pub mod reach;
pub mod report;
mod server;
pub mod storage;
pub mod web;

pub use handle::ServerHandle;
pub use server::{Server, StartError};
