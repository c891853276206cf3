//! The row over the foot of a phone's field: the most pressing news, a button to ping with, and the minimap.

use antfront_sim::ColonyId;
use bevy_egui::egui::{Align2, Rect, StrokeKind, vec2};

use super::buttons::text_button;
use crate::hud::armies::Army;
use crate::hud::chart::Chart;
use crate::hud::context::Hud;
use crate::hud::paint::{PLATE, fitted, text_width};
use crate::hud::ticker::{self, Subject};
use crate::hud::{minimap, names};
use crate::model::FINGERTIP;
use crate::theme;

const MINIMAP_WIDTH: f32 = 76.0;
const LINE: f32 = 20.0;

pub fn show(hud: &mut Hud, armies: &[Army], row: Rect) {
    let (mut room, map) = row.split_left_right_at_x(row.right() - MINIMAP_WIDTH);
    overview_button(hud, map);
    room = room.with_max_x(room.right() - 4.0);
    let player = hud.controls.scene.player();
    if player.is_some_and(|player| has_ally(hud, player)) {
        let ping;
        (room, ping) = room.split_left_right_at_x(room.right() - FINGERTIP - 2.0);
        let lit = hud.controls.selection.pinging.then_some(theme::ACCENT);
        hud.controls.selection.pinging ^= text_button(hud, ping, "minimap Ping", "Ping", lit).clicked();
    }
    match player.filter(|&player| player != hud.controls.selection.nest) {
        Some(player) => way_back(hud, room, player),
        None => headlines(hud, armies, room),
    }
}

fn has_ally(hud: &Hud, player: ColonyId) -> bool {
    hud.world.colonies().iter().filter(|colony| colony.team == hud.world.colony(player).team).count() > 1
}

/// The minimap is too small to point into, so the whole of it is one button.
fn overview_button(hud: &mut Hud, rect: Rect) {
    if hud.button(rect, "minimap").clicked() {
        hud.controls.toggle_overview(hud.world);
    }
    let edge = if hud.controls.camera.shows_whole_map() { theme::ACCENT } else { theme::EDGE };
    hud.ui.painter().rect(rect, 8, theme::BAR, (1.5, edge), StrokeKind::Inside);
    minimap::paint(hud, &Chart::within(rect.shrink(4.0), hud.world.map()));
}

/// Two lines of the desktop's list. A tap goes to the first that has a place.
fn headlines(hud: &mut Hud, armies: &[Army], room: Rect) {
    let mut lines = ticker::lines(hud, armies);
    lines.sort_by_key(|line| (line.colour != theme::BAD, line.subject != Subject::Alert));
    lines.truncate(2);
    let (painter, font) = (hud.ui.painter(), theme::bold(13.0));
    let Some(widest) = lines.iter().map(|line| text_width(painter, &line.text, font.clone())).reduce(f32::max) else {
        return;
    };
    let plate = room.with_max_x((room.left() + widest + 38.0).min(room.right()));
    let response = hud.button(plate, "alerts");
    painter.rect_filled(plate, 8, if response.is_pointer_button_down_on() { theme::RAISED } else { PLATE });
    let mut top = plate.center().y - LINE * lines.len() as f32 / 2.0;
    for line in &lines {
        let rect = Rect::from_x_y_ranges(plate.left() + 27.0..=plate.right() - 4.0, top..=top + LINE);
        ticker::paint_icon(painter, rect.left_center() - vec2(13.0, 0.0), line);
        let terse = line.text.replace("A wave of ", "").replace(" reaches ", " reach ");
        fitted(painter, rect, Align2::LEFT_CENTER, &[&line.text, &terse], font.clone(), line.colour);
        top += LINE;
    }
    if let Some(at) = lines.iter().find_map(|line| line.at).filter(|_| response.clicked()) {
        hud.controls.camera.look_at(at);
    }
}

fn way_back(hud: &mut Hud, room: Rect, player: ColonyId) {
    let (painter, shown) = (hud.ui.painter(), hud.controls.selection.nest);
    let plate = room.with_max_x(room.right().min(room.left() + 300.0));
    painter.rect(plate, 8, theme::BAR, (1.5, theme::colony_colour(shown)), StrokeKind::Inside);
    theme::paint_marking(painter, plate.left_center() + vec2(18.0, 0.0), 6.0, shown);
    let text = plate.shrink(7.0).with_min_x(plate.left() + 34.0);
    let whose = format!("This is {} nest", names::whose(&hud.controls.scene, shown));
    fitted(painter, text, Align2::LEFT_TOP, &[&whose], theme::bold(14.0), theme::TEXT);
    fitted(painter, text, Align2::LEFT_BOTTOM, &["Tap here for your own"], theme::body(13.0), theme::MUTED);
    if hud.button(plate, "own nest").clicked() {
        hud.controls.selection.nest = player;
    }
}
