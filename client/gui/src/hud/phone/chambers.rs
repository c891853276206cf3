//! A phone's chambers: each has a door to tap, a room to tap or drag from, and a button that feeds it.

use antfront_sim::{Caste, Order};
use bevy_egui::egui::{Align2, Color32, Pos2, Rect, Response, Sense, StrokeKind, vec2};

use super::buttons::{face, send_all, word};
use super::cells::Cells;
use super::drag::{Drag, drag, has_left};
use crate::field::art::Prop;
use crate::hud::context::Hud;
use crate::hud::names;
use crate::hud::nest::{feed_colour, paint_leaves, paint_occupants, paint_queen, paint_shares, queens_status};
use crate::hud::paint::{fitted, picture};
use crate::hud::targets::{Group, Target};
use crate::model::{Form, words};
use crate::theme;

pub fn show(hud: &mut Hud, cells: &Cells, caste: Caste) -> Option<Drag> {
    let (colony, cell) = (hud.controls.selection.nest, cells.chambers[caste.index()]);
    let control = |hud: &Hud, rect: Option<Rect>, name: &str, sense| {
        Some(hud.control(rect.filter(|_| hud.commands(colony))?, &format!("{name} {}", caste.name()), sense))
    };
    let handle = control(hud, Some(cell.handle), "chamber", Sense::CLICK | Sense::DRAG);
    let door = control(hud, cell.door, "door", Sense::CLICK | Sense::DRAG);
    let feed = control(hud, cell.feed, "feed", Sense::CLICK);
    // A hurried tap slides a little. It still counts if it ends on the door.
    let slid = |door: &Response| door.drag_stopped() && !hud.gestures.cancelled && !has_left(door);
    if door.as_ref().is_some_and(|door| hud.is_tapped(door) || slid(door)) {
        hud.controls.toggle_door(caste);
    }
    if let Some(feed) = feed.as_ref().filter(|feed| hud.is_tapped(feed) || feed.secondary_clicked()) {
        hud.controls.step_mix(caste, !feed.secondary_clicked());
    }
    let group = Group::Chamber(caste);
    let is_selected = hud.controls.selection.group == Some(group);
    if handle.as_ref().is_some_and(|handle| hud.is_tapped(handle)) {
        hud.controls.toggle_selection(group);
    }
    let drag = handle.iter().chain(door.iter().filter(|door| has_left(door))).find_map(|from| drag(hud, from));
    if drag.is_some() && !is_selected {
        hud.controls.select(Some(group));
    }

    paint_occupants(hud, &cells.plan, caste);
    caption(hud, cells, caste);
    let is_pressed = |control: &Option<Response>| control.as_ref().is_some_and(Response::is_pointer_button_down_on);
    if let Some(rect) = cell.door {
        paint_door(hud, rect, caste, is_pressed(&door));
    }
    let shares = hud.controls.mix(hud.world, colony).shares(caste);
    let is_fed = shares > 0 && hud.world.colony(colony).is_alive();
    if let Some(rect) = cell.feed.filter(|_| feed.is_some() || is_fed) {
        let (slab, ink) = face(hud, rect, is_fed.then(|| feed_colour(hud, caste)), is_pressed(&feed));
        if is_fed && feed.is_some() {
            paint_shares(hud.ui.painter(), slab.with_max_y(slab.top() + 24.0), shares);
        } else {
            seed(hud, slab.center_top() + vec2(0.0, 12.0));
        }
        let is_enough = caste == Caste::Worker && hud.gathering.has_enough_workers;
        word(
            hud,
            slab,
            if is_enough {
                "Enough"
            } else if is_fed {
                "Fed"
            } else {
                "Feed"
            },
            ink,
        );
    }
    if hud.controls.selection.group == Some(group) {
        hud.ui.painter().rect_stroke(cell.handle, 9, (2.0, theme::ACCENT), StrokeKind::Inside);
    }
    drag
}

fn seed(hud: &Hud, centre: Pos2) {
    hud.ui.painter().circle_filled(centre, 8.5, theme::SOIL);
    picture(hud.ui.painter(), Prop::Seed, Color32::WHITE, centre, 16.0, -0.7);
}

