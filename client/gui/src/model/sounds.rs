//! The sounds that any part of the window can ask for.

use bevy::prelude::*;

pub fn plugin(app: &mut App) {
    app.add_message::<Sound>();
}

/// Written as a message, it is played at the interface's volume.
#[derive(Message, Clone, Copy, Debug, PartialEq)]
pub enum Sound {
    Click,
    Confirm,
    Refuse,
    Chat,
    Victory,
    Defeat,
    DoorOpen,
    DoorShut,
    Alarm,
    News,
    Ping,
    Bite,
    Crunch,
    Acid,
    Leap,
    Step,
    Rumble,
    Thud,
}
