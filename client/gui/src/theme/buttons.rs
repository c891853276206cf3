//! Buttons, and the kinds of text.

use std::f32::consts::TAU;

use bevy_egui::egui::{
    Align2, Color32, CursorIcon, Label, Mesh, Painter, Pos2, Rect, Response, RichText, Sense, StrokeKind, Ui, Vec2,
    vec2,
};

use super::landmarks::landmark;
use super::palette::*;
use super::style::{CONTROL_HEIGHT, CORNER, body, bold, display, least_control};

pub fn button(ui: &mut Ui, label: &str) -> Response {
    raised_button(ui, label, false, vec2(96.0, CONTROL_HEIGHT + 4.0), 36.0)
}

/// The one button that a screen leads to.
pub fn primary_button(ui: &mut Ui, label: &str) -> Response {
    raised_button(ui, label, true, vec2(140.0, CONTROL_HEIGHT + 4.0), 36.0)
}

pub fn small_button(ui: &mut Ui, label: &str) -> Response {
    raised_button(ui, label, false, vec2(28.0, 28.0), 20.0)
}

/// A button as wide as its column, or half as wide in a layout that wraps.
pub fn wide_button(ui: &mut Ui, label: &str, primary: bool) -> Response {
    let half = ((ui.max_rect().width() - ui.spacing().item_spacing.x) / 2.0).floor() - 1.0;
    let width = if ui.layout().main_wrap() { half } else { ui.available_width() };
    raised_button(ui, label, primary, vec2(width, CONTROL_HEIGHT + 6.0), 4.0)
}

fn raised_button(ui: &mut Ui, label: &str, primary: bool, least: Vec2, padding: f32) -> Response {
    let font = bold(if least.y < CONTROL_HEIGHT { 14.0 } else { 16.0 });
    let least = least.max(Vec2::splat(least_control(ui)));
    let ink = if primary { SOIL } else { TEXT };
    let text = ui.painter().layout_no_wrap(label.to_owned(), font, ink);
    let (rect, response) = ui.allocate_exact_size(least.max(text.size() + vec2(padding, 0.0)), Sense::click());
    let face = paint_raised(ui, rect, &response, primary);
    ui.painter().galley(face.center() - text.size() / 2.0, text, ink);
    landmark(&response, label);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A slab with a lip under it, which sinks when pressed. Returns its face.
pub(super) fn paint_raised(ui: &Ui, rect: Rect, response: &Response, primary: bool) -> Rect {
    const LIP: f32 = 3.0;
    let lit = ui.ctx().animate_bool_responsive(response.id, response.hovered() || response.has_focus());
    let (fill, lip) = if primary {
        (ACCENT.lerp_to_gamma(Color32::WHITE, 0.22 * lit), Color32::from_rgb(0x9a, 0x64, 0x14))
    } else {
        (RAISED.lerp_to_gamma(HOVER, lit), SOIL)
    };
    let sunk = if response.is_pointer_button_down_on() { LIP - 1.0 } else { 0.0 };
    let face = Rect::from_min_size(rect.min + vec2(0.0, sunk), rect.size() - vec2(0.0, LIP));
    let painter = ui.painter();
    painter.rect_filled(rect.with_min_y(face.top()), CORNER, lip);
    painter.rect(face, CORNER, fill, (1.0, fill.lerp_to_gamma(TEXT, 0.16)), StrokeKind::Inside);
    paint_focus(ui, response);
    face
}

/// The ring that shows where the keyboard is.
pub fn paint_focus(ui: &Ui, response: &Response) {
    if response.has_focus() {
        ui.painter().rect_stroke(response.rect.expand(1.0), CORNER + 1, (2.0, TEXT), StrokeKind::Outside);
    }
    if response.gained_focus() {
        response.scroll_to_me(None);
    }
}

pub fn title(ui: &mut Ui, text: &str, colour: Color32) {
    let size = if least_control(ui) > 0.0 { 27.0 } else { 32.0 };
    ui.label(RichText::new(text).font(display(size)).color(colour));
}

/// A section's heading.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).font(bold(12.5)).extra_letter_spacing(1.2).color(ACCENT));
}

/// Small print that explains a control.
pub fn note(ui: &mut Ui, text: &str) {
    ui.add(Label::new(RichText::new(text).font(body(14.0)).color(MUTED)).wrap());
}

/// A word in a tinted pill, such as "Ready".
pub fn tag(ui: &mut Ui, text: &str, colour: Color32) -> Response {
    let text = ui.painter().layout_no_wrap(text.to_owned(), bold(13.0), colour);
    let (rect, response) = ui.allocate_exact_size(vec2(text.size().x + 18.0, 22.0), Sense::hover());
    ui.painter().rect_filled(rect, 11, SOIL.lerp_to_gamma(colour, 0.2));
    ui.painter().galley(rect.center() - text.size() / 2.0, text, colour);
    response
}

fn key_cap_size(painter: &Painter, label: &str) -> Vec2 {
    let text = painter.layout_no_wrap(label.to_owned(), bold(13.0), TEXT);
    vec2((text.size().x + 10.0).max(20.0), 20.0)
}

pub fn paint_key_cap(painter: &Painter, centre: Pos2, label: &str) -> Rect {
    let rect = Rect::from_center_size(centre, key_cap_size(painter, label));
    painter.rect_filled(rect.translate(vec2(0.0, 2.0)), 4, Color32::from_rgb(0x74, 0x64, 0x4e));
    painter.rect_filled(rect, 4, Color32::from_rgb(0xdd, 0xd0, 0xb8));
    painter.text(centre, Align2::CENTER_CENTER, label, bold(13.0), SOIL);
    rect
}

pub fn key_cap(ui: &mut Ui, label: &str) {
    let (rect, _) = ui.allocate_exact_size(key_cap_size(ui.painter(), label), Sense::hover());
    paint_key_cap(ui.painter(), rect.center(), label);
}

/// A ring of marching dots, for any wait.
pub fn spinner(ui: &mut Ui) {
    const DOTS: u8 = 8;
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
    let turns = ui.input(|input| input.time).fract() as f32;
    for dot in 0..DOTS {
        let place = f32::from(dot) / f32::from(DOTS);
        let colour = ACCENT.gamma_multiply(0.15 + 0.85 * (place - turns).rem_euclid(1.0));
        ui.painter().circle_filled(rect.center() + 8.0 * Vec2::angled(place * TAU), 2.0, colour);
    }
}

/// Fills `rect` with a colour that changes from left to right.
pub fn paint_fade(painter: &Painter, rect: Rect, left: Color32, right: Color32) {
    let mut mesh = Mesh::default();
    for (corner, colour) in
        [(rect.left_top(), left), (rect.left_bottom(), left), (rect.right_top(), right), (rect.right_bottom(), right)]
    {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

/// A gauge that is `share` full.
pub fn paint_gauge(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    let corner = rect.height() / 2.0;
    painter.rect_filled(rect, corner, SOIL.lerp_to_gamma(colour, 0.16));
    if share > 0.0 {
        let width = (rect.width() * share.min(1.0)).max(rect.height());
        painter.rect_filled(rect.with_max_x(rect.left() + width), corner, colour);
    }
}
