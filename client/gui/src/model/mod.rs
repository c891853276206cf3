//! What the field and the screens share: the scene, the settings, notices, and which screen is open.

mod download;
mod experiment;
mod gui;
mod keyboard;
pub mod layout;
pub(crate) mod local_world;
mod navigation;
mod notices;
mod opening;
mod party;
pub mod scene;
pub mod settings;
pub mod shell;
pub mod sounds;
pub(crate) mod words;

use bevy::prelude::*;

pub(crate) use download::Download;
pub use experiment::Experiment;
pub(crate) use gui::Gui;
pub use keyboard::Focus;
pub(crate) use keyboard::{Keys, Tap};
pub(crate) use layout::FINGERTIP;
pub use layout::{Device, Form, Insets, Layout};
pub(crate) use navigation::{Attempt, Dialog, OnField, Resuming, ToHost, forget};
pub use navigation::{Screen, ToWatch};
pub use notices::Notices;
pub use party::Party;
pub(crate) use scene::{ConnectionStatus, Cut, LookAt, Ordered, PingAsked, PingShown, Quality};
pub use scene::{Role, Scene};
pub(crate) use sounds::Sound;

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
pub(crate) fn random_seed() -> u64 {
    getrandom::u64().unwrap_or(1) % 1_000_000
}
