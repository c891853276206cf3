//! What the viewer lays over the field: the graphs, the chat of the time, a long seek, and how the replay ends.

use antfront_client_core::playback::{Playback, Summary};
use antfront_format::replay::Note;
use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;
use bevy_egui::egui::{Align2, Area, Context, Id, Label, RichText, vec2};

use super::Viewer;
use crate::model::{Layout, words};
use crate::theme;
use crate::widgets::graphs::Graph;
use crate::widgets::{banner, dialog};

const CHAT_TICKS: u32 = 10 * TICKS_PER_SECOND;
const MOST_CHAT_LINES: usize = 4;

pub fn show(ctx: &Context, viewer: &mut Viewer) {
    let layout = Layout::of(ctx);
    graph(ctx, &layout, viewer);
    chat(ctx, &layout, &viewer.playback);
    let (playback, was_sent_here) = (&mut viewer.playback, &mut viewer.was_sent_here);
    *was_sent_here &= playback.paused();
    match playback.destination() {
        Some(tick) => banner::show(ctx, &format!("Going to {}", Clock(tick)), theme::spinner),
        None if playback.at_end() => ending(ctx, playback),
        None if *was_sent_here => banner::show(ctx, &format!("A moment at {}", Clock(playback.tick())), |ui| {
            playback.set_paused(!theme::small_button(ui, "Watch it").clicked());
        }),
        None => {}
    }
}

fn graph(ctx: &Context, layout: &Layout, viewer: &mut Viewer) {
    let Some(measure) = &mut viewer.graph else { return };
    let (survey, marked) = (viewer.playback.survey(), Some(viewer.playback.tick()));
    let graph = Graph { samples: &survey.story.samples, names: &viewer.names, marked, height: 160.0 };
    // A phone has no room for both the graph and the field.
    if layout.is_phone() {
        let mut is_done = false;
        let dismissed = dialog::show(ctx, "Graphs", 560.0, |ui| {
            graph.show(ui, measure);
            is_done = theme::wide_button(ui, "Done", true).clicked();
        });
        viewer.graph.take_if(|_| is_done || dismissed);
        return;
    }
    let corner = Area::new(Id::new("replay graph")).pivot(Align2::RIGHT_BOTTOM);
    corner.fixed_pos(layout.free.right_bottom() - vec2(10.0, 14.0)).show(ctx, |ui| {
        theme::hud_panel().show(ui, |ui| {
            ui.set_width(420.0);
            graph.show(ui, measure);
        });
    });
}

fn chat(ctx: &Context, layout: &Layout, playback: &Playback) {
    let (now, notes) = (playback.tick(), playback.replay().notes());
    let past = notes[..notes.partition_point(|(tick, _)| *tick <= now)].iter().rev();
    let said = past.take_while(|(tick, _)| now - tick < CHAT_TICKS).filter_map(|(_, note)| match note {
        Note::Chat { name, team: None, text } => Some(format!("{name}: {text}")),
        Note::Chat { name, team: Some(_), text } => Some(format!("{name}, to the team: {text}")),
        _ => None,
    });
    let latest_first: Vec<_> = said.take(MOST_CHAT_LINES).collect();
    let corner = Area::new(Id::new("replay chat")).pivot(Align2::LEFT_BOTTOM);
    corner.fixed_pos(layout.free.left_bottom() + vec2(10.0, -20.0)).interactable(false).show(ctx, |ui| {
        ui.set_width((layout.free.width() - 20.0).clamp(100.0, 360.0));
        for line in latest_first.iter().rev() {
            theme::hud_panel().show(ui, |ui| ui.label(line));
        }
    });
}

fn ending(ctx: &Context, playback: &Playback) {
    match playback.fault() {
        Some(fault) => banner::show(ctx, "Damaged replay", |ui| {
            let text = RichText::new(words::sentence(&fault.to_string())).font(theme::body(14.0)).color(theme::BAD);
            ui.allocate_ui(vec2(if Layout::of(ui).is_phone() { ui.available_width() } else { 360.0 }, 34.0), |ui| {
                ui.add(Label::new(text).wrap())
            });
        }),
        None => {
            let result = words::with_shown_names(Summary::of(playback.replay())).result();
            banner::show(ctx, "The end", |ui| drop(ui.label(result)));
        }
    }
}
