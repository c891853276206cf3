//! What the `Esc` menu offers in a game.

use antfront_format::protocol::Request;
use bevy_egui::egui::Ui;

use super::outgoing::{SKIRMISH_SPEEDS, hurry, resign};
use super::players::is_playing;
use super::{GameScreen, people, sharing};
use crate::model::{Dialog, Gui, Party, Screen, words};
use crate::theme;
use crate::widgets::game_menu::{self, entry_with_confirmation};

pub fn show(gui: &mut Gui, party: &Party, screen: &mut GameScreen) {
    let mut kicking = screen.kicking;
    let lobby = party.view.lobby.as_ref().filter(|_| !party.is_solo());
    let (mut speed, mut has_changed) = (screen.hurry.unwrap_or(1.0), false);
    let more = |ui: &mut Ui| match lobby {
        Some(lobby) => people::list(ui, party, lobby, &mut kicking),
        None if party.is_solo() && party.is_running() => {
            theme::caption(ui, "Speed");
            has_changed = theme::choice(ui, &mut speed, &SKIRMISH_SPEEDS.map(|times| (times, words::speed(times))));
        }
        None => {}
    };
    game_menu::show_with(gui, |ui, gui| entries(ui, gui, party, screen), more);
    if has_changed {
        hurry(party, screen, speed);
    }
    screen.kicking = kicking;
}

fn entries(ui: &mut Ui, gui: &mut Gui, party: &Party, screen: &mut GameScreen) {
    let running = party.view.game.as_ref().filter(|game| game.result.is_none());
    let playing = running.is_some_and(is_playing);
    if !party.is_solo() {
        sharing::menu_entry(ui, gui, party);
        for (label, vote) in
            [("Vote to pause", Request::VotePause(true)), ("Finish another day", Request::VotePark(true))]
        {
            if playing && vote.first_protocol() <= party.view.protocol && theme::wide_button(ui, label, false).clicked()
            {
                party.ask(vote);
                *gui.dialog = Dialog::None;
            }
        }
    }
    if playing && entry_with_confirmation(ui, "Resign", "Give up this match?") {
        resign(party, screen);
        *gui.dialog = Dialog::None;
    }
    let consequence = if party.is_solo() {
        running.map(|_| "The match ends here. Its replay is kept. Leave?")
    } else if party.server().is_some() {
        Some("You are the host: this ends the game for everyone. Leave?")
    } else {
        playing.then_some("A bot takes over, and you can rejoin from the menu. Leave?")
    };
    match consequence {
        Some(consequence) if entry_with_confirmation(ui, "Leave", consequence) => gui.go(Screen::Menu),
        Some(_) => {}
        None => game_menu::leave_entry(ui, gui, "Leave"),
    }
}
