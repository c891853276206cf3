//! A phone's panels: the nest under the thumbs, and over the foot of the field the news or the tray of destinations.

mod buttons;
mod cells;
mod chambers;
mod drag;
mod news;
mod tray;

use antfront_client_core::story::Army;
use antfront_sim::Caste;

use super::context::Hud;
use super::digging;
use super::nest::{Traffic, paint_earth};
use super::pointer::target_on_field;
use super::targets::Group;
use cells::Cells;
use drag::paint_drag;

const SEND_ALL_WIDTH: f32 = 54.0;

/// Returns the height on the screen from which the field is covered.
pub fn show(hud: &mut Hud, armies: &[Army], traffic: &mut Traffic) -> f32 {
    let mut cells = Cells::new(&hud.layout, hud.controls.scene.player().is_some());
    cells.plan = cells.plan.of(hud.world, hud.controls.selection.nest);
    for &(name, rect) in &cells.earth {
        paint_earth(hud, &cells.plan, name, rect);
    }
    traffic.show(hud, &cells.plan);
    let of_all = chambers::queen(hud, &cells);
    let mut drag = Caste::ALL.map(|caste| chambers::show(hud, &cells, caste)).into_iter().flatten().next().or(of_all);
    let mut row = cells.news;
    if cells.queen.feed.is_none() && hud.commands(hud.controls.selection.nest) {
        let button;
        (button, row) = row.split_left_right_at_x(row.left() + SEND_ALL_WIDTH);
        drag = buttons::send_all(hud, button).or(drag);
    }
    let Some((colony, group)) = hud.controls.scene.player().zip(hud.controls.selection.group) else {
        news::show(hud, armies, row);
        return hud.layout.free.bottom();
    };
    if group == Group::Diggers {
        return digging::tray(hud, row, colony).top();
    }
    let chamber = group.caste();
    let tray = tray::show(hud, row, colony, group, drag.as_ref().map(|drag| drag.to));
    if let Some(drag) = drag {
        let on_field = hud.layout.field.contains(drag.to) && !tray.rect.contains(drag.to);
        let place = target_on_field(hud, hud.controls.camera.to_field(drag.to)).filter(|_| on_field);
        let target = tray.under_finger.or(place);
        hud.controls.selection.target = target.filter(|target| target.suits(hud.world, colony, chamber));
        match target {
            _ if !drag.is_dropped => paint_drag(hud, &drag, chamber),
            Some(target) => hud.controls.choose(target),
            // A drag that stops short of the field leaves the tray open for a tap.
            None if !on_field => {}
            None => hud.controls.select(None),
        }
    }
    tray.rect.top()
}
