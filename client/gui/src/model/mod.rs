//! What the field and the screens share: the scene, the settings, notices, and which screen is open.

mod keyboard;
pub mod layout;
pub mod local_world;
mod navigation;
mod notices;
pub mod scene;
pub mod settings;
pub mod sounds;
pub mod words;

use bevy::prelude::*;

pub use keyboard::{Focus, Keys, Tap};
pub use layout::{Device, FINGERTIP, Form, Insets, Layout};
pub use notices::Notices;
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
