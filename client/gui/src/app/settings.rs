//! Loads the settings, and saves them whenever they change.

use bevy::prelude::*;
use bevy::render::renderer::RenderAdapterInfo;

use crate::field::is_software;
use crate::model::Notices;
use crate::model::settings::{Settings, SettingsFile};
use crate::model::shell::Machine;

/// The settings as they are in the store.
#[derive(Resource)]
struct Saved {
    file: SettingsFile,
    settings: Settings,
}

pub fn plugin(app: &mut App) {
    let (file, settings, problem) = SettingsFile::open(&*app.world().resource::<Machine>().store());
    if let Some(problem) = problem {
        tracing::warn!("{problem}");
        app.world_mut().resource_mut::<Notices>().keep(problem);
    }
    app.insert_resource(settings.clone())
        .insert_resource(Saved { file, settings })
        .add_systems(Startup, choose_detail)
        .add_systems(Last, save);
}

/// With no graphics card, a first start is in low detail.
fn choose_detail(saved: Res<Saved>, adapter: Res<RenderAdapterInfo>, mut settings: ResMut<Settings>) {
    settings.low_detail |= !saved.file.has_detail && is_software(&adapter);
}

fn save(
    settings: Res<Settings>,
    (mouse, touches): (Res<ButtonInput<MouseButton>>, Res<Touches>),
    machine: Res<Machine>,
    mut saved: ResMut<Saved>,
    mut notices: ResMut<Notices>,
) {
    // A slider is saved once, when it is let go.
    if *settings == saved.settings || mouse.pressed(MouseButton::Left) || touches.iter().next().is_some() {
        return;
    }
    saved.settings = settings.clone();
    if let Err(problem) = saved.file.save(&*machine.store(), &settings) {
        notices.warn(problem);
    }
}
