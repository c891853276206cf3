//! Buttons, and the ring round the control that has the keyboard.

use bevy_egui::egui::{Color32, CursorIcon, Rect, Response, Sense, StrokeKind, Ui, Vec2, vec2};

use super::landmarks::landmark;
use super::palette::*;
use super::style::{CONTROL_HEIGHT, CORNER, bold, least_control};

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
