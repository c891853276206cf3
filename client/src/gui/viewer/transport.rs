//! The viewer's controls, and what it says about the replay.

use antfront_shared::clock::Clock;
use antfront_shared::replay::Note;
use bevy_egui::egui::{Align, Align2, Area, Context, Id, Label, Layout, RichText, Ui, vec2};

use super::takeover::{self, Takeover};
use super::{Viewer, timeline};
use crate::gui::field::{BOTTOM_STRIP, TOP_BAR};
use crate::gui::screens::graphs::Graph;
use crate::gui::screens::page;
use crate::gui::screens::replays::with_shown_names;
use crate::gui::shell::Gui;
use crate::gui::theme::{self, Icon};
use crate::playback::Summary;

pub fn show(gui: &mut Gui, viewer: &mut Viewer) {
    let ctx = gui.ctx();
    let bar = Area::new(Id::new("transport")).anchor(Align2::CENTER_BOTTOM, vec2(0.0, -BOTTOM_STRIP - 8.0));
    bar.show(&ctx, |ui| {
        theme::hud_panel().show(ui, |ui| {
            let size = vec2(ctx.content_rect().width() - 42.0, 32.0);
            ui.allocate_ui_with_layout(size, Layout::left_to_right(Align::Center), |ui| controls(ui, gui, viewer));
        });
    });
    graph(&ctx, viewer);
    chat(&ctx, viewer);
    if let Some(fault) = viewer.playback.fault().filter(|_| viewer.playback.at_end()) {
        page::banner(&ctx, "Damaged replay", |ui| {
            ui.set_max_width(640.0);
            ui.add(Label::new(RichText::new(page::sentence(&fault.to_string())).color(theme::BAD)).wrap());
        });
    } else if viewer.playback.at_end() {
        let result = with_shown_names(Summary::of(viewer.playback.replay())).result();
        page::banner(&ctx, "The end", |ui| drop(ui.label(result)));
    }
}

fn controls(ui: &mut Ui, gui: &mut Gui, viewer: &mut Viewer) {
    ui.spacing_mut().item_spacing.x = 4.0;
    if theme::icon_button(ui, Icon::StepBack, "Step back").clicked() {
        viewer.step(false);
    }
    let stopped = viewer.playback.paused() || viewer.playback.at_end();
    let (icon, name) = if stopped { (Icon::Play, "Play") } else { (Icon::Pause, "Pause") };
    if theme::icon_button(ui, icon, name).clicked() {
        viewer.play_or_pause();
    }
    if theme::icon_button(ui, Icon::StepForward, "Step forward").clicked() {
        viewer.step(true);
    }
    let (now, last) = (Clock(viewer.playback.tick()), Clock(viewer.playback.replay().last_tick()));
    ui.add_sized([112.0, 32.0], Label::new(RichText::new(format!("{now} / {last}")).font(theme::bold(15.0))));

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if viewer.parked.is_some() && theme::small_button(ui, "Back to the game").clicked() {
            viewer.parked.take().into_iter().for_each(|session| gui.open(session));
        }
        let possible = takeover::is_possible(viewer);
        if ui.add_enabled_ui(possible, |ui| theme::small_button(ui, "Play from here").clicked()).inner {
            viewer.takeover = Some(Takeover::new(viewer.playback.world()));
        }
        if theme::icon_button(ui, Icon::Graph, "Graphs").clicked() {
            viewer.toggle_graph();
        }
        ui.add_space(10.0);
        if theme::icon_button(ui, Icon::Plus, "Faster").clicked() {
            viewer.change_speed(true);
        }
        let speed = match viewer.playback.speed() {
            0.25 => "¼×".into(),
            0.5 => "½×".into(),
            whole => format!("{whole}×"),
        };
        ui.add_sized([40.0, 32.0], Label::new(RichText::new(speed).font(theme::bold(16.0))));
        if theme::icon_button(ui, Icon::Minus, "Slower").clicked() {
            viewer.change_speed(false);
        }
        ui.add_space(14.0);
        viewer.scrubbing = timeline::show(ui, &mut viewer.playback);
    });
}

fn graph(ctx: &Context, viewer: &mut Viewer) {
    let Some(measure) = &mut viewer.graph else { return };
    Area::new(Id::new("replay graph")).anchor(Align2::LEFT_TOP, vec2(10.0, TOP_BAR + 10.0)).show(ctx, |ui| {
        theme::hud_panel().show(ui, |ui| {
            ui.set_width(460.0);
            let (survey, marked) = (viewer.playback.survey(), Some(viewer.playback.tick()));
            Graph { samples: &survey.samples, names: &viewer.names, marked, height: 180.0 }.show(ui, measure);
        });
    });
}

fn chat(ctx: &Context, viewer: &Viewer) {
    let corner = Area::new(Id::new("replay chat")).anchor(Align2::LEFT_BOTTOM, vec2(10.0, -BOTTOM_STRIP - 66.0));
    corner.interactable(false).show(ctx, |ui| {
        ui.set_width(360.0);
        for note in viewer.recent_notes() {
            if let Note::Chat { name, text, .. } = note {
                theme::hud_panel().show(ui, |ui| ui.label(format!("{name}: {text}")));
            }
        }
    });
}
