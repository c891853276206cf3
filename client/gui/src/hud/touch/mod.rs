//! Turns fingers into a pointer for egui, and into the gestures that one pointer cannot make.
//!
//! egui judges a frame's input by where the pointer ends up. A slow frame may hold a whole drag, or two taps, so
//! touches wait in a queue, and each frame is given one of a press, the moves after it, or a release.

mod hand;
#[cfg(test)]
mod tests;

use bevy::prelude::*;
use bevy::window::WindowEvent;
use bevy_egui::egui;
use bevy_egui::input::EguiInputEvent;
use bevy_egui::{EguiContext, EguiGlobalSettings, EguiInputSet};

use crate::model::Layout;
use crate::model::layout::Touched;
pub use hand::Gestures;
use hand::{Hand, Touch, allow_long_presses};

pub fn plugin(app: &mut App) {
    let mut settings = app.world_mut().resource_mut::<EguiGlobalSettings>();
    settings.input_system_settings.run_write_window_touch_messages_system = false;
    app.init_resource::<Gestures>().add_systems(PreUpdate, read_touches.in_set(EguiInputSet::ReadBevyMessages));
}

fn read_touches(
    mut window_events: MessageReader<WindowEvent>,
    context: Single<(Entity, &mut EguiContext)>,
    layout: Res<Layout>,
    mut touched: ResMut<Touched>,
    mut gestures: ResMut<Gestures>,
    mut to_egui: MessageWriter<EguiInputEvent>,
    mut hand: Local<Hand>,
) {
    let (context, mut egui_context) = context.into_inner();
    let ctx = egui_context.get_mut();
    for event in window_events.read() {
        match event {
            WindowEvent::TouchInput(touch) => {
                let at = egui::pos2(touch.position.x, touch.position.y) / ctx.zoom_factor();
                hand.add(Touch { id: touch.id, phase: touch.phase, at });
                **touched = true;
            }
            WindowEvent::MouseButtonInput(_) | WindowEvent::MouseWheel(_) => **touched = false,
            WindowEvent::WindowOccluded(window) if window.occluded => hand.let_go(),
            _ => {}
        }
    }
    allow_long_presses(ctx, **touched);
    let input = hand.next_frame(layout.field);
    *gestures = input.gestures;
    to_egui.write_batch(input.events.into_iter().map(|event| EguiInputEvent { context, event }));
}
