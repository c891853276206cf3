//! Who gets a key: the field, or the screen over it.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy_egui::egui::Key::{ArrowDown, ArrowUp, Escape, Tab};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::{EguiInputEvent, ModifierKeysState};
use bevy_egui::{EguiClipboard, EguiContext, EguiGlobalSettings, EguiInputSet, EguiPrimaryContextPass, egui};

use super::{Current, Stage};
use crate::gui::field::Lab;

/// Which input is left for the field, as of the last frame drawn.
#[derive(Resource, Default)]
pub struct Focus {
    pub keys_free: bool,
    pub pointer_free: bool,
}

pub fn plugin(app: &mut App) {
    app.world_mut()
        .resource_mut::<EguiGlobalSettings>()
        .input_system_settings
        .run_write_keyboard_input_messages_system = false;
    app.init_resource::<Focus>()
        .add_systems(PreUpdate, pass_keys_to_egui.in_set(EguiInputSet::ReadBevyMessages))
        .add_systems(EguiPrimaryContextPass, find_focus.after(Stage::Screens));
}

fn find_focus(mut context: Single<&mut EguiContext>, current: Res<Current>, mut focus: ResMut<Focus>) {
    let ctx = context.get_mut();
    focus.pointer_free = current.on_field && ctx.memory(|memory| memory.top_modal_layer().is_none());
    focus.keys_free = focus.pointer_free && !ctx.text_edit_focused() && !egui::Popup::is_any_open(ctx);
}

/// The keyboard's events in the order that they came.
#[derive(SystemParam)]
struct Typed<'w, 's> {
    keys: MessageReader<'w, 's, KeyboardInput>,
    focus_lost: MessageReader<'w, 's, KeyboardFocusLost>,
    held: Local<'s, ModifierKeysState>,
    clipboard: ResMut<'w, EguiClipboard>,
}

/// Stands in for `bevy_egui`'s own system, which gives every key the modifiers held at the end of the frame.
/// On a slow frame that turns Ctrl+V into a "v".
fn pass_keys_to_egui(
    mut typed: Typed,
    context: Single<(Entity, &mut EguiContext)>,
    focus: Res<Focus>,
    lab: Option<Res<Lab>>,
    mut to_egui: MessageWriter<EguiInputEvent>,
) {
    let (context, mut egui_context) = context.into_inner();
    let mut events = typed.drain();
    // In play, Tab and Space must not wander into buttons. The lab is all buttons, so it keeps them.
    if focus.keys_free && lab.is_none() {
        events.retain(|event| matches!(event, egui::Event::Key { key, pressed, .. } if *key == Escape || !pressed));
    } else if !focus.pointer_free && !egui_context.get_mut().egui_wants_keyboard_input() {
        // egui follows arrow keys only once Tab has put the focus somewhere.
        for event in &mut events {
            if let egui::Event::Key { key: key @ (ArrowDown | ArrowUp), pressed: true, .. } = event {
                *key = Tab;
            }
        }
    }
    to_egui.write_batch(events.into_iter().map(|event| EguiInputEvent { context, event }));
}

impl Typed<'_, '_> {
    fn drain(&mut self) -> Vec<egui::Event> {
        if self.focus_lost.read().count() > 0 {
            *self.held = default();
        }
        let mut events = Vec::new();
        for input in self.keys.read() {
            let pressed = input.state.is_pressed();
            let types = pressed && self.held.text_input_is_allowed();
            match &input.logical_key {
                Key::Shift => self.held.shift = pressed,
                Key::Control => self.held.ctrl = pressed,
                Key::Alt => self.held.alt = pressed,
                Key::Super | Key::Meta => self.held.win = pressed,
                // `text` has the accent of a dead key already joined to its letter.
                _ if types => {
                    let text = input.text.as_ref().filter(|text| !text.contains(char::is_control));
                    events.extend(text.map(|text| egui::Event::Text(text.to_string())));
                }
                _ => {}
            }
            let physical_key = bevy_to_egui_physical_key(&input.key_code);
            let Some(key) = bevy_to_egui_key(&input.logical_key).or(physical_key) else { continue };
            let modifiers = self.held.to_egui_modifiers();
            let shortcut = pressed && modifiers.command && !types;
            let pastes = shortcut && key == egui::Key::V || pressed && modifiers.shift && key == egui::Key::Insert;
            events.extend(match key {
                _ if pastes => self.clipboard.get_text().map(egui::Event::Paste),
                egui::Key::C if shortcut => Some(egui::Event::Copy),
                egui::Key::X if shortcut => Some(egui::Event::Cut),
                _ => Some(egui::Event::Key { key, physical_key, pressed, repeat: false, modifiers }),
            });
        }
        events
    }
}
