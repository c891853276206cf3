//! Puts the window together, on an `App` that a shell has built.

mod dropped;
mod fonts;
mod keyboard;
mod loading;
mod navigation;
mod notices;
mod page_inputs;
mod probe;
mod settings;
mod style;
mod typing;

use antfront_client_core::JoinOptions;
use bevy::prelude::*;
use bevy_egui::EguiPrimaryContextPass;

use crate::model::shell::{Machine, Shell};
use crate::model::{self, Attempt, Experiment, Notices, Party, Screen, Stage, ToWatch};
use crate::{field, hud, screens};
pub use loading::Loading;
pub use navigation::is_on_purpose;

pub enum FirstScreen {
    Menu,
    /// The menu, which opens this as if it were dropped there.
    File(std::path::PathBuf),
    /// The menu, which says this.
    Problem(String),
    Game(Party),
    /// The Join screen, with the join under way.
    Join(JoinOptions),
    Replay(Box<ToWatch>),
    Lab(Box<Experiment>),
}

/// `app` already has Bevy's default plugins, a window and `EguiPlugin`.
pub fn install(app: &mut App, shell: Box<dyn Shell>, first: FirstScreen) {
    let (app, screen) = match first {
        FirstScreen::Menu => (app, Screen::Menu),
        FirstScreen::File(path) => (app.insert_resource(dropped::FirstFile(path)), Screen::Menu),
        FirstScreen::Problem(problem) => {
            app.world_mut().get_resource_or_init::<Notices>().keep(problem);
            (app, Screen::Menu)
        }
        FirstScreen::Game(party) => (app.insert_resource(party), Screen::Game),
        FirstScreen::Join(options) => {
            let ready = options.ready && !options.watch;
            let party = Party::join(&*shell, JoinOptions { ready: false, ..options }).ready(ready);
            (app.insert_resource(Attempt(party)), Screen::Join)
        }
        FirstScreen::Replay(replay) => (app.insert_resource(*replay), Screen::Viewer),
        FirstScreen::Lab(experiment) => (app.insert_resource(*experiment), Screen::Lab),
    };
    app.insert_resource(Machine(shell))
        .insert_state(screen)
        .configure_sets(Update, (Stage::Feed, Stage::Field, Stage::Send).chain())
        .configure_sets(EguiPrimaryContextPass, (Stage::Field, Stage::Screens).chain())
        .add_plugins((navigation::plugin, notices::plugin, settings::plugin, style::plugin, loading::plugin))
        .add_plugins((keyboard::plugin, page_inputs::plugin, dropped::plugin, fonts::plugin, probe::plugin))
        .add_plugins((model::scene::plugin, model::layout::plugin, model::sounds::plugin))
        .add_plugins((field::plugin, hud::plugin, screens::plugin));
}
