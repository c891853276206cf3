//! The screens, and what one leaves for the next.
//!
//! A screen never builds another. It names the next state, and inserts the resource that the state asks for.

use antfront_client_core::JoinOptions;
use antfront_client_core::playback::Playback;
use antfront_format::protocol::ReplayLink;
use antfront_format::replay::{Fault, Replay};
use antfront_server_core::HostSettings;
use bevy::prelude::*;

use super::party::Party;

#[derive(States, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Screen {
    Menu,
    Skirmish,
    Challenges,
    /// Takes a [`Resuming`] or a [`ToHost`], if there is one.
    Host,
    HostOnServer,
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
pub struct ToWatch {
    pub playback: Playback,
    /// Where to look first.
    pub place: Option<Vec2>,
    /// The link that it was opened by.
    pub link: Option<ReplayLink>,
}

impl ToWatch {
    /// From `tick`, or else from the start.
    pub fn new(replay: Replay, tick: Option<u32>) -> Result<Self, Fault> {
        let mut playback = Playback::new(replay)?;
        if let Some(tick) = tick {
            playback.head_for(tick);
        }
        Ok(Self { playback, place: None, link: None })
    }

    pub fn from_link(replay: Replay, link: ReplayLink) -> Result<Self, Fault> {
        Ok(Self { link: Some(link.clone()), ..Self::new(replay, link.at)? })
    }
}

/// A moment of a replay, to host for friends.
#[derive(Resource)]
pub struct ToHost(pub HostSettings);

/// Drops a screen's own resource as the screen is left, and with it whatever that held open.
pub fn forget<R: Resource>(mut commands: Commands) {
    commands.remove_resource::<R>();
}
