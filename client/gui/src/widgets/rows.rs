//! Lines that more than one form has.

use antfront_format::protocol::MAX_NAME_CHARS;
use bevy_egui::egui::{TextEdit, Ui};

use super::page;
use crate::model::words;
use crate::theme;

pub fn name_row(ui: &mut Ui, name: &mut String) {
    page::row(ui, "Your name", |ui| {
        theme::text_field(ui, "name field", ui.available_width(), TextEdit::singleline(name).char_limit(MAX_NAME_CHARS))
    });
}

pub fn speed_row(ui: &mut Ui, speed: &mut f64) {
    let speeds = [0.5, 1.0, 2.0, 4.0].map(|times| (f64::from(times), words::speed(times)));
    page::row(ui, "Game speed", |ui| theme::choice(ui, speed, &speeds));
}
