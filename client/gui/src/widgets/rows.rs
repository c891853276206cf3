//! The lines of a form.

use antfront_format::protocol::MAX_NAME_CHARS;
use bevy_egui::egui::{self, Align, RichText, Ui, vec2};

use crate::model::{Layout, words};
use crate::theme::{self, TextField, TextKind};

/// A label, then its control.
pub fn row<R>(ui: &mut Ui, label: &str, control: impl FnOnce(&mut Ui) -> R) -> R {
    let label_width = if Layout::of(ui).is_phone() { 98.0 } else { 108.0 };
    let fill = |ui: &mut Ui| {
        let start = ui.cursor().left();
        ui.colored_label(theme::MUTED, label);
        ui.add_space((start + label_width - ui.cursor().left()).max(0.0));
        control(ui)
    };
    let size = vec2(ui.available_width(), theme::control_height(ui));
    ui.allocate_ui_with_layout(size, egui::Layout::left_to_right(Align::Center), fill).inner
}

/// A row that is filled from the right, so that a long name is what gets cut.
pub fn from_right<R>(ui: &mut Ui, height: f32, fill: impl FnOnce(&mut Ui) -> R) -> R {
    let size = vec2(ui.available_width(), height.max(theme::least_control(ui)));
    ui.allocate_ui_with_layout(size, egui::Layout::right_to_left(Align::Center), fill).inner
}

/// The width that leaves room for an icon's button beside it.
pub fn beside_icon(ui: &Ui) -> f32 {
    ui.available_width() - theme::least_control(ui).max(32.0) - ui.spacing().item_spacing.x
}

pub fn name_row(ui: &mut Ui, name: &mut String) {
    let field = TextField::new("name field", name, TextKind::Words).max_chars(MAX_NAME_CHARS);
    row(ui, "Your name", |ui| field.show(ui, ui.available_width()));
}

pub fn speed_row(ui: &mut Ui, speed: &mut f64) {
    let speeds = [0.5, 1.0, 2.0, 4.0].map(|times| (f64::from(times), words::speed(times)));
    row(ui, "Game speed", |ui| theme::choice(ui, speed, &speeds));
}

/// Why something failed, in a tinted box.
pub fn problem(ui: &mut Ui, text: &str) {
    theme::well().fill(theme::SOIL.lerp_to_gamma(theme::BAD, 0.14)).show(ui, |ui| {
        ui.set_width(ui.available_width());
        ui.label(RichText::new(words::sentence(text)).font(theme::body(15.0)).color(theme::BAD));
    });
}
