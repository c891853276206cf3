//! Playing on the field by pointer: pan, zoom, choose a place, ping.

use bevy::math::Vec2;
use bevy_egui::egui::{CursorIcon, Id, Response, Sense, vec2};

use super::context::Hud;
use super::keys::PAN_POINTS_PER_SECOND;
use super::targets::{Group, Target};
use crate::field::units::stretch;

/// A place is picked from this far away, in u, or in points if that is farther.
pub const PICK_RADIUS: f32 = 8.5;
const PICK_POINTS: f32 = 24.0;
/// Far enough to take in a place's label, which on a phone is not a button.
const FINGER_PICK_POINTS: f32 = 40.0;
const EDGE_POINTS: f32 = 3.0;
const ZOOM_PER_SCROLLED_POINT: f32 = 1.0035;

/// Pans, zooms and takes clicks. Returns the place under the pointer.
pub fn handle_on_field(hud: &mut Hud) -> Option<Target> {
    let camera = &mut hud.controls.camera;
    let ground = hud.ui.interact(camera.window, Id::new("ground"), Sense::CLICK | Sense::DRAG);
    camera.drag(ground.drag_delta());
    for pinch in &hud.gestures.pinches {
        camera.pinch(pinch.from, pinch.to, pinch.factor);
    }
    let (pointer, scroll, pinch, focused) = hud
        .ui
        .input(|input| (input.pointer.hover_pos(), input.smooth_scroll_delta().y, input.zoom_delta(), input.focused));
    // A phone has controls along its edges, and a finger does not hover.
    let follows_edges = hud.controls.settings.edge_pan && !hud.layout.finger && !hud.layout.is_phone();
    if let Some(pointer) = pointer.filter(|_| follows_edges && focused && !ground.dragged()) {
        let inner = camera.screen.shrink(EDGE_POINTS);
        let push = |value: f32, low, high| f32::from(value < low) - f32::from(value > high);
        let way = vec2(push(pointer.x, inner.left(), inner.right()), push(pointer.y, inner.top(), inner.bottom()));
        camera.drag(way * PAN_POINTS_PER_SECOND * hud.controls.time.delta_secs().min(0.2));
    }
    // A finger has gone by the time that its tap counts.
    camera.pointer = ground
        .hover_pos()
        .or(ground.interact_pointer_pos().filter(|_| ground.clicked()))
        .map(|pointer| camera.to_field(pointer));
    if let Some(pivot) = ground.hover_pos().filter(|_| scroll != 0.0 || pinch != 1.0) {
        camera.zoom_about(pivot, pinch * ZOOM_PER_SCROLLED_POINT.powf(scroll));
    }
    if ground.dragged() {
        hud.ui.ctx().set_cursor_icon(CursorIcon::Grabbing);
        return None;
    }
    let at = camera.pointer?;
    let target = target_on_field(hud, at);
    point_at(hud, &ground, at, target);
    target
}

pub fn target_on_field(hud: &Hud, at: Vec2) -> Option<Target> {
    let points = if hud.layout.is_phone() { FINGER_PICK_POINTS } else { PICK_POINTS };
    nearest_target(hud, at, (PICK_RADIUS * stretch(hud.world)).max(points / hud.controls.camera.zoom()))
}

pub fn nearest_target(hud: &Hud, at: Vec2, reach: f32) -> Option<Target> {
    let distance = |target: &Target| target.place(hud.world).distance(at);
    let near = Target::all(hud.world).filter(|target| distance(target) < reach && target.is_live(hud.world));
    near.min_by(|a, b| distance(a).total_cmp(&distance(b)))
}

/// Acts on a pointer that is over `at`, on the field or on the minimap.
pub fn point_at(hud: &mut Hud, response: &Response, at: Vec2, target: Option<Target>) {
    let controls = &mut *hud.controls;
    if response.secondary_clicked() {
        controls.select(None);
    } else if controls.selection.pinging || hud.ui.input(|input| input.modifiers.alt) {
        hud.ui.ctx().set_cursor_icon(CursorIcon::Crosshair);
        if response.clicked() {
            controls.ping(at);
        }
    } else if let Some(target) = target {
        hud.ui.ctx().set_cursor_icon(CursorIcon::PointingHand);
        offer(hud, response, target);
    } else if response.clicked() && controls.selection.group.is_some() {
        controls.select(None);
    }
}

/// Hovering previews the way to `target`, and a click chooses it. A pointer at rest leaves the keyboard's choice alone.
pub fn offer(hud: &mut Hud, response: &Response, target: Target) {
    let in_hand = hud.controls.scene.player().zip(hud.controls.selection.group);
    let suits = in_hand.is_some_and(|(colony, group)| {
        matches!(target, Target::Dig(..)) == (group == Group::Diggers) && target.suits(hud.world, colony, group.caste())
    });
    if suits && response.hovered() && hud.ui.input(|input| input.pointer.delta() != vec2(0.0, 0.0)) {
        hud.controls.selection.target = Some(target);
    }
    if response.clicked() {
        hud.controls.choose(target);
    }
}
