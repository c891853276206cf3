//! The row over the foot of a phone's field: the most pressing news, a button to ping or follow with, and the minimap.

use antfront_client_core::story::Army;
use antfront_sim::ColonyId;
use bevy_egui::egui::{Align2, Rect, StrokeKind, vec2};

use super::buttons::text_button;
use crate::hud::chart::Chart;
use crate::hud::context::Hud;
use crate::hud::minimap;
use crate::hud::paint::{PLATE, fitted, text_width};
use crate::hud::ticker::{self, Subject};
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
    if player.is_none() {
        let follow;
        (room, follow) = room.split_left_right_at_x(room.right() - FINGERTIP - 10.0);
        let lit = hud.controls.camera.follows().then_some(theme::ACCENT);
        if text_button(hud, follow, "minimap Follow", "Follow", lit).clicked() {
            hud.controls.camera.toggle_following();
        }
    }
    headlines(hud, armies, room);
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

/// The most pressing of the desktop's list, and under it its detail or the next. A tap goes there.
fn headlines(hud: &mut Hud, armies: &[Army], room: Rect) {
    let mut lines = ticker::lines(hud, armies);
    lines.sort_by_key(|line| (line.colour != theme::BAD, matches!(line.subject, Subject::Army { .. })));
    let Some(has_detail) = lines.first().map(|line| !matches!(line.subject, Subject::Alert)) else { return };
    lines.truncate(if has_detail { 1 } else { 2 });
    let (painter, font) = (hud.ui.painter(), theme::bold(13.0));
    let widths = lines.iter().map(|line| text_width(painter, &line.text[0], font.clone()));
    let widest = widths.fold(if has_detail { 260.0 } else { 0.0 }, f32::max);
    let plate = room.with_max_x((room.left() + widest + 38.0).min(room.right()));
    let response = hud.button(plate, "alerts");
    painter.rect_filled(plate, 8, if response.is_pointer_button_down_on() { theme::RAISED } else { PLATE });
    let top = plate.center().y - LINE * (lines.len() + usize::from(has_detail)) as f32 / 2.0;
    let mut rect = Rect::from_x_y_ranges(plate.left() + 27.0..=plate.right() - 6.0, top..=top + LINE);
    for line in &lines {
        ticker::paint_icon(painter, rect.left_center() - vec2(13.0, 0.0), line);
        fitted(painter, rect, Align2::LEFT_CENTER, &[&line.text[0], &line.text[1]], font.clone(), line.colour);
        rect = rect.translate(vec2(0.0, LINE));
    }
    ticker::paint_detail(hud, rect, &lines[0]);
    if let Some(at) = lines.iter().find_map(|line| line.at).filter(|_| response.clicked()) {
        hud.controls.camera.look_at(at);
    }
}
