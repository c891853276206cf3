//! What the viewer lays over the field: the graphs, the chat of the time, and how the replay ends.

use antfront_format::replay::Note;
use antfront_sim::TICKS_PER_SECOND;
use bevy_egui::egui::{Align2, Area, Context, Id, Label, RichText, vec2};

use super::Viewer;
use crate::widgets::graphs::Graph;
use crate::widgets::page;
use crate::screens::replays::with_shown_names;
use crate::model::words;
use crate::theme;
use crate::playback::{Playback, Summary};

const CHAT_TICKS: u32 = 10 * TICKS_PER_SECOND;
const MOST_CHAT_LINES: usize = 4;

/// `floor` is the height of the panels under the field.
pub fn show(ctx: &Context, viewer: &mut Viewer, floor: f32) {
    graph(ctx, viewer, floor);
    chat(ctx, &viewer.playback, floor);
    if viewer.playback.at_end() {
        ending(ctx, &viewer.playback);
    }
}

fn graph(ctx: &Context, viewer: &mut Viewer, floor: f32) {
    let Some(measure) = &mut viewer.graph else { return };
    Area::new(Id::new("replay graph")).anchor(Align2::RIGHT_BOTTOM, vec2(-10.0, -floor - 14.0)).show(ctx, |ui| {
        theme::hud_panel().show(ui, |ui| {
            ui.set_width(420.0);
            let (survey, marked) = (viewer.playback.survey(), Some(viewer.playback.tick()));
            Graph { samples: &survey.samples, names: &viewer.names, marked, height: 160.0 }.show(ui, measure);
        });
    });
}

fn chat(ctx: &Context, playback: &Playback, floor: f32) {
    let (now, notes) = (playback.tick(), playback.replay().notes());
    let past = notes[..notes.partition_point(|(tick, _)| *tick <= now)].iter().rev();
    let said = past.take_while(|(tick, _)| now - tick < CHAT_TICKS).filter_map(|(_, note)| match note {
        Note::Chat { name, team: None, text } => Some(format!("{name}: {text}")),
        Note::Chat { name, team: Some(_), text } => Some(format!("{name}, to the team: {text}")),
        _ => None,
    });
    let latest_first: Vec<_> = said.take(MOST_CHAT_LINES).collect();
    let corner = Area::new(Id::new("replay chat")).anchor(Align2::LEFT_BOTTOM, vec2(10.0, -floor - 20.0));
    corner.interactable(false).show(ctx, |ui| {
        ui.set_width(360.0);
        for line in latest_first.iter().rev() {
            theme::hud_panel().show(ui, |ui| ui.label(line));
        }
    });
}

fn ending(ctx: &Context, playback: &Playback) {
    match playback.fault() {
        Some(fault) => page::banner(ctx, "Damaged replay", |ui| {
            let text = RichText::new(words::sentence(&fault.to_string())).font(theme::body(14.0)).color(theme::BAD);
            ui.allocate_ui(vec2(360.0, 34.0), |ui| ui.add(Label::new(text).wrap()));
        }),
        None => {
            let result = with_shown_names(Summary::of(playback.replay())).result();
            page::banner(ctx, "The end", |ui| drop(ui.label(result)));
        }
    }
}
