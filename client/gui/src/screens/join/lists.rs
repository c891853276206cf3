//! The lists under the Join screen's form: games on this network, and a server's matches.

use antfront_format::protocol::Invite;
use bevy_egui::egui::{Ui, vec2};

use super::listed::{Listed, Picked};
use super::nearby::Nearby;
use crate::model::{Download, Gui};
use crate::theme;
use crate::widgets::rows;

#[derive(Default)]
pub struct Lists {
    shows_server: bool,
    nearby: Nearby,
    listed: Option<Listed>,
    download: Download,
}

impl Lists {
    /// `server` is the page's own, or the remembered one.
    pub fn starting_on(server: Option<Invite>) -> Self {
        Self { shows_server: server.is_some(), listed: server.map(Listed::on), ..Self::default() }
    }

    /// Gives the invite of the match that was picked. `typed` is what the form holds.
    pub fn show(&mut self, ui: &mut Ui, gui: &mut Gui, typed: &str) -> Option<String> {
        self.download.open_when_done(gui);
        ui.add_space(6.0);
        if gui.machine.computer().is_some() {
            theme::choice(ui, &mut self.shows_server, &[(false, "On your network"), (true, "On a server")]);
        }
        let mut contents = |ui: &mut Ui, gui: &mut Gui| match gui.machine.computer() {
            Some(computer) if !self.shows_server => self.nearby.show(ui, computer, &mut gui.settings.find_lan_games),
            _ => self.of_server(ui, gui, typed),
        };
        let well = theme::well().show(ui, |ui| {
            ui.set_min_size(vec2(ui.available_width(), 40.0));
            // A phone's whole page scrolls.
            if gui.layout.is_phone() {
                return contents(ui, gui);
            }
            let area = theme::scroll_area(ui).max_height(ui.available_height() - 2.0).auto_shrink(false);
            area.show(ui, |ui| contents(ui, gui)).inner
        });
        well.inner
    }

    fn of_server(&mut self, ui: &mut Ui, gui: &mut Gui, typed: &str) -> Option<String> {
        let is_new = |other: &Invite| self.listed.as_ref().is_none_or(|it| it.server.origin() != other.origin());
        // It is asked only on a click, so that no half-typed name is ever looked up.
        if let Some(other) = typed.parse().ok().filter(|other| gui.machine.page().is_none() && is_new(other)) {
            if rows::from_right(ui, 30.0, |ui| theme::small_button(ui, "Show that server's matches").clicked()) {
                self.listed = Some(Listed::on(other));
            }
        } else if self.listed.is_none() {
            theme::note(ui, "Paste a server's link or address above, to see the matches that it lists.");
        }
        let listed = self.listed.as_mut()?;
        if listed.has_answered() && gui.settings.server != listed.server.to_string() {
            gui.settings.server = listed.server.to_string();
        }
        match ui.add_enabled_ui(!self.download.is_under_way(), |ui| listed.show(ui, &*gui.machine.0)).inner? {
            Picked::Match(invite) => return Some(invite.to_string()),
            Picked::Replay(link) => self.download.start(gui, link),
        }
        None
    }
}
