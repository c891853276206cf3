//! The window. All use of Bevy is under here.
//!
//! `field` draws a world and takes orders on it. `session`, `viewer` and `tutorial` each give it a world to draw, and
//! `screens` are the menus that lead to them. All stand on `shell`, and are built from `parts` in one `theme`.

mod field;
mod local_world;
mod parts;
mod screens;
mod session;
mod settings;
mod shell;
mod start;
mod theme;
mod tutorial;
mod viewer;
mod words;

pub use start::run;

/// What `benches/frame.rs` needs to draw a field with no screen round it.
pub mod bench {
    pub use super::field::{Composer, DrawCalls, Frame, Ground, Role, Scene, View, plugin as field_plugin};
    pub use super::settings::Settings;
    pub use super::shell::{Focus, Notices, Stage};
    pub use super::theme::install as install_theme;
}

/// Short enough to read out to a friend.
fn random_seed() -> u64 {
    getrandom::u64().unwrap_or(1) % 1_000_000
}
