//! The menu that `Esc` opens over the field.

use bevy_egui::egui::{Align2, Area, Id, Ui, vec2};

use super::page;
use crate::screens::menu::Menu;
use crate::model::{Dialog, Gui};
use crate::theme::{self, Icon};

/// Draws the corner button or the open menu, with the screen's own `entries` in it.
pub fn show(gui: &mut Gui, entries: impl FnOnce(&mut Ui, &mut Gui)) {
    let ctx = gui.ctx();
    match *gui.dialog {
        Dialog::None => {
            let corner = Area::new(Id::new("menu button")).anchor(Align2::RIGHT_TOP, vec2(-6.0, 6.0));
            let clicked = corner.show(&ctx, |ui| theme::icon_button(ui, Icon::Menu, "Menu (Esc)").clicked()).inner;
            if clicked || page::take_escape(&ctx) {
                *gui.dialog = Dialog::Menu;
            }
        }
        Dialog::Menu => {
            let escaped = page::dialog(&ctx, "Menu", 300.0, |ui| {
                if theme::wide_button(ui, "Resume", true).clicked() {
                    *gui.dialog = Dialog::None;
                }
                if theme::wide_button(ui, "Settings and keys", false).clicked() {
                    *gui.dialog = Dialog::Settings;
                }
                entries(ui, gui);
            });
            if escaped {
                *gui.dialog = Dialog::None;
            }
        }
        Dialog::Settings => {}
    }
}

pub fn leave_entry(ui: &mut Ui, gui: &mut Gui, label: &str) {
    if theme::wide_button(ui, label, false).clicked() {
        gui.open(Menu::new(&gui.home));
    }
}

/// An entry that cannot be undone, and so asks again in place. Says whether it was confirmed.
pub fn grave_entry(ui: &mut Ui, label: &str, consequence: &str) -> bool {
    let (id, frame) = (Id::new(("asking", label)), ui.ctx().cumulative_frame_nr());
    // The question lapses once the menu has been closed for a frame.
    let question = ui.data_mut(|data| data.remove_temp::<Question>(id)).filter(|question| question.frame + 1 >= frame);
    let Some(question) = question else {
        let entry = theme::wide_button(ui, label, false);
        if entry.clicked() {
            let question = Question { frame, takes_focus: entry.has_focus() };
            ui.data_mut(|data| data.insert_temp(id, question));
        }
        return false;
    };
    let answers = theme::well().show(ui, |ui| {
        ui.label(consequence);
        ui.columns_const(|[no, yes]| [theme::wide_button(no, "No", false), theme::wide_button(yes, "Yes", true)])
    });
    let [no, yes] = answers.inner;
    if question.takes_focus {
        no.request_focus();
    }
    if !no.clicked() && !yes.clicked() {
        ui.data_mut(|data| data.insert_temp(id, Question { frame, takes_focus: false }));
    }
    yes.clicked()
}

#[derive(Clone, Default)]
struct Question {
    /// When it was last shown.
    frame: u64,
    /// It was asked by keyboard, from a button that is now gone.
    takes_focus: bool,
}
