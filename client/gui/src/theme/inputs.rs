//! The controls of a form.

use bevy_egui::egui::{
    Align, Align2, ComboBox, CursorIcon, Margin, Rect, Response, Sense, Shape, Slider, StrokeKind, TextEdit, Ui, lerp,
    pos2, vec2,
};

use super::landmarks::landmark;
use super::palette::*;
use super::style::{CONTROL_HEIGHT, CORNER, body, bold};
use super::buttons::paint_focus;

pub fn switch(ui: &mut Ui, on: &mut bool, label: &str) -> Response {
    let text = ui.painter().layout_no_wrap(label.to_owned(), body(16.0), TEXT);
    let (rect, mut response) = ui.allocate_exact_size(vec2(50.0 + text.size().x, 24.0), Sense::click());
    if response.clicked() {
        *on = !*on;
        response.mark_changed();
    }
    let slid = ui.ctx().animate_bool_responsive(response.id, *on);
    let track = Rect::from_min_size(rect.min + vec2(0.0, 1.0), vec2(40.0, 22.0));
    let edge = if response.hovered() { MUTED } else { EDGE.lerp_to_gamma(ACCENT, slid) };
    let knob = pos2(lerp(track.left() + 11.0..=track.right() - 11.0, slid), track.center().y);
    let painter = ui.painter();
    painter.rect(track, 11, SOIL.lerp_to_gamma(ACCENT, slid), (1.0, edge), StrokeKind::Inside);
    painter.circle_filled(knob, 7.5, MUTED.lerp_to_gamma(SOIL, slid));
    painter.galley(pos2(rect.left() + 50.0, rect.center().y - text.size().y / 2.0), text, TEXT);
    paint_focus(ui, &response);
    response.on_hover_cursor(CursorIcon::PointingHand)
}

/// A row of segments that fills the width, one of them chosen. Says whether the choice changed.
pub fn choice<T: PartialEq + Copy>(ui: &mut Ui, chosen: &mut T, options: &[(T, impl AsRef<str>)]) -> bool {
    let before = *chosen;
    let (row, whole) = ui.allocate_exact_size(vec2(ui.available_width(), CONTROL_HEIGHT), Sense::hover());
    ui.painter().rect_filled(row, CORNER + 2, SOIL);
    let size = vec2(row.width() / options.len() as f32, row.height());
    for (place, (option, label)) in options.iter().enumerate() {
        let rect = Rect::from_min_size(row.min + vec2(size.x * place as f32, 0.0), size).shrink(3.0);
        let response = ui.interact(rect, whole.id.with(place), Sense::click());
        if response.clicked() {
            *chosen = *option;
        }
        if *option == before {
            ui.painter().rect(rect, CORNER, HOVER, (1.0, ACCENT), StrokeKind::Inside);
        }
        let ink = if *option == before || response.hovered() { TEXT } else { MUTED };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, label.as_ref(), bold(14.5), ink);
        paint_focus(ui, &response.on_hover_cursor(CursorIcon::PointingHand));
    }
    *chosen != before
}

/// A button showing `current`, which opens a list.
pub fn drop_down(ui: &mut Ui, name: &str, width: f32, current: &str, list: impl FnOnce(&mut Ui)) {
    let closed = ComboBox::from_id_salt(name).width(width).truncate().selected_text(current);
    let closed = closed.icon(|ui, rect, _, _| {
        let chevron = [(-4.5, -2.0), (0.0, 2.5), (4.5, -2.0)].map(|(x, y)| rect.center() + vec2(x, y));
        ui.painter().add(Shape::line(chevron.into(), (1.8, MUTED)));
    });
    let shown = ui.allocate_ui(vec2(width, 30.0), |ui| {
        ui.spacing_mut().interact_size.y = 30.0;
        closed.show_ui(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 2.0;
            list(ui);
        })
    });
    landmark(&shown.response, name);
}

/// A line of text, `width` wide. `name` is its identity and its landmark.
pub fn text_field(ui: &mut Ui, name: &str, width: f32, edit: TextEdit) -> Response {
    let edit = edit.id_salt(name).margin(Margin::symmetric(10, 6)).vertical_align(Align::Center);
    let response = ui.add_sized([width, CONTROL_HEIGHT], edit);
    landmark(&response, name);
    response
}

/// A share, shown in percent, on a slider that fills the width.
pub fn slider(ui: &mut Ui, name: &str, share: &mut f32) {
    ui.horizontal(|ui| {
        ui.spacing_mut().slider_width = ui.available_width() - 52.0;
        ui.visuals_mut().selection.bg_fill = ACCENT;
        ui.visuals_mut().widgets.inactive.bg_fill = HOVER;
        landmark(&ui.add(Slider::new(share, 0.0..=1.0).step_by(0.05).show_value(false)), name);
        ui.colored_label(MUTED, format!("{:.0}%", *share * 100.0));
    });
}
