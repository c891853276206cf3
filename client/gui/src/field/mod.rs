//! Everything that is seen and heard of a world. The rest of the window fills in a [`Scene`], and reads
//! the player's orders back as messages.
//!
//! `art` and `ground` bake pictures, `frame` lists the sprites of one frame, and `render` draws them.
//! `hud` goes on top, and with `keys` it works the `controls`.

mod art;
mod battle;
mod camera;
mod controls;
mod frame;
mod ground;
mod hud;
mod keys;
mod lab;
mod orders;
mod render;
mod scene;
mod sound;
mod units;

use bevy::prelude::*;

use crate::model::Stage;
pub use art::{are_pictures_made, start_making_pictures};
pub use camera::View;
pub use controls::Selection;
pub use frame::{Composer, Frame};
pub use ground::Ground;
pub use hud::{TOP_BAR, paint_ant, paint_map};
pub use lab::Lab;
pub use render::{DrawCalls, is_software};
pub use scene::{Connection, LookAt, Ordered, PingAsked, PingShown, Quality, Role, Scene};
pub use sound::Sound;

/// The steps of `Stage::Field` in `Update`.
#[derive(SystemSet, Clone, Debug, PartialEq, Eq, Hash)]
enum Step {
    /// Is this still the same match, and still going forward?
    Notice,
    React,
}

pub fn plugin(app: &mut App) {
    app.configure_sets(Update, (Step::Notice, Step::React).chain().in_set(Stage::Field));
    app.add_plugins((
        scene::plugin,
        camera::plugin,
        ground::plugin,
        frame::plugin,
        render::plugin,
        controls::plugin,
        keys::plugin,
        hud::plugin,
        lab::plugin,
        sound::plugin,
    ));
}
