//! Lines and rings over the field: the way that an order leads, and pings.

use antfront_sim::{Caste, ColonyId};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Stroke, Vec2, vec2};

use super::context::Hud;
use super::controls::is_for_fighters;
use super::names;
use super::paint::text_width;
use super::pointer::PICK_RADIUS;
use super::targets::{Group, Target};
use crate::field::units::stretch;

use crate::theme;

const SENT_SECONDS: f32 = 1.2;

pub fn show(hud: &Hud, hovered: Option<Target>) {
    let camera = &hud.controls.camera;
    let painter = &hud.ui.painter().with_clip_rect(camera.window);
    if let Some((_, colony)) = hud.controls.commander() {
        show_way(hud, painter, colony, hovered);
    }
    for (at, colour, age) in hud.controls.alerts.beacons(hud.seconds) {
        beacon(hud, painter, hud.layout.free.shrink(12.0).clamp(camera.to_screen(at)), 46.0, colour, age);
    }
}

pub fn on_screen(hud: &Hud, target: Target) -> Pos2 {
    hud.controls.camera.to_screen(target.place(hud.world))
}

pub fn ring_radius(hud: &Hud) -> f32 {
    (PICK_RADIUS * stretch(hud.world) * hud.controls.camera.zoom()).max(16.0)
}

/// Rings that spread from a ping or an alert.
pub fn beacon(hud: &Hud, painter: &Painter, centre: Pos2, radius: f32, colour: Color32, age: f32) {
    for lag in [0.0, 0.5] {
        let spread = if hud.controls.settings.reduced_motion { 0.2 + lag * 0.6 } else { (age + lag).fract() };
        painter.circle_stroke(
            centre,
            radius * (0.1 + 0.9 * spread),
            (1.0 + radius / 20.0, colour.gamma_multiply(1.0 - spread)),
        );
    }
}

/// The order that is being chosen, or else the one just given.
fn show_way(hud: &Hud, painter: &Painter, colony: ColonyId, hovered: Option<Target>) {
    let selection = &hud.controls.selection;
    let chosen = match (selection.group, hovered) {
        (Some(group), _) => selection.target.map(|target| (group, target)),
        (None, Some(site @ Target::Site(id))) => {
            let group = if is_for_fighters(hud.world, id) { Group::Fighters } else { Group::Chamber(Caste::Worker) };
            site.suits(hud.world, colony, group.caste()).then_some((group, site))
        }
        (None, _) => None,
    };
    let home = on_screen(hud, Target::Nest(colony));
    if let Some((target, when)) = selection.sent.filter(|(_, when)| hud.seconds - when < SENT_SECONDS) {
        let left = 1.0 - (hud.seconds - when) / SENT_SECONDS;
        way(hud, painter, home, on_screen(hud, target), ring_radius(hud), theme::GOOD.gamma_multiply(left));
    } else if let Some((group, target)) = chosen {
        let to = on_screen(hud, target);
        way(hud, painter, home, to, ring_radius(hud), theme::TEXT);
        // A phone's tray says it instead.
        if hud.layout.is_phone() {
            return;
        }
        let errand = names::errand(&hud.controls.scene, hud.world, colony, group.caste(), target);
        let text = format!("{}: {errand}", group.name());
        let size = vec2(text_width(painter, &text, theme::bold(14.0)) + 20.0, 26.0);
        let room = hud.layout.free.shrink2(size / 2.0 + vec2(8.0, 8.0));
        // Clear of the ring, and of the tray of destinations.
        let room = room.with_max_y((room.bottom() - 120.0).max(room.top()));
        let to = to - vec2(0.0, ring_radius(hud) + 46.0);
        let plate = Rect::from_center_size(pulled_inside(room, to), size);
        theme::place_at(painter.ctx(), "errand", plate);
        painter.rect_filled(plate, 13, theme::TEXT);
        painter.text(plate.center(), Align2::CENTER_CENTER, text, theme::bold(14.0), theme::SOIL);
    }
}

/// Marching dashes from a nest to a ring round its target.
pub fn way(hud: &Hud, painter: &Painter, from: Pos2, to: Pos2, radius: f32, colour: Color32) {
    let dash = (radius * 0.8).min(12.0);
    let stroke = Stroke::new(dash / 4.0, colour);
    painter.circle_stroke(to, radius, stroke);
    let (heading, length) = ((to - from).normalized(), from.distance(to) - radius);
    let march = if hud.controls.settings.reduced_motion { 0.0 } else { (hud.seconds * 2.0).fract() };
    for index in 0..(length / (2.0 * dash)) as u32 {
        let start = from + heading * (index as f32 + march) * 2.0 * dash;
        if painter.clip_rect().expand(dash).contains(start) && start.distance(from) + dash < length {
            painter.line_segment([start, start + heading * dash], stroke);
        }
    }
}

/// Where the line from the middle of `room` to `point` leaves it, or `point` if it is inside.
pub fn pulled_inside(room: Rect, point: Pos2) -> Pos2 {
    let offset = point - room.center();
    room.center() + offset / (offset.abs() / (room.size() / 2.0).max(Vec2::splat(1.0))).max_elem().max(1.0)
}
