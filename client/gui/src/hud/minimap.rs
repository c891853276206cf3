//! The minimap, and the camera's buttons under it.

use antfront_sim::AntState;
use bevy_egui::egui::{Align2, Color32, Id, Mesh, Rect, Sense, StrokeKind, vec2};

use super::chart::Chart;
use super::context::Hud;
use super::pointer::{nearest_target, point_at};
use super::ways::{beacon, way};
use crate::field::units::place;
use crate::model::settings::Action;
use crate::theme;

/// With more ants than this, only a share of them are dotted.
const MOST_DOTS: usize = 1500;

pub fn show(hud: &mut Hud, area: Rect) {
    let (room, buttons) = area.shrink2(vec2(10.0, 8.0)).split_top_bottom_at_y(area.bottom() - 30.0);
    let chart = Chart::within(room.with_min_y(room.top() + 8.0).with_max_y(room.bottom() - 6.0), hud.world.map());
    paint(hud, &chart);
    take_clicks(hud, &chart);
    camera_buttons(hud, buttons);
}

pub fn paint(hud: &Hud, chart: &Chart) {
    chart.paint_ground(hud.ui.painter(), hud.world.map());
    let painter = &hud.ui.painter().with_clip_rect(chart.rect);
    let mut dots = Mesh::default();
    let most_dots = if hud.layout.is_phone() { MOST_DOTS / 5 } else { MOST_DOTS };
    let every = hud.world.ants().len().div_ceil(most_dots).max(1) as u32;
    for ant in hud.world.ants().iter().filter(|ant| ant.id % every == 0) {
        let colour = if ant.state == AntState::Bite { Color32::WHITE } else { hud.colour(ant.colony) };
        dots.add_colored_rect(Rect::from_center_size(chart.to_screen(place(ant.at)), vec2(1.7, 1.7)), colour);
    }
    painter.add(dots);
    chart.paint_places(painter, hud.world.map(), Some(hud.world));
    let seen = hud.controls.camera.seen();
    let frame = Rect::from_two_pos(chart.to_screen(seen.min), chart.to_screen(seen.max)).intersect(chart.rect);
    painter.rect_stroke(frame, 1, (1.0, theme::TEXT), StrokeKind::Inside);
    for (at, colour, age) in hud.controls.alerts.beacons(hud.seconds) {
        beacon(hud, painter, chart.to_screen(at), 18.0, colour, age);
    }
    if let Some(target) = hud.controls.selection.group.and(hud.controls.selection.target) {
        let (home, target) = (hud.controls.home(hud.world), target.place(hud.world));
        way(hud, painter, chart.to_screen(home), chart.to_screen(target), 8.0, theme::TEXT);
    }
}

fn take_clicks(hud: &mut Hud, chart: &Chart) {
    let response = hud.ui.interact(chart.rect, Id::new("minimap"), Sense::CLICK | Sense::DRAG);
    theme::landmark(&response, "minimap");
    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()).map(|point| chart.to_field(point)) else {
        return;
    };
    hud.controls.camera.pointer = Some(at);
    let selection = &hud.controls.selection;
    if selection.group.is_some() || selection.pinging || hud.ui.input(|input| input.modifiers.alt) {
        let target = nearest_target(hud, at, 14.0 / chart.scale);
        point_at(hud, &response, at, target);
    } else if response.clicked() || response.dragged() {
        hud.controls.camera.look_at(at);
    }
}

fn camera_buttons(hud: &mut Hud, row: Rect) {
    let buttons = [
        ("Home", Action::Home, "Back to the nest"),
        ("Map", Action::Overview, "The whole field"),
        match hud.controls.scene.player() {
            Some(_) => ("Ping", Action::Ping, "Point your team to a place"),
            None => ("Follow", Action::Follow, "Let the camera follow the action"),
        },
    ];
    let width = row.width() / buttons.len() as f32;
    for (index, (label, action, help)) in buttons.into_iter().enumerate() {
        let rect = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width, row.height()))
            .shrink2(vec2(2.0, 0.0));
        let help = format!("{help} ({})", hud.controls.settings.keys.label(action));
        let response = hud.button(rect, &format!("minimap {label}")).on_hover_text(help);
        let (fill, ink) = match response.hovered() {
            _ if action == Action::Ping && hud.controls.selection.pinging => (theme::ACCENT, theme::SOIL),
            _ if action == Action::Follow && hud.controls.camera.follows() => (theme::ACCENT, theme::SOIL),
            true => (theme::HOVER, theme::TEXT),
            false => (theme::RAISED, theme::TEXT),
        };
        hud.ui.painter().rect_filled(rect, 5, fill);
        hud.ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::bold(13.0), ink);
        match action {
            _ if !response.clicked() => {}
            Action::Home => hud.controls.go_home(hud.world),
            Action::Overview => hud.controls.toggle_overview(hud.world),
            Action::Follow => hud.controls.camera.toggle_following(),
            _ => hud.controls.selection.pinging ^= true,
        }
    }
}
