//! What is written and drawn over the field: names of places, the way that an order leads, armies and pings.

use antfront_shared::clock::Clock;
use antfront_shared::{Caste, ColonyId, SiteId};
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::armies::Army;
use super::paint::{PLATE, bar, fitted, text_width};
use super::pointer::{PICK_RADIUS, offer};
use super::{Hud, words};
use crate::gui::field::orders::{Target, are_rivals};
use crate::gui::field::units::place;
use crate::gui::theme;

const SENT_SECONDS: f32 = 1.2;

pub fn show(hud: &mut Hud, armies: &[Army], hovered: Option<Target>) {
    let painter = &hud.ui.painter().with_clip_rect(hud.controls.view.window);
    if let Some((_, colony)) = hud.controls.commander() {
        show_way(hud, painter, colony, hovered);
    }
    for target in Target::all(hud.world) {
        let centre = on_screen(hud, target);
        let ring = Rect::from_center_size(centre, Vec2::splat(2.0 * ring_radius(hud)));
        if hud.controls.view.window.contains(centre) {
            let name = match target {
                Target::Nest(colony) => format!("nest {}", colony.index()),
                Target::Site(site) => format!("site {}", site.index()),
            };
            theme::landmark_at(hud.ui.ctx(), &name, ring);
        }
        match target {
            Target::Nest(colony) => nest_plate(hud, painter, colony, ring.center_top()),
            Target::Site(site) if target.is_live(hud.world) => {
                site_plate(hud, painter, site, centre + vec2(0.0, ring.height() * 0.42))
            }
            Target::Site(_) => {}
        }
    }
    for army in armies {
        flag(hud, painter, army);
    }
    for (at, colour, age) in hud.controls.alerts.beacons(hud.seconds) {
        let view = &hud.controls.view;
        beacon(hud, painter, view.window.shrink(12.0).clamp(view.to_screen(at)), 46.0, colour, age);
    }
}

fn on_screen(hud: &Hud, target: Target) -> Pos2 {
    hud.controls.view.to_screen(place(target.at(hud.world)))
}

