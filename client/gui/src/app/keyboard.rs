//! Who gets a key: the field, or the screen over it.

use bevy::prelude::*;
use bevy_egui::egui::Key::{ArrowDown, ArrowUp, Escape, Tab};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiInputSet, EguiPrimaryContextPass, egui};

use super::typing::Typing;
use crate::model::settings::Settings;
use crate::model::{Focus, OnField, Role, Scene, Stage};

pub fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().into_inner().input_system_settings;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_ime_messages_system = false;
    app.init_resource::<Focus>()
        .add_systems(PreUpdate, pass_keys_to_egui.in_set(EguiInputSet::ReadBevyMessages))
        .add_systems(EguiPrimaryContextPass, find_focus.after(Stage::Screens));
}

fn find_focus(mut context: Single<&mut EguiContext>, on_field: Res<OnField>, mut focus: ResMut<Focus>) {
    let ctx = context.get_mut();
    focus.pointer_free = on_field.0 && ctx.memory(|memory| memory.top_modal_layer().is_none());
    focus.keys_free = focus.pointer_free && !ctx.egui_wants_keyboard_input() && !egui::Popup::is_any_open(ctx);
}

fn pass_keys_to_egui(
    mut typing: Typing,
    context: Single<(Entity, &mut EguiContext)>,
    focus: Res<Focus>,
    scene: Res<Scene>,
    settings: Res<Settings>,
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    let (context, mut egui_context) = context.into_inner();
    let ctx = egui_context.get_mut();
    let mut events = typing.drain();
    if focus.keys_free {
        // A watcher's Tab leads into the buttons over the field. A player's must not: the doors' keys would go dead.
        let tabs = scene.role == Role::Watcher && settings.keys.action_of(KeyCode::Tab).is_none();
        let passes = |key| key == Escape || (key == Tab && tabs);
        events.retain(|event| matches!(event, egui::Event::Key { key, pressed, .. } if passes(*key) || !pressed));
    } else if !focus.pointer_free && !ctx.egui_wants_keyboard_input() {
        // egui follows arrow keys only once Tab has put the focus somewhere.
        for event in &mut events {
            if let egui::Event::Key { key: key @ (ArrowDown | ArrowUp), pressed: true, .. } = event {
                *key = Tab;
            }
        }
    }
    to_egui.write_batch(events.into_iter().map(|event| EguiInputEvent { context, event }));
}
