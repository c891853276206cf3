//! Saying why the match is not simply running: a wait, a vote or a lost connection.

use antfront_client_core::{GameView, JoinOptions, Link, Problem};
use antfront_format::protocol::{Dismissal, Request};
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy_egui::egui::{Align2, Id, LayerId, Order, Ui, vec2};

use super::outgoing::vote_to_change_pause;
use super::players::is_playing;
use super::post_mortem;
use crate::model::settings::Action;
use crate::model::{Gui, Party, words};
use crate::theme;
use crate::widgets::{banner, dialog, game_menu, rows};

pub fn link_trouble(link: &Link) -> Option<String> {
    match link {
        Link::Online => None,
        Link::Connecting => Some("Connecting…".into()),
        Link::Reconnecting { seconds_left } => Some(format!("Reconnecting… Trying for {seconds_left} s more.")),
        Link::Closed(problem) => Some(words::sentence(&problem.to_string())),
    }
}

/// `asks_why` is whether a player who is out has asked what went wrong.
pub fn show(gui: &mut Gui, party: &Party, game: &GameView, asks_why: &mut bool) {
    let ctx = gui.ctx();
    let busy = |ui: &mut Ui, text: &str| {
        theme::spinner(ui);
        ui.label(text);
    };
    if let Some(trouble) = link_trouble(&party.view.link) {
        let kept = if game.colony.is_some() { " Your orders stand and your seat is kept." } else { "" };
        banner::show(&ctx, "Connection lost", |ui| busy(ui, &format!("{trouble}{kept}")));
    } else if game.catching_up {
        let text = if party.is_solo() {
            "Playing the time that has passed."
        } else {
            "Running ahead to where the others are."
        };
        banner::show(&ctx, "Catching up", |ui| busy(ui, text));
    } else if let Some(seconds) = game.pause.countdown() {
        countdown(gui, seconds);
    } else if !game.park_vote.votes.is_empty() {
        park_vote(gui, party, game);
    } else if game.pause.paused || !game.pause.votes.is_empty() {
        pause(gui, party, game);
    } else if game.colony.is_some() && !is_playing(game) {
        banner::show(&ctx, "Your colony is out", |ui| {
            ui.label("The others play on.");
            *asks_why |= theme::small_button(ui, "What went wrong?").clicked();
        });
    }
    if *asks_why {
        *asks_why = post_mortem::dialog(gui, party, game);
    }
}

fn countdown(gui: &mut Gui, seconds: u32) {
    let (painter, centre) =
        (gui.ctx().layer_painter(LayerId::new(Order::Middle, Id::new("countdown"))), gui.layout.free.center());
    painter.circle(centre, 62.0, theme::SOIL.gamma_multiply(0.85), (2.0, theme::ACCENT));
    painter.text(centre - vec2(0.0, 34.0), Align2::CENTER_CENTER, "Starts in", theme::bold(15.0), theme::TEXT);
    painter.text(centre + vec2(0.0, 10.0), Align2::CENTER_CENTER, seconds, theme::bold(64.0), theme::ACCENT);
}

fn pause(gui: &mut Gui, party: &Party, game: &GameView) {
    let pause = &game.pause;
    let voted = party.view.me.is_some_and(|me| pause.votes.contains(&me));
    let title = if pause.paused { "Paused" } else { "Pause?" };
    banner::show(&gui.ctx(), title, |ui| {
        if !pause.paused {
            ui.label(format!("{} of the {} votes needed.", pause.votes.len(), pause.needed));
        } else if let Some(seconds) = pause.seconds_left {
            ui.label(format!("Play goes on in {} at the latest.", Clock(seconds.saturating_mul(TICKS_PER_SECOND))));
        }
        if game.colony.is_some() && (voted || !pause.paused) {
            let label = match (pause.paused, voted) {
                (true, _) if pause.votes.len() > usize::from(pause.needed) => "Vote to resume",
                (true, _) => "Resume",
                (false, true) => "Take my vote back",
                (false, false) => "Vote to pause",
            };
            if theme::small_button(ui, label).clicked() {
                vote_to_change_pause(party);
            }
            if !gui.layout.finger {
                theme::key_cap(ui, &gui.settings.keys.label(Action::Pause));
            }
        }
    });
}

fn park_vote(gui: &mut Gui, party: &Party, game: &GameView) {
    let vote = &game.park_vote;
    let voted = party.view.me.is_some_and(|me| vote.votes.contains(&me));
    banner::show(&gui.ctx(), "Finish another day?", |ui| {
        ui.label(format!("{} of the {} votes needed.", vote.votes.len(), vote.needed));
        let label = if voted { "Take my vote back" } else { "Vote to stop" };
        if is_playing(game) && theme::small_button(ui, label).clicked() {
            party.ask(Request::VotePark(!voted));
        }
    });
}

/// Between being let in and having a world to show.
pub fn waiting(gui: &mut Gui, link: &Link) {
    let text = link_trouble(link).unwrap_or_else(|| "Fetching the match…".into());
    dialog::show(&gui.ctx(), "One moment", 340.0, |ui| {
        ui.vertical_centered(|ui| {
            theme::spinner(ui);
            ui.label(text);
        });
        game_menu::leave_entry(ui, gui, "Cancel");
    });
}

pub fn disconnected(gui: &mut Gui, party: &Party, problem: &Problem) {
    let is_parked = matches!(problem, Problem::Dismissed(Dismissal::Parked { .. }));
    let is_unwelcome =
        matches!(problem, Problem::Dismissed(Dismissal::Kicked | Dismissal::Banned | Dismissal::Suspended { .. }));
    let way_back = party.options().filter(|_| party.server().is_none() && !is_unwelcome && !is_parked);
    dialog::show(&gui.ctx(), if is_parked { "Until another day" } else { "Disconnected" }, 440.0, |ui| {
        if is_parked {
            ui.label(problem.to_string());
            theme::note(ui, "Choose Rejoin in the main menu. If one of you hosts, they go first.");
        } else {
            rows::problem(ui, &problem.to_string());
        }
        dialog::buttons(ui, |ui| {
            if let Some(options) = way_back
                && theme::wide_button(ui, "Try to join again", true).clicked()
            {
                gui.join(JoinOptions { ready: false, ..options.clone() });
            }
            if let Some(replay) = &party.view.replay
                && theme::wide_button(ui, "Watch replay", false).clicked()
            {
                gui.watch(&replay.name);
            }
            game_menu::leave_entry(ui, gui, "Main menu");
        });
    });
}
