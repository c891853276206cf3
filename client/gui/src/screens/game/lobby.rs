//! The lobby: the link, seats, the map and chat.

use antfront_format::protocol::{Holder, Lobby, LobbyEdit, MemberId, Request};
use antfront_sim::clock::Clock;
use bevy_egui::egui::{Ui, vec2};

use super::{GameScreen, banners, people, series, sharing};
use crate::model::{Dialog, Form, Gui, Party, Screen, words};
use crate::theme;
use crate::widgets::map_picker::{self, MapPicker};
use crate::widgets::page::{self, Exit, Page, Parts, Side};
use crate::widgets::seats::Seats;

/// The least that is kept for the chat when there are many seats.
const CHAT_HEIGHT: f32 = 130.0;

#[derive(Default)]
pub struct LobbyPage {
    map: MapPicker,
    tab: Tab,
}

/// A phone shows one part at a time.
#[derive(Clone, Copy, Default, PartialEq)]
enum Tab {
    #[default]
    Players,
    Map,
    Chat,
}

pub fn show(gui: &mut Gui, party: &Party, screen: &mut GameScreen, lobby: &Lobby) {
    let mut asked = Vec::new();
    let back = if party.server().is_some() { "Stop hosting" } else { "Leave" };
    let exit = Page::new("Lobby", back, vec2(1060.0, 620.0)).show(&gui.ctx(), |Parts { header, body, footer }| {
        if gui.layout.is_phone() {
            let tabs = [(Tab::Players, "Players"), (Tab::Map, "Map"), (Tab::Chat, &screen.chat.tab_label())];
            page::in_header(header, 360.0, |ui| _ = theme::choice(ui, &mut screen.lobby.tab, &tabs));
            one_tab(body, gui, party, screen, lobby, &mut asked);
        } else {
            sharing::bar(header, gui, party);
            all_at_once(body, gui, party, screen, lobby, &mut asked);
        }
        next_steps(footer, party, lobby);
    });
    for request in asked {
        match request {
            Request::Kick(member) => screen.kicking = Some(member),
            request => party.ask(request),
        }
    }
    match exit {
        Some(Exit::Button) => gui.go(Screen::Menu),
        Some(Exit::Escape) => *gui.dialog = Dialog::Menu,
        None => {}
    }
}

fn all_at_once(
    ui: &mut Ui,
    gui: &mut Gui,
    party: &Party,
    screen: &mut GameScreen,
    lobby: &Lobby,
    asked: &mut Vec<Request>,
) {
    if let Some(server) = party.server() {
        sharing::reach(ui, gui, &server.access());
    }
    page::columns(ui, 330.0, |ui, side| match side {
        Side::Left => {
            let list = theme::scroll_area(ui).max_height(ui.available_height() - CHAT_HEIGHT);
            list.show(ui, |ui| players(ui, party, lobby, &mut screen.kicking, asked));
            screen.chat.in_card(ui, party);
        }
        Side::Right => {
            screen.sharing.card(ui, gui, party);
            screen.lobby.map.show(ui, lobby, &party.view.terms, lobby.owner == party.view.me, asked);
        }
    });
}

fn one_tab(
    ui: &mut Ui,
    gui: &mut Gui,
    party: &Party,
    screen: &mut GameScreen,
    lobby: &Lobby,
    asked: &mut Vec<Request>,
) {
    match screen.lobby.tab {
        Tab::Players => page::columns(ui, 300.0, |ui, side| match side {
            Side::Left => players(ui, party, lobby, &mut screen.kicking, asked),
            Side::Right => {
                screen.sharing.card(ui, gui, party);
                if let Some(server) = party.server() {
                    sharing::reach(ui, gui, &server.access());
                }
            }
        }),
        Tab::Map => page::columns(ui, 400.0, |ui, side| match side {
            Side::Left if gui.layout.form == Form::Upright => map_picker::preview(ui, &party.view.terms, 240.0),
            Side::Left => map_picker::preview(ui, &party.view.terms, (ui.available_height() - 4.0).clamp(100.0, 320.0)),
            Side::Right => screen.lobby.map.choices(ui, lobby, &party.view.terms, lobby.owner == party.view.me, asked),
        }),
        Tab::Chat => screen.chat.in_card(ui, party),
    }
}

fn players(ui: &mut Ui, party: &Party, lobby: &Lobby, kicking: &mut Option<MemberId>, asked: &mut Vec<Request>) {
    series::show(ui, &party.view);
    if let tick @ 1.. = party.view.terms.first_tick {
        let text = format!(
            "This match goes on from {} of a replay. Any other map, team or seat starts a new one.",
            Clock(tick)
        );
        ui.colored_label(theme::WARN, text);
    }
    Seats { lobby, terms: &party.view.terms, me: party.view.me, online: true }.show(ui, asked);
    listing(ui, party, lobby, asked);
    people::spectators(ui, party, lobby, kicking);
    let behind = party.view.revision.iter().flat_map(|revision| &revision.held_back_by);
    let names: Vec<_> = behind.filter_map(|&id| Some(lobby.member(id)?.name.clone())).collect();
    if !names.is_empty() {
        theme::note(ui, &format!("The older rules apply, until {} can update the game.", words::list(&names)));
    }
}

fn listing(ui: &mut Ui, party: &Party, lobby: &Lobby, asked: &mut Vec<Request>) {
    let Some(mut is_listed) = party.view.terms.listed else { return };
    if lobby.owner == party.view.me {
        let switch = theme::switch(ui, &mut is_listed, "List it on the server's front page");
        asked.extend(switch.clicked().then_some(Request::Edit(LobbyEdit::Listed(is_listed))));
    } else if is_listed {
        theme::note(ui, "This match is listed: anyone can find it, its result and its replay.");
    }
}

fn next_steps(footer: &mut Ui, party: &Party, lobby: &Lobby) {
    let me = party.view.me;
    if lobby.owner == me && lobby.seats.iter().all(|seat| matches!(seat.holder, Holder::Bot(_))) {
        ready_button(footer, party, "Start the bots", "Not yet");
    } else if me.and_then(|me| lobby.seat_of(me)).is_some() {
        ready_button(footer, party, "Ready", "Not yet");
        if let [true] = page::other_buttons(footer, [Some("Only watch")]) {
            party.ask(Request::Watch);
        }
    }
    match banners::link_trouble(&party.view.link) {
        Some(trouble) => drop(footer.colored_label(theme::WARN, trouble)),
        None => theme::note(footer, &waiting_for(lobby)),
    }
}

/// Says that the player is ready, or takes that back.
pub fn ready_button(footer: &mut Ui, party: &Party, label: &str, undo_label: &str) {
    let ready = party.me().is_some_and(|me| me.ready);
    if page::main_button(footer, if ready { undo_label } else { label }, !ready).clicked() {
        party.ask(Request::Ready(!ready));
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
