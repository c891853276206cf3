//! The window. All use of Bevy is under here.
//!
//! `field` draws a world and takes orders on it. Everything else is a screen that gives it a world to draw, or a
//! menu over it.

pub mod field;
mod local_world;
mod screens;
mod session;
pub mod settings;
mod shell;
pub mod start;
pub mod theme;
mod tutorial;
mod viewer;

pub use shell::{Focus, Stage};

/// Short enough to read out to a friend.
fn random_seed() -> u64 {
    getrandom::u64().unwrap_or(1) % 1_000_000
}
