//! Lets a script read the screen.
//!
//! With `ANTFRONT_PROBE=FILE`, each frame replaces the file with the text and the landmarks that were drawn, and
//! where. It only reports: input still comes from the real mouse and keyboard.

use std::fs;
use std::path::PathBuf;

use bevy::prelude::*;
use bevy_egui::egui::{Rect, Shape};
use bevy_egui::{EguiContext, EguiFullOutput, EguiPostUpdateSet};
use serde_json::json;

use crate::theme;

#[derive(Resource)]
struct Probe(PathBuf);

pub fn plugin(app: &mut App) {
    if let Some(path) = std::env::var_os("ANTFRONT_PROBE") {
        let between = report.after(EguiPostUpdateSet::EndPass).before(EguiPostUpdateSet::ProcessOutput);
        app.insert_resource(Probe(path.into())).add_systems(PostUpdate, between);
    }
}

fn report(probe: Res<Probe>, drawn: Single<(&mut EguiContext, &EguiFullOutput)>) {
    let (mut context, EguiFullOutput(Some(output))) = drawn.into_inner() else { return };
    let ctx = context.get_mut();
    let mut found = theme::all_landmarks(ctx);
    for clipped in &output.shapes {
        collect_text(&clipped.shape, clipped.clip_rect, &mut found);
    }
    let in_pixels = |(text, rect): (String, Rect)| {
        let centre = rect.center() * output.pixels_per_point;
        json!({ "text": text, "x": centre.x as i32, "y": centre.y as i32 })
    };
    let items: Vec<_> = found.into_iter().map(in_pixels).collect();
    let report = json!({ "frame": ctx.cumulative_frame_nr(), "items": items });
    let draft = probe.0.with_extension("draft");
    if let Err(error) = fs::write(&draft, report.to_string()).and_then(|()| fs::rename(&draft, &probe.0)) {
        warn_once!("cannot write ANTFRONT_PROBE, {}: {error}", probe.0.display());
    }
}

fn collect_text(shape: &Shape, clip: Rect, found: &mut Vec<(String, Rect)>) {
    match shape {
        Shape::Vec(shapes) => shapes.iter().for_each(|shape| collect_text(shape, clip, found)),
        Shape::Text(text) => {
            let visible = text.visual_bounding_rect().intersect(clip);
            if visible.is_positive() {
                found.push((text.galley.text().to_owned(), visible));
            }
        }
        _ => {}
    }
}
