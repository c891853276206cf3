//! The controls of a form.

use bevy_egui::egui::{Align2, CursorIcon, Rect, Response, Sense, Slider, StrokeKind, Ui, lerp, pos2, vec2};

use super::buttons::paint_focus;
use super::landmarks::landmark;
use super::palette::*;
use super::style::{CORNER, body, bold, control_height, least_control};

pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.to_owned(), body(16.0), TEXT);
    let size = vec2(50.0 + text.size().x, least_control(ui).max(24.0));
    let (rect, mut response) = ui.allocate_exact_size(size, Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    let slid = ui.ctx().animate_bool_responsive(response.id, *on);
    let track = Align2::LEFT_CENTER.align_size_within_rect(vec2(40.0, 22.0), rect);
    let edge = if response.hovered() { MUTED } else { EDGE.lerp_to_gamma(ACCENT, slid) };
    let knob = pos2(lerp(track.left() + 11.0..=track.right() - 11.0, slid), track.center().y);
    let painter = ui.painter();
    painter.rect(track, 11, SOIL.lerp_to_gamma(ACCENT, slid), (1.0, edge), StrokeKind::Inside);
    painter.circle_filled(knob, 7.5, MUTED.lerp_to_gamma(SOIL, slid));
    painter.galley(pos2(rect.left() + 50.0, rect.center().y - text.size().y / 2.0), text, TEXT);
    paint_focus(ui, &response);
    landmark(&response, label);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A row of segments that fills the width, one of them chosen. Says whether the choice changed.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, impl AsRef<str>)]) -> bool {
    const FONT_SIZE: f32 = 14.5;
    let before = *chosen;
    let (row, whole) = ui.allocate_exact_size(vec2(ui.available_width(), control_height(ui)), Sense::hover());
    ui.painter().rect_filled(row, CORNER + 2, SOIL);
    let size = vec2(row.width() / options.len() as f32, row.height());
    let width_of = |label: &str| ui.painter().layout_no_wrap(label.to_owned(), bold(FONT_SIZE), TEXT).size().x;
    let widest = options.iter().map(|(_, label)| width_of(label.as_ref())).fold(1.0, f32::max);
    let font = bold((FONT_SIZE * (size.x - 10.0) / widest).floor().clamp(10.0, FONT_SIZE));
    for (place, (option, label)) in options.iter().enumerate() {
        let segment = Rect::from_min_size(row.min + vec2(size.x * place as f32, 0.0), size);
        let face = segment.shrink(3.0);
        let pressed = if least_control(ui) > 0.0 { segment } else { face };
        let response = ui.interact(pressed, whole.id.with(place), Sense::click());
        if response.clicked() {
            *chosen = *option;
        }
        if *option == before {
            ui.painter().rect(face, CORNER, HOVER, (1.0, ACCENT), StrokeKind::Inside);
        }
        let ink = if *option == before || response.hovered() { TEXT } else { MUTED };
        ui.painter().text(face.center(), Align2::CENTER_CENTER, label.as_ref(), font.clone(), ink);
        landmark(&response, label.as_ref());
        paint_focus(ui, &response.on_hover_cursor(CursorIcon::PointingHand));
    }
    *chosen != before
}

/// A share, shown in percent, on a slider that fills the width.
pub fn slider(ui: &mut Ui, name: &str, share: &mut f32) {
    ui.scope(|ui| {
        ui.spacing_mut().interact_size.y = ui.spacing().interact_size.y.max(least_control(ui));
        ui.horizontal(|ui| {
            ui.spacing_mut().slider_width = ui.available_width() - 52.0;
            ui.visuals_mut().selection.bg_fill = ACCENT;
            ui.visuals_mut().widgets.inactive.bg_fill = HOVER;
            landmark(&ui.add(Slider::new(share, 0.0..=1.0).step_by(0.05).show_value(false)), name);
            ui.colored_label(MUTED, format!("{:.0}%", *share * 100.0));
        });
    });
}
