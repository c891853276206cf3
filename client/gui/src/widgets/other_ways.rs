//! How to host when the router opens no port.

use bevy_egui::egui::{Id, Ui};

use super::dialog;
use crate::model::{Gui, Screen};
use crate::theme;

const WAYS: [(&str, &str); 3] = [
    ("On a server", "Make a private match on any Antfront server that you know. Nothing is opened here."),
    (
        "Through a tunnel",
        "Run one, such as ssh -R, to this computer's TCP port. Then host again, with its https:// link as the Address.",
    ),
    ("By hand", "In your router's settings, forward the game's port to this computer, for both TCP and UDP."),
];

/// A button, and the dialog that it opens.
pub fn button(ui: &mut Ui, gui: &mut Gui) {
    let id = Id::new("other ways");
    let was_open = ui.data(|data| data.get_temp(id)).unwrap_or(false);
    let is_open = theme::small_button(ui, "Other ways to host").clicked() || (was_open && stays_open(gui));
    ui.data_mut(|data| data.insert_temp(id, is_open));
}

fn stays_open(gui: &mut Gui) -> bool {
    let mut is_done = false;
    let dismissed = dialog::show(&gui.ctx(), "With no open port", 460.0, |ui| {
        for (way, how) in WAYS {
            theme::caption(ui, way);
            ui.label(how);
        }
        ui.add_space(6.0);
        dialog::buttons(ui, |ui| {
            if theme::wide_button(ui, "Host on a server", true).clicked() {
                gui.go(Screen::HostOnServer);
                is_done = true;
            }
            is_done |= theme::wide_button(ui, "Close", false).clicked();
        });
    });
    !is_done && !dismissed
}
