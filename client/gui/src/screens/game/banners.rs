//! Saying why the match is not simply running: a wait, a pause or a lost connection.

use antfront_format::protocol::Dismissal;
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy_egui::egui::Ui;

use super::feed::is_playing;
use super::{Session, post_mortem};
use crate::widgets::{game_menu, page};
use crate::screens::join::JoinForm;
use crate::model::settings::Action;
use crate::model::Gui;
use crate::screens::viewer::Viewer;
use crate::model::words;
use crate::theme;
use crate::session::{GameView, Link, Problem};

pub fn link_trouble(link: &Link) -> Option<String> {
    match link {
        Link::Online => None,
        Link::Connecting => Some("Connecting…".into()),
        Link::Reconnecting { seconds_left } => Some(format!("Reconnecting… Trying for {seconds_left} s more.")),
        Link::Closed(problem) => Some(words::sentence(&problem.to_string())),
    }
}

pub fn show(gui: &mut Gui, session: &mut Session, game: &GameView) {
    let ctx = gui.ctx();
    let busy = |ui: &mut Ui, text: &str| {
        theme::spinner(ui);
        ui.label(text);
    };
    if let Some(trouble) = link_trouble(&session.view.link) {
        let kept = if game.colony.is_some() { " Your orders stand and your seat is kept." } else { "" };
        page::banner(&ctx, "Connection lost", |ui| busy(ui, &format!("{trouble}{kept}")));
    } else if game.catching_up {
        page::banner(&ctx, "Catching up", |ui| busy(ui, "Running ahead to where the others are."));
    } else if game.pause.paused || !game.pause.votes.is_empty() {
        pause(gui, session, game);
    } else if game.colony.is_some() && !is_playing(game) {
        page::banner(&ctx, "Your colony is out", |ui| {
            ui.label("The others play on.");
            session.results.asks_why |= theme::small_button(ui, "What went wrong?").clicked();
        });
    }
    if session.results.asks_why {
        session.results.asks_why = post_mortem::dialog(gui, session, game);
    }
}

fn pause(gui: &mut Gui, session: &Session, game: &GameView) {
    let pause = &game.pause;
    let voted = session.view.me.is_some_and(|me| pause.votes.contains(&me));
    let title = if pause.paused { "Paused" } else { "Pause?" };
    page::banner(&gui.ctx(), title, |ui| {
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
                session.vote_to_change_pause();
            }
            theme::key_cap(ui, &gui.settings.keys.label(Action::Pause));
        }
    });
}

/// Between being let in and having a world to show.
pub fn waiting(gui: &mut Gui, session: &Session) {
    let text = link_trouble(&session.view.link).unwrap_or_else(|| "Fetching the match…".into());
    page::dialog(&gui.ctx(), "One moment", 340.0, |ui| {
        ui.vertical_centered(|ui| {
            theme::spinner(ui);
            ui.label(text);
        });
        game_menu::leave_entry(ui, gui, "Cancel");
    });
}

pub fn disconnected(gui: &mut Gui, session: &Session, problem: &Problem) {
    page::dialog(&gui.ctx(), "Disconnected", 440.0, |ui| {
        page::problem(ui, &problem.to_string());
        let is_unwelcome = matches!(problem, Problem::Dismissed(Dismissal::Kicked | Dismissal::Banned));
        if session.hosting.is_none() && !is_unwelcome && theme::wide_button(ui, "Try to join again", true).clicked() {
            gui.open(JoinForm::joining(session.options.clone(), &gui.home));
        }
        if let Some(replay) = &session.view.replay
            && theme::wide_button(ui, "Watch replay", false).clicked()
        {
            Viewer::watch(gui, replay);
        }
        game_menu::leave_entry(ui, gui, "Main menu");
    });
}
