//! Lets a script read the screen.
//!
//! Each frame reports the text and the landmarks that were drawn, and their centres. A control that can be worked
//! also has its size. It only reports: input still comes from the real mouse, keyboard and fingers.

use bevy::prelude::*;
use bevy_egui::egui::{Context, Rect, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use serde_json::{Value, json};

use crate::model::shell::{Machine, Probe};
use crate::theme::{self, Landmark};

#[derive(Resource)]
struct Listener(Probe);

pub fn plugin(app: &mut App) {
    if let Some(probe) = app.world().resource::<Machine>().probe() {
        let between = report.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(Listener(probe)).add_systems(PostUpdate, between);
    }
}

fn report(listener: Res<Listener>, machine: Res<Machine>, drawn: Single<(&mut EguiContext, &EguiFullOutput)>) {
    let (mut context, EguiFullOutput(Some(output))) = drawn.into_inner() else { return };
    let ctx = context.get_mut();
    // A page counts in CSS pixels, and a desktop in the screen's own.
    let scale = if machine.page().is_some() { ctx.zoom_factor() } else { output.pixels_per_point };
    let item = |text: &str, rect: Rect| {
        let centre = rect.center() * scale;
        json!({ "text": text, "x": centre.x as i32, "y": centre.y as i32 })
    };
    let mut items = Vec::new();
    for landmark in theme::all_landmarks(ctx).into_iter().filter(|landmark| landmark.visible.is_positive()) {
        let can_be_worked = can_be_worked(ctx, &landmark);
        let mut item = item(&landmark.name, if can_be_worked { landmark.rect } else { landmark.visible });
        if can_be_worked {
            let size = (landmark.rect.size() * scale).round();
            (item["width"], item["height"]) = (Value::from(size.x as i32), Value::from(size.y as i32));
        }
        items.push(item);
    }
    for clipped in &output.shapes {
        each_text(&clipped.shape, clipped.clip_rect, &mut |text, rect| items.push(item(text, rect)));
    }
    listener.0(&json!({ "frame": ctx.cumulative_frame_nr(), "items": items }).to_string());
}

/// A control that the edge of the screen cuts off still counts, so that a test can find the fault.
fn can_be_worked(ctx: &Context, landmark: &Landmark) -> bool {
    let on_screen = landmark.rect.intersect(ctx.viewport_rect());
    let is_partly_scrolled_away = landmark.visible.height() < on_screen.height() - 1.0;
    landmark.is_control && !is_partly_scrolled_away && ctx.memory(|memory| memory.is_above_modal_layer(landmark.layer))
}

fn each_text(shape: &Shape, clip: Rect, found: &mut impl FnMut(&str, Rect)) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| each_text(shape, clip, found)),
        Shape::Text(text) => {
            let visible = text.visual_bounding_rect().intersect(clip);
            if visible.is_positive() {
                found(text.galley.text(), visible);
            }
        }
        _ => {}
    }
}
