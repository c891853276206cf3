//! What happens between two screens, and after the last.

use bevy::prelude::*;
use bevy::state::state::StateTransitionSystems;
use bevy::window::ExitSystems;

use crate::model::{Dialog, OnField, Party, Scene, Screen};

/// What Bevy exits with after Ctrl+C, which is one more way to quit.
const INTERRUPTED: u8 = 130;

pub fn plugin(app: &mut App) {
    let between = clear_up.in_set(StateTransitionSystems::TransitionSchedules);
    app.init_resource::<OnField>()
        .init_resource::<Dialog>()
        .add_systems(StateTransition, between.run_if(on_message::<StateTransitionEvent<Screen>>))
        .add_systems(Last, leave_game.after(ExitSystems).run_if(is_quitting));
}

fn clear_up(world: &mut World) {
    let next = *world.resource::<State<Screen>>().get();
    let on_field = matches!(next, Screen::Tutorial | Screen::Viewer | Screen::Lab);
    if std::mem::replace(&mut world.resource_mut::<OnField>().0, on_field) || on_field {
        world.insert_resource(Scene::default());
    }
    world.insert_resource(Dialog::None);
    if !matches!(next, Screen::Game | Screen::Viewer) {
        leave_game(world);
    }
}

/// Whether the player asked for this exit. After any other, such as a lost graphics device, a hosted match can resume.
pub fn is_on_purpose(exit: &AppExit) -> bool {
    exit.is_success() || *exit == AppExit::from_code(INTERRUPTED)
}

fn is_quitting(mut exits: MessageReader<AppExit>) -> bool {
    exits.read().any(is_on_purpose)
}

fn leave_game(world: &mut World) {
    if let Some(party) = world.remove_resource::<Party>() {
        party.leave();
    }
}