fn paint_door(hud: &Hud, rect: Rect, caste: Caste, is_pressed: bool) {
    let colony = hud.controls.selection.nest;
    let is_open = hud.controls.order(hud.world, colony, caste) != Order::Shut;
    let (slab, ink) = face(hud, rect, is_open.then_some(theme::GOOD), is_pressed);
    if !is_open && hud.world.has_wave(colony, &[caste]) && caste != Caste::Worker {
        hud.ui.painter().rect_stroke(slab, 8, (2.0, theme::ACCENT), StrokeKind::Inside);
    }
    paint_leaves(hud, slab.center_top() + vec2(0.0, if is_open { 9.0 } else { 14.0 }), caste);
    word(hud, slab, if is_open { "Open" } else { "Shut" }, ink);
}

/// Writes line `index` of the three in `caption`, and returns the line.
fn write(hud: &Hud, caption: Rect, index: u8, wordings: &[&str], colour: Color32) -> Rect {
    let size = vec2(caption.width(), caption.height() / 3.0);
    let line = Rect::from_min_size(caption.min + vec2(0.0, size.y * f32::from(index)), size);
    let align = if hud.layout.form == Form::Upright { Align2::CENTER_CENTER } else { Align2::LEFT_CENTER };
    let font = if index == 0 { theme::bold(13.0) } else { theme::body(12.0) };
    fitted(hud.ui.painter(), line, align, wordings, font, colour);
    line
}

fn caption(hud: &Hud, cells: &Cells, caste: Caste) {
    let (world, colony, rect) = (hud.world, hud.controls.selection.nest, cells.chambers[caste.index()].caption);
    let chamber = &world.colony(colony).chambers[caste];
    let (inside, out) = (chamber.inside.len(), chamber.out);
    let has_any = inside > 0 || out > 0 || !chamber.eggs.is_empty();
    let ink = if has_any { theme::TEXT } else { theme::MUTED };
    write(hud, rect, 0, &[words::plural(caste), &words::capitalised(caste.name())], ink);
    let target = Target::of(world, hud.controls.order(world, colony, caste));
    let (ins, outs) = (format!("{inside} in"), format!("{out} out"));
    let count = match has_any {
        false => &format!("{} food", world.rules().castes[caste].food),
        true if out > 0 && (inside == 0 || target.is_some()) => &outs,
        true => &ins,
    };
    write(hud, rect, 1, &[count], ink);
    match (target, hud.gathering.prospects.hold) {
        (Some(_), Some(hold)) if caste == Caste::Worker => _ = write(hud, rect, 2, &names::hold(hold), theme::WARN),
        (Some(target), _) => {
            let scene = &hud.controls.scene;
            let errand = names::short_errand(scene, world, colony, caste, target);
            let place = match target {
                Target::Site(site) => words::capitalised(names::food(world, site)),
                Target::Nest(_) | Target::Dig(..) => names::verb(world, colony, caste, target).to_owned(),
            };
            write(hud, rect, 2, &[&errand, &place], theme::GOOD);
        }
        _ if chamber.leaving_order() != chamber.order => _ = write(hud, rect, 2, &["Leaving"], theme::GOOD),
        _ if inside > 0 && world.has_wave(colony, &[caste]) => {
            _ = write(hud, rect.shrink2(vec2(3.0, 0.0)), 2, &["Wave ready", "Wave"], theme::ACCENT)
        }
        _ if out > 0 && inside > 0 => _ = write(hud, rect, 2, &[&outs], theme::MUTED),
        _ => {}
    }
}

/// A tap on her turns the camera to the nest.
pub fn queen(hud: &mut Hud, cells: &Cells) -> Option<Drag> {
    let (colony, cell) = (hud.controls.selection.nest, cells.queen);
    paint_queen(hud, cells.plan.royal_room);
    write(hud, cell.caption, 0, &["Queen"], theme::TEXT);
    let gauge = write(hud, cell.caption, 1, &[""], theme::TEXT).shrink2(vec2(3.0, 4.0));
    theme::paint_gauge(hud.ui.painter(), gauge, hud.queen_share(colony), hud.colour(colony));
    let (wordings, ink) = queens_status(hud);
    write(hud, cell.caption, 2, &wordings.each_ref().map(String::as_str), ink);
    if hud.button(cell.handle, "queen").clicked() {
        hud.controls.go_home(hud.world);
    }
    send_all(hud, cell.feed?)
}
