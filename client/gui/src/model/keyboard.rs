//! The keys that reach the field.

use bevy::ecs::system::SystemParam;
use bevy::input::keyboard::KeyboardInput;
use bevy::prelude::*;

use super::settings::{Action, Settings};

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
