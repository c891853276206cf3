//! Antfront's client. Other programs are offered one thing from it: a [`Seat`] for a bot of their own. The types that
//! such a bot reads and returns are in `antfront_shared`.

#[doc(hidden)]
pub mod cli;
#[doc(hidden)]
pub mod failure;
#[doc(hidden)]
pub mod home;
mod launch;
#[doc(hidden)]
pub mod net;
mod register;
mod seat;
#[doc(hidden)]
pub mod tools;
#[cfg(feature = "gui")]
mod window;

pub use seat::{PlayError, Seat};
