//! Sending a moment to a friend: as a link, or as a clip.

use antfront_client_core::playback::Summary;
use antfront_format::protocol::ReplayLink;
use antfront_sim::clock::Clock;
use bevy::prelude::{Res, ResMut};
use bevy_egui::egui::{Sense, vec2};

use super::{Panel, Viewer};
use crate::field::{Composer, FieldCamera, Film, Filmed, Ground};
use crate::model::Gui;
use crate::theme::{self, TextField, TextKind};
use crate::widgets::dialog;

enum Choice {
    /// Of so many seconds.
    Clip(u32),
    Close,
}

/// Shows the panel while it is open, and saves a clip once it is filmed.
pub(super) fn run(
    mut gui: Gui,
    mut viewer: ResMut<Viewer>,
    (film, filmed): (Option<Res<Film>>, Option<Res<Filmed>>),
    (camera, ground, composer): (Res<FieldCamera>, Option<Res<Ground>>, Res<Composer>),
) {
    let (Some(Panel::Sharing), Some(ground)) = (viewer.panel, ground) else { return };
    let (playback, tick) = (&viewer.playback, viewer.playback.tick());
    if let Some(filmed) = filmed {
        save(&mut gui, &filmed, &Summary::of(playback.replay()).date, tick);
        gui.commands.remove_resource::<Filmed>();
        viewer.panel = None;
        return;
    }
    match show(&mut gui, viewer.link.clone(), tick, film.as_deref()) {
        Some(Choice::Clip(seconds)) => {
            gui.commands.insert_resource(Film::of_view(playback.cursor(), seconds, &camera, &ground, &composer));
        }
        Some(Choice::Close) => {
            gui.commands.remove_resource::<Film>();
            viewer.panel = None;
        }
        None => {}
    }
}

/// `link` is to the whole match.
fn show(gui: &mut Gui, link: Option<ReplayLink>, tick: u32, film: Option<&Film>) -> Option<Choice> {
    let mut choice = None;
    let dismissed = dialog::show(&gui.ctx(), &format!("Share {}", Clock(tick)), 440.0, |ui| {
        if let Some(film) = film {
            ui.label("Drawing the clip…");
            let (gauge, _) = ui.allocate_exact_size(vec2(ui.available_width(), 8.0), Sense::hover());
            theme::paint_gauge(ui.painter(), gauge, film.share(), theme::ACCENT);
            choice = theme::wide_button(ui, "Cancel", false).clicked().then_some(Choice::Close);
            return;
        }
        match link {
            Some(mut link) => {
                link.at = Some(tick);
                TextField::new("link field", &mut link.to_string(), TextKind::ReadOnly).show(ui, ui.available_width());
                if theme::wide_button(ui, "Copy the link to this moment", true).clicked() {
                    gui.copy_link(&link);
                }
            }
            None => theme::note(ui, "This match has no link. Only a server gives one, if its host allows it."),
        }
        theme::note(ui, "A clip is a GIF of what you see, from this moment on.");
        dialog::buttons(ui, |ui| {
            for seconds in [5, 10] {
                if theme::wide_button(ui, &format!("Save a clip of {seconds} s"), false).clicked() {
                    choice = Some(Choice::Clip(seconds));
                }
            }
            if theme::wide_button(ui, "Done", false).clicked() {
                choice = Some(Choice::Close);
            }
        });
    });
    choice.or(dismissed.then_some(Choice::Close))
}

/// `date` is the match's.
fn save(gui: &mut Gui, Filmed(clip): &Filmed, date: &str, tick: u32) {
    let name = format!("antfront {date} at {}.gif", Clock(tick)).replace(' ', "_").replace(':', "-");
    match clip.as_ref().map_err(String::clone).and_then(|clip| gui.machine.save_clip(&name, &clip.gif)) {
        Ok(sentence) => gui.notices.say(sentence),
        Err(cause) => gui.notices.warn(format!("The clip was not saved: {cause}")),
    }
}
