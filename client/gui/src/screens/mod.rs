//! The menus.

mod backdrop;
mod dropped;
mod host;
pub mod join;
pub mod lab;
pub mod menu;
pub mod replays;
mod settings;
pub mod skirmish;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        backdrop::plugin,
        menu::plugin,
        skirmish::plugin,
        host::plugin,
        join::plugin,
        replays::plugin,
        dropped::plugin,
        lab::plugin,
        settings::plugin,
    ));
}
