//! Named places on the screen, which the tutorial points at and the tests click.

use std::collections::BTreeMap;

use bevy_egui::egui::{Context, Id, Rect, Response};

/// Each place, with the frame in which it was last drawn.
#[derive(Clone, Default)]
struct Landmarks(BTreeMap<String, (u64, Rect)>);

fn with_landmarks<R>(ctx: &Context, read: impl FnOnce(&mut Landmarks, u64) -> R) -> R {
    let frame = ctx.cumulative_frame_nr();
    ctx.data_mut(|data| read(data.get_temp_mut_or_default(Id::NULL), frame))
}

fn is_fresh(drawn: u64, frame: u64) -> bool {
    drawn + 1 >= frame
}

pub fn landmark(response: &Response, name: &str) {
    landmark_at(&response.ctx, name, response.rect);
}

pub fn landmark_at(ctx: &Context, name: &str, rect: Rect) {
    with_landmarks(ctx, |landmarks, frame| landmarks.0.insert(name.to_owned(), (frame, rect)));
}

/// Where `name` was drawn in this frame or the one before.
pub fn find_landmark(ctx: &Context, name: &str) -> Option<Rect> {
    with_landmarks(ctx, |landmarks, frame| {
        landmarks.0.get(name).filter(|(drawn, _)| is_fresh(*drawn, frame)).map(|(_, rect)| *rect)
    })
}

pub fn all_landmarks(ctx: &Context) -> Vec<(String, Rect)> {
    with_landmarks(ctx, |landmarks, frame| {
        let fresh = landmarks.0.iter().filter(|(_, (drawn, _))| is_fresh(*drawn, frame));
        fresh.map(|(name, (_, rect))| (name.clone(), *rect)).collect()
    })
}
