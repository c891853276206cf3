//! The viewer's controls, in a bar at the foot of the screen.

use antfront_sim::clock::Clock;
use bevy_egui::egui::{self, Align, Area, Id, Label, RichText, Ui, UiBuilder, vec2};

use super::takeover::Takeover;
use super::{Panel, Viewer, timeline};
use crate::model::{Form, Gui, Screen, words};
use crate::theme::{self, Icon};

pub fn height(form: Form) -> f32 {
    match form {
        Form::Desktop | Form::Sideways => 54.0,
        Form::Upright => 100.0,
    }
}

/// `takeover` is what "Play from here" would offer. A phone has that, the graphs and sharing only in the menu.
pub fn show(gui: &mut Gui, viewer: &mut Viewer, takeover: Option<Takeover>, has_party: bool) {
    let layout = *gui.layout;
    let bar = layout.screen.with_min_y(layout.footer.top());
    Area::new(Id::new("transport")).fixed_pos(bar.min).fade_in(false).constrain(false).show(&gui.ctx(), |ui| {
        ui.set_min_size(bar.size());
        ui.painter().rect_filled(bar, 0, theme::PANEL);
        ui.painter().hline(bar.x_range(), bar.top() + 0.5, (1.0, theme::EDGE));
        ui.spacing_mut().item_spacing.x = 4.0;

        let mut row = layout.footer.shrink2(vec2(if layout.is_phone() { 6.0 } else { 10.0 }, 4.0));
        let rightward = |rect| UiBuilder::new().max_rect(rect).layout(egui::Layout::left_to_right(Align::Center));
        if layout.form == Form::Upright {
            let upper;
            (upper, row) = row.split_top_bottom_at_fraction(0.5);
            viewer.scrubbing =
                timeline::show(&mut ui.new_child(rightward(upper)), &mut viewer.playback, &viewer.moments);
        }
        let ui = &mut ui.new_child(rightward(row));
        steps(ui, viewer);
        clock(ui, viewer, if layout.form == Form::Upright { 88.0 } else { 112.0 });
        ui.with_layout(egui::Layout::right_to_left(Align::Center), |ui| {
            if !layout.is_phone() {
                extras(ui, gui, viewer, takeover, has_party);
            }
            speed(ui, viewer);
            if layout.form != Form::Upright {
                ui.add_space(14.0);
                viewer.scrubbing = timeline::show(ui, &mut viewer.playback, &viewer.moments);
            }
        });
    });
}

fn steps(ui: &mut Ui, viewer: &mut Viewer) {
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
}

fn clock(ui: &mut Ui, viewer: &Viewer, width: f32) {
    let (now, last) = (Clock(viewer.playback.tick()), Clock(viewer.playback.replay().last_tick()));
    let text = RichText::new(format!("{now} / {last}")).font(theme::bold(if width < 100.0 { 13.0 } else { 15.0 }));
    ui.add_sized([width, 32.0], Label::new(text));
}

/// Laid out from the right.
fn extras(ui: &mut Ui, gui: &mut Gui, viewer: &mut Viewer, takeover: Option<Takeover>, has_party: bool) {
    if has_party && theme::small_button(ui, "Back to the game").clicked() {
        gui.go(Screen::Game);
    }
    if ui.add_enabled_ui(takeover.is_some(), |ui| theme::small_button(ui, "Play from here").clicked()).inner {
        viewer.panel = takeover.map(Panel::Takeover);
    }
    for (icon, name, panel) in [(Icon::Share, "Share", Panel::Sharing), (Icon::Moments, "Moments", Panel::Moments)] {
        if theme::icon_button(ui, icon, name).clicked() {
            viewer.panel = Some(panel);
        }
    }
    if theme::icon_button(ui, Icon::Bookmark, viewer.bookmark_label()).clicked() {
        viewer.toggle_bookmark(&gui.machine, &mut gui.notices);
    }
    if theme::icon_button(ui, Icon::Graph, "Graphs").clicked() {
        viewer.toggle_graph();
    }
    ui.add_space(10.0);
}

/// Laid out from the right.
fn speed(ui: &mut Ui, viewer: &mut Viewer) {
    if theme::icon_button(ui, Icon::Plus, "Faster").clicked() {
        viewer.change_speed(true);
    }
    let speed = words::speed(viewer.playback.speed());
    ui.add_sized([36.0, 32.0], Label::new(RichText::new(speed).font(theme::bold(16.0))));
    if theme::icon_button(ui, Icon::Minus, "Slower").clicked() {
        viewer.change_speed(false);
    }
}
