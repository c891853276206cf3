//! The viewer's controls, in a bar under the nest.

use antfront_sim::ColonyId;
use antfront_sim::clock::Clock;
use bevy_egui::egui::{Align, Align2, Area, Frame, Id, Label, Layout, Margin, RichText, Ui, vec2};

use super::takeover::{self, Takeover};
use super::{Viewer, timeline};
use crate::model::Gui;
use crate::theme::{self, Icon};
use crate::model::words;

pub const HEIGHT: f32 = 44.0;
const MARGIN: Margin = Margin::symmetric(10, 6);

/// `shown` is the colony whose nest is on show.
pub fn show(gui: &mut Gui, viewer: &mut Viewer, shown: ColonyId) {
    let ctx = gui.ctx();
    Area::new(Id::new("transport")).anchor(Align2::LEFT_BOTTOM, vec2(0.0, 0.0)).fade_in(false).show(&ctx, |ui| {
        let bar = Frame::new().fill(theme::PANEL).inner_margin(MARGIN).show(ui, |ui| {
            let size = vec2(ctx.content_rect().width(), HEIGHT) - MARGIN.sum();
            let row = Layout::left_to_right(Align::Center);
            ui.allocate_ui_with_layout(size, row, |ui| controls(ui, gui, viewer, shown));
        });
        let bar = bar.response.rect;
        ui.painter().hline(bar.x_range(), bar.top() + 0.5, (1.0, theme::EDGE));
    });
}

fn controls(ui: &mut Ui, gui: &mut Gui, viewer: &mut Viewer, shown: ColonyId) {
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
            viewer.resume_parked(gui);
        }
        let possible = takeover::is_possible(viewer);
        if ui.add_enabled_ui(possible, |ui| theme::small_button(ui, "Play from here").clicked()).inner {
            viewer.takeover = Some(Takeover::new(viewer.playback.world(), shown));
        }
        if theme::icon_button(ui, Icon::Graph, "Graphs").clicked() {
            viewer.toggle_graph();
        }
        ui.add_space(10.0);
        if theme::icon_button(ui, Icon::Plus, "Faster").clicked() {
            viewer.change_speed(true);
        }
        let speed = words::speed(viewer.playback.speed());
        ui.add_sized([40.0, 32.0], Label::new(RichText::new(speed).font(theme::bold(16.0))));
        if theme::icon_button(ui, Icon::Minus, "Slower").clicked() {
            viewer.change_speed(false);
        }
        ui.add_space(14.0);
        viewer.scrubbing = timeline::show(ui, &mut viewer.playback);
    });
}
