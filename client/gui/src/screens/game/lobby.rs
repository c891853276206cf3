//! The lobby: the invite, seats, the map and chat.

use antfront_format::protocol::{Holder, Lobby, Request};
use antfront_server::reach::MappingStatus;
use bevy_egui::egui::{Align, Label, Layout, Margin, RichText, ScrollArea, Ui, vec2};

use super::hosting::Hosting;
use super::{Session, banners, chat};
use crate::widgets::page::{self, Exit, Page, Parts};
use crate::widgets::seats::Seats;
use crate::screens::menu::Menu;
use crate::model::{Dialog, Gui};
use crate::model::words;
use crate::theme;

/// The least that is kept for the chat when there are many seats.
const CHAT_HEIGHT: f32 = 130.0;

pub fn show(gui: &mut Gui, session: &mut Session, lobby: &Lobby) {
    let me = session.view.me;
    let mut asked = Vec::new();
    let back = if session.hosting.is_some() { "Stop hosting" } else { "Leave" };
    let exit = Page::new("Lobby", back, vec2(1060.0, 620.0)).show(&gui.ctx(), |parts| {
        let Parts { header, body, footer } = parts;
        invite_bar(header, gui, session);
        if let Some(hosting) = &session.hosting {
            reach(body, gui, hosting);
        }
        page::columns(body, 330.0, |left, right| {
            ScrollArea::vertical().max_height(left.available_height() - CHAT_HEIGHT).show(left, |ui| {
                Seats { lobby, me, online: true }.show(ui, &mut asked);
                spectators(ui, lobby, lobby.owner == me, &mut asked);
            });
            chat::in_card(left, session);
            session.map.show(right, lobby, lobby.owner == me, &mut asked);
        });
        if lobby.owner == me && lobby.seats.iter().all(|seat| matches!(seat.holder, Holder::Bot(_))) {
            ready_button(footer, session, "Start the bots", "Not yet");
        } else if me.and_then(|me| lobby.seat_of(me)).is_some() {
            ready_button(footer, session, "Ready", "Not yet");
            if theme::button(footer, "Only watch").clicked() {
                asked.push(Request::Watch);
            }
        }
        match banners::link_trouble(&session.view.link) {
            Some(trouble) => drop(footer.colored_label(theme::WARN, trouble)),
            None => theme::note(footer, &waiting_for(lobby)),
        }
    });
    session.ask(asked);
    match exit {
        Some(Exit::Button) => gui.open(Menu::new(&gui.home)),
        Some(Exit::Escape) => *gui.dialog = Dialog::Menu,
        None => {}
    }
}

/// Says that the player is ready, or takes that back.
pub fn ready_button(ui: &mut Ui, session: &Session, label: &str, undo_label: &str) {
    let ready = session.me().is_some_and(|me| me.ready);
    let button = if ready { theme::button(ui, undo_label) } else { theme::primary_button(ui, label) };
    if button.clicked() {
        session.client.request(Request::Ready(!ready));
    }
}

/// What stands between this lobby and a match.
pub fn waiting_for(lobby: &Lobby) -> String {
    let open = lobby.seats.iter().filter(|seat| seat.holder == Holder::Open).count();
    let seated = lobby.members.iter().filter(|member| lobby.seat_of(member.id).is_some());
    let unready: Vec<_> = seated.filter(|member| !member.ready).collect();
    match (open, unready.as_slice()) {
        _ if lobby.seats.iter().all(|seat| seat.team == lobby.seats[0].team) => "Everyone is on one team.".into(),
        (1, _) => "Waiting for one more player, or a bot.".into(),
        (2.., _) => format!("Waiting for {open} more players, or bots."),
        (0, []) => "Every seat is filled.".into(),
        (0, [last]) => format!("Waiting for {}.", last.name),
        (0, several) => format!("Waiting for {} players to be ready.", several.len()),
    }
}

pub fn copy_invite(gui: &mut Gui, invite: String) {
    gui.ctx().copy_text(invite);
    gui.notices.say("The invite is on the clipboard. Send it to your friends.");
}

fn invite_bar(ui: &mut Ui, gui: &mut Gui, session: &Session) {
    let invite = session.invite().to_string();
    let copied = theme::button(ui, "Copy invite").clicked();
    ui.allocate_ui_with_layout(
        vec2(ui.available_width().min(640.0), 36.0),
        Layout::right_to_left(Align::Center),
        |ui| {
            theme::well().inner_margin(Margin::symmetric(12, 0)).show(ui, |ui| {
                ui.add(Label::new(RichText::new(&invite).font(theme::body(15.0))).truncate().selectable(true));
            });
        },
    );
    if copied {
        copy_invite(gui, invite);
    }
}

/// Who the invite works for.
fn reach(ui: &mut Ui, gui: &mut Gui, hosting: &Hosting) {
    let address = hosting.server().address();
    let (label, colour, text) = match hosting.router() {
        _ if address.ip().is_loopback() => {
            ("This computer", theme::MUTED, "Only another window on this computer can join.".to_owned())
        }
        None | Some(MappingStatus::NotNeeded) => {
            let port = address.port();
            ("Your network", theme::MUTED, format!("For friends further away, forward UDP port {port} on your router."))
        }
        Some(status @ MappingStatus::Asking) => ("Router", theme::MUTED, status.to_string()),
        Some(status @ MappingStatus::Open { .. }) => ("Internet", theme::GOOD, status.to_string()),
        Some(status @ MappingStatus::Failed(_)) => ("Your network only", theme::WARN, status.to_string()),
    };
    ui.horizontal(|ui| {
        theme::tag(ui, label, colour);
        let nearby = hosting.server().invite();
        if nearby != hosting.invite() && theme::small_button(ui, "Copy the invite for this network").clicked() {
            copy_invite(gui, nearby.to_string());
        }
        theme::note(ui, &words::sentence(&text));
    });
}

fn spectators(ui: &mut Ui, lobby: &Lobby, may_kick: bool, asked: &mut Vec<Request>) {
    if lobby.spectators().next().is_none() {
        return;
    }
    ui.horizontal_wrapped(|ui| {
        theme::caption(ui, "Watching");
        for spectator in lobby.spectators() {
            if may_kick && lobby.owner != Some(spectator.id) {
                ui.menu_button(&spectator.name, |ui| {
                    asked.extend(theme::small_button(ui, "Kick").clicked().then_some(Request::Kick(spectator.id)));
                });
            } else {
                theme::tag(ui, &spectator.name, theme::TEXT);
            }
        }
    });
}