fn ring_radius(hud: &Hud) -> f32 {
    (PICK_RADIUS * hud.controls.view.zoom()).max(16.0)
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
    let chosen = match (selection.chamber, hovered) {
        (Some(chamber), _) => selection.target.map(|target| (chamber, target)),
        (None, Some(site @ Target::Site(_))) => Some((Caste::Worker, site)),
        (None, _) => None,
    };
    let home = on_screen(hud, Target::Nest(colony));
    if let Some((target, when)) = selection.sent.filter(|(_, when)| hud.seconds - when < SENT_SECONDS) {
        let left = 1.0 - (hud.seconds - when) / SENT_SECONDS;
        way(hud, painter, home, on_screen(hud, target), ring_radius(hud), theme::GOOD.gamma_multiply(left));
    } else if let Some((chamber, target)) = chosen {
        let to = on_screen(hud, target);
        way(hud, painter, home, to, ring_radius(hud), theme::TEXT);
        let errand = words::errand(&hud.controls.scene, hud.world, colony, chamber, target);
        let text = format!("{}: {errand}", words::plural(chamber));
        let size = vec2(text_width(painter, &text, theme::bold(14.0)) + 20.0, 26.0);
        let room = hud.controls.view.window.shrink2(size / 2.0 + vec2(8.0, 8.0));
        let plate = Rect::from_center_size(pulled_inside(room, to), size);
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
fn pulled_inside(room: Rect, point: Pos2) -> Pos2 {
    let offset = point - room.center();
    room.center() + offset / (offset.abs() / (room.size() / 2.0).max(Vec2::splat(1.0))).max_elem().max(1.0)
}

fn plate_button(hud: &mut Hud, painter: &Painter, plate: Rect, target: Target) {
    painter.rect_filled(plate, 6, PLATE);
    let visible = plate.intersect(painter.clip_rect());
    if visible.is_positive() {
        let response = hud.button(visible, &format!("label of {target:?}"));
        offer(hud, &response, target);
    }
}

fn nest_plate(hud: &mut Hud, painter: &Painter, colony: ColonyId, above: Pos2) {
    let name = hud.controls.scene.name(colony).to_owned();
    let width = (text_width(painter, &name, theme::bold(14.0)) + 36.0).clamp(70.0, 150.0);
    let plate = Align2::CENTER_BOTTOM.anchor_size(above, vec2(width, 30.0));
    plate_button(hud, painter, plate, Target::Nest(colony));
    theme::paint_marking(painter, plate.min + vec2(14.0, 12.0), 6.0, colony);
    let colour = if hud.world.colony(colony).is_alive() { theme::TEXT } else { theme::MUTED };
    let line = Rect::from_min_size(plate.min + vec2(26.0, 2.0), vec2(width - 32.0, 19.0));
    fitted(painter, line, Align2::LEFT_CENTER, &[&name], theme::bold(14.0), colour);
    let gauge = Rect::from_min_size(plate.min + vec2(7.0, 22.0), vec2(width - 14.0, 4.0));
    bar(painter, gauge, super::top_bar::queen_share(hud.world, colony), theme::colony_colour(colony));
}

fn site_plate(hud: &mut Hud, painter: &Painter, id: SiteId, below: Pos2) {
    let site = &hud.world.sites()[id.index()];
    if site.food == 0 && site.lands_at.is_none() && hud.controls.view.zoom() < 6.0 {
        return;
    }
    let food = words::sentence(words::food(hud.world, id).to_owned());
    let (text, colour) = match site.lands_at {
        Some(tick) => (format!("{food} in {}", Clock(tick.saturating_sub(hud.world.tick()))), theme::WARN),
        None => (format!("{food}  {}", site.food), if site.food == 0 { theme::MUTED } else { theme::TEXT }),
    };
    // Sized for zeros, so that it does not twitch as the count changes.
    let widest = text.replace(|letter: char| letter.is_ascii_digit(), "0");
    let plate =
        Align2::CENTER_TOP.anchor_size(below, vec2(text_width(painter, &widest, theme::body(13.0)) + 16.0, 21.0));
    plate_button(hud, painter, plate, Target::Site(id));
    painter.text(plate.center(), Align2::CENTER_CENTER, text, theme::body(13.0), colour);
}

/// An army's size floats over it when the view is wide. Out of view, a rival's waits at the edge and points to it.
fn flag(hud: &mut Hud, painter: &Painter, army: &Army) {
    let view = &hud.controls.view;
    let centre = view.to_screen(army.centre);
    let hidden = !view.window.contains(centre);
    let is_threat = hud.controls.scene.player().is_some_and(|player| are_rivals(hud.world, player, army.colony));
    if if hidden { !is_threat } else { view.zoom() > 14.0 } {
        return;
    }
    let text = army.ants.to_string();
    let size = vec2(32.0 + 8.0 * text.len() as f32, 22.0);
    let room = view.window.shrink2(size / 2.0 + vec2(14.0, 14.0));
    let plate = Rect::from_center_size(pulled_inside(room, centre - vec2(0.0, 24.0 + 5.0 * view.zoom())), size);
    let colour = theme::colony_colour(army.colony);
    let toward = (centre - plate.center()).normalized();
    let root = pulled_inside(plate, plate.center() + toward * size.x) - toward * 2.0;
    let tip = vec![root + toward * 11.0, root - toward.rot90() * 6.0, root + toward.rot90() * 6.0];
    painter.add(Shape::convex_polygon(tip, colour, Stroke::NONE));
    painter.rect(plate, 11, theme::SOIL, (1.5, colour), StrokeKind::Inside);
    theme::paint_marking(painter, plate.left_center() + vec2(13.0, 0.0), 5.0, army.colony);
    painter.text(plate.left_center() + vec2(23.0, 0.0), Align2::LEFT_CENTER, text, theme::bold(14.0), theme::TEXT);
    if hud.button(plate, &format!("army {} to {:?}", army.colony.index(), army.target)).clicked() {
        hud.controls.view.look_at(army.centre);
    }
}
