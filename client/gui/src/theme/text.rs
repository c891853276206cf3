//! The kinds of text: titles, captions, notes, tags and key caps.

use bevy_egui::egui::{Align2, Color32, Label, Painter, Pos2, Rect, Response, RichText, Sense, Ui, Vec2, vec2};

use super::palette::*;
use super::style::{body, bold, display, least_control};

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
