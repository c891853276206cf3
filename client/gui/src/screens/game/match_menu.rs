//! What the `Esc` menu offers in a game on a server.

use antfront_format::protocol::{Lobby, Request};
use bevy_egui::egui::{Align, Label, Layout, ScrollArea, Ui, vec2};

use super::feed::is_playing;
use super::{Session, lobby};
use crate::widgets::game_menu::{self, grave_entry};
use crate::screens::menu::Menu;
use crate::model::{Dialog, Gui};
use crate::theme::{self, Icon};

pub fn show(gui: &mut Gui, session: &mut Session) {
    let view = session.view.clone();
    game_menu::show(gui, |ui, gui| {
        let running = view.game.as_ref().filter(|game| game.result.is_none());
        let playing = running.is_some_and(is_playing);
        if !session.solo {
            if theme::wide_button(ui, "Copy invite", false).clicked() {
                lobby::copy_invite(gui, session.invite().to_string());
            }
            if playing && theme::wide_button(ui, "Vote to pause", false).clicked() {
                session.client.request(Request::VotePause(true));
                *gui.dialog = Dialog::None;
            }
        }
        if playing && grave_entry(ui, "Resign", "Give up this match?") {
            session.resign();
            *gui.dialog = Dialog::None;
        }
        let consequence = match (&session.hosting, running) {
            (Some(_), Some(_)) if session.solo => Some("The match ends here. Its replay is kept. Leave?"),
            (Some(_), _) if !session.solo => Some("You are the host: this ends the game for everyone. Leave?"),
            _ => playing.then_some("A bot takes over, and you can rejoin from the menu. Leave?"),
        };
        match consequence {
            Some(consequence) if grave_entry(ui, "Leave", consequence) => gui.open(Menu::new(&gui.home)),
            Some(_) => {}
            None => game_menu::leave_entry(ui, gui, "Leave"),
        }
        if let Some(lobby) = session.view.lobby.as_ref().filter(|_| !session.solo) {
            people(ui, session, lobby);
        }
    });
}

fn people(ui: &mut Ui, session: &Session, lobby: &Lobby) {
    ui.add_space(4.0);
    theme::caption(ui, "People");
    let height = (ui.ctx().content_rect().height() - 520.0).clamp(64.0, 200.0);
    ScrollArea::vertical().max_height(height).min_scrolled_height(height).show(ui, |ui| {
        ui.spacing_mut().item_spacing.y = 2.0;
        for member in &lobby.members {
            ui.allocate_ui_with_layout(vec2(ui.available_width(), 32.0), Layout::right_to_left(Align::Center), |ui| {
                let may_kick = lobby.owner == session.view.me && lobby.owner != Some(member.id);
                if may_kick && theme::icon_button(ui, Icon::Close, &format!("Kick {}", member.name)).clicked() {
                    session.client.request(Request::Kick(member.id));
                }
                if !member.connected {
                    theme::tag(ui, "Away", theme::BAD);
                }
                ui.with_layout(Layout::left_to_right(Align::Center), |ui| {
                    match lobby.seat_of(member.id) {
                        Some(colony) => theme::marking(ui, colony),
                        None => drop(theme::tag(ui, "Watching", theme::MUTED)),
                    }
                    ui.add(Label::new(&member.name).truncate());
                });
            });
        }
    });
}
