//! Named places on the screen, which the tutorial points at and the tests click. Every control is one.

use bevy_egui::egui::{Context, Id, LayerId, Rect, Response};

#[derive(Clone)]
pub struct Landmark {
    pub name: String,
    pub rect: Rect,
    /// The part of `rect` that is not scrolled away or cut off.
    pub visible: Rect,
    pub layer: LayerId,
    pub is_control: bool,
}

#[derive(Clone, Default)]
struct Landmarks {
    pass: u64,
    this_pass: Vec<Landmark>,
    last_pass: Vec<Landmark>,
}

fn with_landmarks<R>(ctx: &Context, read: impl FnOnce(&mut Landmarks) -> R) -> R {
    let pass = ctx.cumulative_pass_nr();
    ctx.data_mut(|data| {
        let landmarks = data.get_temp_mut_or_default::<Landmarks>(Id::NULL);
        for _ in (landmarks.pass..pass).take(2) {
            std::mem::swap(&mut landmarks.last_pass, &mut landmarks.this_pass);
            landmarks.this_pass.clear();
        }
        landmarks.pass = pass;
        read(landmarks)
    })
}

fn add(ctx: &Context, landmark: Landmark) {
    with_landmarks(ctx, |landmarks| landmarks.this_pass.push(landmark));
}

/// Names a control.
pub fn landmark(response: &Response, name: &str) {
    let (rect, visible, layer) = (response.rect, response.interact_rect, response.layer_id);
    add(&response.ctx, Landmark { name: name.to_owned(), rect, visible, layer, is_control: true });
}

/// Names a control that is drawn on the field.
pub fn landmark_at(ctx: &Context, name: &str, rect: Rect) {
    add(ctx, Landmark { name: name.to_owned(), rect, visible: rect, layer: LayerId::background(), is_control: true });
}

/// Names a part of the field that is no control.
pub fn place_at(ctx: &Context, name: &str, rect: Rect) {
    add(ctx, Landmark { name: name.to_owned(), rect, visible: rect, layer: LayerId::background(), is_control: false });
}

/// Where `name` was drawn in this frame or the one before.
pub fn find_landmark(ctx: &Context, name: &str) -> Option<Rect> {
    with_landmarks(ctx, |landmarks| {
        let mut recent = landmarks.last_pass.iter().chain(&landmarks.this_pass);
        recent.rfind(|landmark| landmark.name == name).map(|landmark| landmark.rect)
    })
}

/// Those of the last frame that was finished.
pub fn all_landmarks(ctx: &Context) -> Vec<Landmark> {
    with_landmarks(ctx, |landmarks| landmarks.last_pass.clone())
}
