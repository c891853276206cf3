//! The screens, and what one leaves for the next.
//!
//! A screen never builds another. It names the next state, and inserts the resource that the state asks for.

use antfront_client_core::JoinOptions;
use antfront_client_core::playback::Playback;
use bevy::prelude::*;

use super::party::Party;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Menu,
    Skirmish,
    Challenges,
    /// Takes a [`Resuming`], if there is one.
    Host,
    /// Takes an [`Attempt`], if there is one.
    Join,
    /// A lobby, its match and the results. Needs a [`Party`].
    Game,
    Tutorial,
    Replays,
    /// Takes a [`ToWatch`]. A [`Party`] stays connected behind it, so that a rematch is still possible.
    Viewer,
    /// Takes an `Experiment`.
    Lab,
}

/// Whether the open screen has a world of its own to show. If not, a battle plays behind it.
#[derive(Resource, Default, PartialEq)]
pub struct OnField(pub bool);

/// What lies over the open screen.
#[derive(Resource, Clone, Copy, Default, PartialEq, Eq)]
pub enum Dialog {
    #[default]
    None,
    Menu,
    Settings,
}

/// The player's seat in a game that they hosted, and that has not ended.
#[derive(Resource)]
pub struct Resuming(pub JoinOptions);

/// A join that is under way, or has been refused.
#[derive(Resource)]
pub struct Attempt(pub Party);

#[derive(Resource)]
pub struct ToWatch(pub Playback);

/// Drops a screen's own resource as the screen is left, and with it whatever that held open.
pub fn forget<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}
