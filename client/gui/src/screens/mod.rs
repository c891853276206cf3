//! Every screen. None of them uses another: each names the next `Screen`, and leaves what it needs in `model`.

mod backdrop;
mod challenges;
mod game;
mod host;
mod host_on_server;
mod join;
mod lab;
mod menu;
mod replays;
mod settings;
mod skirmish;
mod tutorial;
mod viewer;

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_plugins((backdrop::plugin, menu::plugin, skirmish::plugin, host::plugin, join::plugin, game::plugin));
    app.add_plugins((
        host_on_server::plugin,
        challenges::plugin,
        tutorial::plugin,
        replays::plugin,
        viewer::plugin,
        lab::plugin,
        settings::plugin,
    ));
}
