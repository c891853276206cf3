//! Antfront's client. Nothing here is offered to other programs: use the binary, or `antfront-shared`.
#![doc(hidden)]

pub mod cli;
pub mod failure;
#[cfg(feature = "gui")]
pub mod gui;
pub mod home;
pub mod launch;
pub mod net;
pub mod playback;
pub mod session;
pub mod tools;
