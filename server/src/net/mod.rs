//! The shell round the hub and the rooms: sockets and tasks.
//!
//! Connections and rooms run on separate runtimes, so a heavy tick never holds up anyone's packets.

pub(crate) mod certificates;
pub(crate) mod connection;
pub mod line;
pub mod listener;
mod outbox;
pub(crate) mod room_task;
pub(crate) mod switchboard;
pub mod transport;
pub mod udp;
mod window;
#[cfg(test)]
mod window_tests;
