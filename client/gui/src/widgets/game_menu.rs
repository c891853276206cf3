//! The menu that `Esc` opens over the field.

use bevy_egui::egui::{Area, Id, Ui};

use super::dialog;
use crate::model::{Dialog, Gui, Layout, Screen};
use crate::theme::{self, Icon};

/// Draws the corner button or the open menu, with the screen's own `entries` in it.
pub fn show(gui: &mut Gui, entries: impl FnOnce(&mut Ui, &mut Gui)) {
    show_with(gui, entries, |_| {});
}

/// The same, with more under the entries.
pub fn show_with(gui: &mut Gui, entries: impl FnOnce(&mut Ui, &mut Gui), more: impl FnOnce(&mut Ui)) {
    let ctx = gui.ctx();
    match *gui.dialog {
        Dialog::None => {
            let corner = Area::new(Id::new("menu button")).fixed_pos(gui.layout.menu_button.min);
            let name = if gui.layout.is_phone() { "Menu" } else { "Menu (Esc)" };
            let clicked = corner.show(&ctx, |ui| theme::icon_button(ui, Icon::Menu, name).clicked()).inner;
            if clicked || dialog::take_escape(&ctx) {
                *gui.dialog = Dialog::Menu;
            }
        }
        Dialog::Menu => {
            let settings = if gui.layout.is_phone() { "Settings" } else { "Settings and keys" };
            let dismissed = dialog::show(&ctx, "Menu", 300.0, |ui| {
                dialog::buttons(ui, |ui| {
                    if theme::wide_button(ui, "Resume", true).clicked() {
                        *gui.dialog = Dialog::None;
                    }
                    if theme::wide_button(ui, settings, false).clicked() {
                        *gui.dialog = Dialog::Settings;
                    }
                    entries(ui, gui);
                });
                more(ui);
            });
            if dismissed {
                *gui.dialog = Dialog::None;
            }
        }
        Dialog::Settings => {}
    }
}

pub fn leave_entry(ui: &mut Ui, gui: &mut Gui, label: &str) {
    if theme::wide_button(ui, label, false).clicked() {
        gui.go(Screen::Menu);
    }
}

/// An entry that cannot be undone, and so asks again: in place, or on a phone in a dialog.
/// Says whether it was confirmed.
pub fn entry_with_confirmation(ui: &mut Ui, label: &str, consequence: &str) -> bool {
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
    let answer = if Layout::of(ui).is_phone() {
        theme::wide_button(ui, label, false);
        dialog::ask(ui.ctx(), label, consequence)
    } else {
        ask_in_place(ui, consequence, question.takes_focus)
    };
    if answer.is_none() {
        ui.data_mut(|data| data.insert_temp(id, Question { frame, takes_focus: false }));
    }
    answer == Some(true)
}

fn ask_in_place(ui: &mut Ui, question: &str, takes_focus: bool) -> Option<bool> {
    let answers = theme::well().show(ui, |ui| {
        ui.label(question);
        ui.columns_const(|[no, yes]| [theme::wide_button(no, "No", false), theme::wide_button(yes, "Yes", true)])
    });
    let [no, yes] = answers.inner;
    if takes_focus {
        no.request_focus();
    }
    (no.clicked() || yes.clicked()).then_some(yes.clicked())
}

#[derive(Clone, Default)]
struct Question {
    /// When it was last shown.
    frame: u64,
    /// It was asked by keyboard, from a button that is now gone.
    takes_focus: bool,
}
