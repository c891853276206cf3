//! The menus, and the parts that several screens share.

mod backdrop;
pub mod game_menu;
pub mod graphs;
mod host;
pub mod join;
pub mod lab;
pub mod map_picker;
pub mod menu;
pub mod page;
pub mod replays;
pub mod seats;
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
        lab::plugin,
        settings::plugin,
    ));
}
