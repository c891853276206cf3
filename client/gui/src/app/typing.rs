//! Turns the keyboard's events into egui's, in the order that they came.
//!
//! `bevy_egui` reads keys and composed letters apart, and gives every key the modifiers held at the end of the frame.
//! On a slow frame that turns Ctrl+V into "v", and "fête" into "fteê".
//!
//! A paste comes out empty. A shell that has a clipboard fills it in.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::{Key, KeyboardFocusLost, KeyboardInput};
use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui;
use bevy_egui::egui::{Event, ImeEvent};
use bevy_egui::helpers::{bevy_to_egui_key, bevy_to_egui_physical_key};
use bevy_egui::input::ModifierKeysState;

#[derive(SystemParam)]
pub struct Typing<'w, 's> {
    window_events: MessageReader<'w, 's, WindowEvent>,
    focus_lost: MessageReader<'w, 's, KeyboardFocusLost>,
    held: Local<'s, ModifierKeysState>,
}

impl Typing<'_, '_> {
    pub fn drain(&mut self) -> Vec<Event> {
        if self.focus_lost.read().count() > 0 {
            *self.held = default();
        }
        let mut events = Vec::new();
        for event in self.window_events.read() {
            match event {
                WindowEvent::KeyboardInput(input) => {
                    events.extend(text(input, &mut self.held));
                    events.extend(key(input, &self.held));
                }
                WindowEvent::Ime(Ime::Preedit { value, .. }) => {
                    events.push(Event::Ime(ImeEvent::Preedit { text: value.clone(), active_range_chars: None }));
                }
                WindowEvent::Ime(Ime::Commit { value, .. }) => events.push(Event::Ime(ImeEvent::Commit(value.clone()))),
                _ => {}
            }
        }
        events
    }
}

/// What a key types. A modifier types nothing, and is noted in `held`.
fn text(input: &KeyboardInput, held: &mut ModifierKeysState) -> Option<Event> {
    let pressed = input.state.is_pressed();
    match input.logical_key {
        Key::Shift => held.shift = pressed,
        Key::Control => held.ctrl = pressed,
        Key::Alt => held.alt = pressed,
        Key::Super | Key::Meta => held.win = pressed,
        _ => {}
    }
    let text = input.text.as_ref().filter(|text| !text.contains(char::is_control))?;
    (pressed && held.text_input_is_allowed()).then(|| Event::Text(text.to_string()))
}

fn key(input: &KeyboardInput, held: &ModifierKeysState) -> Option<Event> {
    let physical_key = bevy_to_egui_physical_key(&input.key_code);
    let key = bevy_to_egui_key(&input.logical_key).or(physical_key)?;
    let (pressed, modifiers) = (input.state.is_pressed(), held.to_egui_modifiers());
    let shortcut = pressed && modifiers.command && !held.text_input_is_allowed();
    let pastes = shortcut && key == egui::Key::V || pressed && modifiers.shift && key == egui::Key::Insert;
    match key {
        _ if pastes => Some(Event::Paste(String::new())),
        egui::Key::C if shortcut => Some(Event::Copy),
        egui::Key::X if shortcut => Some(Event::Cut),
        _ => Some(Event::Key { key, physical_key, pressed, repeat: false, modifiers }),
    }
}
