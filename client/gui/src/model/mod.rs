//! What the field and the screens share: the scene, the settings, notices, and which screen is open.

mod download;
mod experiment;
mod gui;
mod keyboard;
pub mod layout;
pub mod local_world;
mod navigation;
mod notices;
mod opening;
mod party;
pub mod scene;
pub mod settings;
pub mod shell;
pub mod sounds;
pub mod words;

use bevy::prelude::*;

pub use download::Download;
pub use experiment::Experiment;
pub use gui::Gui;
pub use keyboard::{Focus, Keys, Tap};
pub use layout::{Device, FINGERTIP, Form, Insets, Layout};
pub use navigation::{Attempt, Dialog, OnField, Resuming, Screen, ToHost, ToWatch, forget};
pub use notices::Notices;
pub use party::Party;
pub use scene::{Connection, Cut, LookAt, Ordered, PingAsked, PingShown, Quality, Role, Scene};
pub use sounds::Sound;

/// The order of a frame.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The open screen gives the field a world to show.
    Feed,
    Field,
    /// The player's orders go to the server, or to a local world.
    Send,
    /// Everything that is drawn over the field.
    Screens,
}

/// Short enough to read out to a friend.
pub fn random_seed() -> u64 {
    getrandom::u64().unwrap_or(1) % 1_000_000
}
