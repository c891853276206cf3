//! Who gets a key: the field, or the screen over it.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;
use bevy_egui::egui::Key::{ArrowDown, ArrowUp, Escape, Tab};
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiInputSet, EguiPrimaryContextPass, egui};

use super::typing::Typing;
use super::{Current, Stage};
use crate::field::{Role, Scene};
use crate::model::settings::{Action, Settings};

/// Which input is left for the field, as of the last frame drawn.
#[derive(Resource, Default)]
pub struct Focus {
    pub keys_free: bool,
    pub pointer_free: bool,
}

/// The player's keys, while no menu or text field has them.
#[derive(SystemParam)]
pub struct Keys<'w, 's> {
    events: MessageReader<'w, 's, KeyboardInput>,
    keyboard: Res<'w, ButtonInput<KeyCode>>,
    settings: Res<'w, Settings>,
    focus: Res<'w, Focus>,
    shift: Local<'s, bool>,
}

pub struct Tap {
    pub action: Action,
    pub shift: bool,
}

impl Keys<'_, '_> {
    /// One by one and in order: a slow frame may hold several of the same key. Call it in every frame.
    pub fn taps(&mut self) -> Vec<Tap> {
        const SHIFT: [KeyCode; 2] = [KeyCode::ShiftLeft, KeyCode::ShiftRight];
        let mut taps = Vec::new();
        for event in self.events.read().filter(|event| !event.repeat) {
            if SHIFT.contains(&event.key_code) {
                *self.shift = event.state.is_pressed();
            } else if event.state.is_pressed() && self.focus.keys_free {
                taps.extend(
                    self.settings.keys.action_of(event.key_code).map(|action| Tap { action, shift: *self.shift }),
                );
            }
        }
        *self.shift = self.keyboard.any_pressed(SHIFT);
        taps
    }

    /// Down since an earlier frame.
    pub fn held(&self, action: Action) -> bool {
        let key = self.settings.keys.key(action);
        self.focus.keys_free && self.keyboard.pressed(key) && !self.keyboard.just_pressed(key)
    }
}

pub fn plugin(app: &mut App) {
    let systems = &mut app.world_mut().resource_mut::<EguiGlobalSettings>().into_inner().input_system_settings;
    systems.run_write_keyboard_input_messages_system = false;
    systems.run_write_ime_messages_system = false;
    app.init_resource::<Focus>()
        .add_systems(PreUpdate, pass_keys_to_egui.in_set(EguiInputSet::ReadBevyMessages))
        .add_systems(EguiPrimaryContextPass, find_focus.after(Stage::Screens));
}

fn find_focus(mut context: Single<&mut EguiContext>, current: Res<Current>, mut focus: ResMut<Focus>) {
    let ctx = context.get_mut();
    focus.pointer_free = current.on_field && ctx.memory(|memory| memory.top_modal_layer().is_none());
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
