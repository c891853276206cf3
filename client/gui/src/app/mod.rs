//! What every screen stands on: the window, the order of systems, the keyboard and notices.

mod keyboard;
mod loading;
mod navigation;
mod notices;
mod probe;
mod typing;
mod window;

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use bevy_egui::{EguiContext, EguiPrimaryContextPass, PrimaryEguiContext, egui};

pub use keyboard::{Focus, Keys, Tap};
pub use navigation::{Current, Dialog, Screen, open};
pub use notices::Notices;
pub use window::{check_display, new_app};

use super::settings::Settings;
use crate::failure::Failure;
use crate::home::Home;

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

#[derive(Resource, Deref)]
pub struct Folders(pub Home);

/// What a screen needs to draw itself and to lead to another.
#[derive(SystemParam)]
pub struct Gui<'w, 's> {
    context: Single<'w, 's, &'static mut EguiContext, With<PrimaryEguiContext>>,
    pub commands: Commands<'w, 's>,
    pub settings: ResMut<'w, Settings>,
    pub notices: ResMut<'w, Notices>,
    pub dialog: ResMut<'w, Dialog>,
    pub home: Res<'w, Folders>,
}

impl Gui<'_, '_> {
    pub fn ctx(&mut self) -> egui::Context {
        self.context.get_mut().clone()
    }

    pub fn open(&mut self, screen: impl Screen) {
        self.commands.queue(|world: &mut World| open(world, screen));
    }

    /// Opens a screen that may have failed to load, or says why it did.
    pub fn open_or_warn(&mut self, screen: Result<impl Screen, Failure>) {
        match screen {
            Ok(screen) => self.open(screen),
            Err(failure) => self.notices.warn(failure.to_string()),
        }
    }
}

pub fn plugin(app: &mut App) {
    app.init_resource::<Current>()
        .init_resource::<Dialog>()
        .configure_sets(Update, (Stage::Feed, Stage::Field, Stage::Send).chain())
        .configure_sets(EguiPrimaryContextPass, (Stage::Field, Stage::Screens).chain())
        .add_plugins((window::plugin, loading::plugin, keyboard::plugin, notices::plugin, probe::plugin));
}
