//! One caste's room: the ants and eggs in it, and what it has been told to do.

use std::f32::consts::TAU;

use antfront_sim::clock::Clock;
use antfront_sim::{Caste, ColonyId, TICKS_PER_SECOND};
use bevy_egui::egui::{Align2, Color32, Rect, StrokeKind, vec2};

use super::plan::{Plan, line_under};
use crate::field::art::noise::{Dice, chance, ramp, sunflower};
use crate::field::art::{Part, Picture, Pose, Prop};
use crate::hud::context::Hud;
use crate::hud::paint::{PLATE, Stamp, fitted, picture, text_width};
use crate::hud::targets::{Group, Target};
use crate::hud::{digging, launch, names};
use crate::model::words;
use crate::theme;

/// A room is full with this many, in a normal match.
const FULL_ROOM: f32 = 450.0;
const MOST_ANTS_SHOWN: f32 = 130.0;
const MOST_EGGS_SHOWN: u32 = 15;
pub const EGG: Color32 = Color32::from_rgb(0xff, 0xf4, 0xdc);

pub(super) fn show(hud: &mut Hud, plan: &Plan, caste: Caste) {
    let (colony, room) = (hud.controls.selection.nest, plan.room(caste));
    if hud.commands(colony) {
        take_clicks(hud, room.with_max_y(hud.layout.footer.top() - 3.0), caste);
    }
    paint_occupants(hud, plan, caste);
    caption(hud, plan, colony, caste);
}

pub fn paint_occupants(hud: &Hud, plan: &Plan, caste: Caste) {
    let colony = hud.controls.selection.nest;
    residents(hud, plan, colony, caste);
    eggs(hud, plan.room(caste), colony, caste);
    food_on_its_way(hud, plan.room(caste), caste);
    growth(hud, plan.room(caste), colony, caste);
}

/// A tag with the chamber's trait, or with how much of it has been dug.
fn growth(hud: &Hud, room: Rect, colony: ColonyId, caste: Caste) {
    let (painter, share) = (hud.ui.painter(), digging::share_dug(hud.world, colony, caste));
    let (text, colour) = match hud.world.colony(colony).has_enlarged(caste) {
        // On a phone the room's size and its ants say it, and a tag would hide them.
        true if hud.layout.is_phone() => return,
        true => (names::trait_of(hud.world, caste), theme::GOOD),
        false if share > 0.0 => (format!("{}%", (share * 100.0) as u32), theme::WARN),
        false => return,
    };
    let tag = Align2::RIGHT_BOTTOM
        .anchor_size(room.right_bottom(), vec2(text_width(painter, &text, theme::bold(12.0)) + 10.0, 16.0));
    painter.rect_filled(tag, 8, PLATE);
    painter.text(tag.center(), Align2::CENTER_CENTER, text, theme::bold(12.0), colour);
}

fn take_clicks(hud: &mut Hud, rect: Rect, caste: Caste) {
    let cost = hud.world.rules().castes[caste].food;
    let rules = &hud.world.rules().colony;
    let rivals = words::beaten_by(caste).zip(words::answer_to(caste));
    let rivals = rivals.map(|(beaten, answer)| format!(" They beat {beaten}s, and lose to {answer}s."));
    let coming = hud.gathering.coming[caste];
    let gift = digging::explained(hud.world, caste).map(|gift| {
        match hud.world.colony(hud.controls.selection.nest).has_enlarged(caste) {
            true => format!("\n{gift}."),
            false => format!("\nDig this chamber for {gift}."),
        }
    });
    let help = format!(
        "{}, {cost} food each. {}{}{}\n\
         After {} s inside they are rested, and bite {}% harder. {}\n\
         {coming} food is on its way here, for {} more.\n\
         Click, then choose where they go.",
        words::plural(caste),
        words::talent(caste),
        rivals.unwrap_or_default(),
        gift.unwrap_or_default(),
        rules.rest_seconds,
        rules.rest_bonus_percent,
        launch::explained(hud.world),
        coming / cost,
    );
    let selected = hud.controls.selection.group == Some(Group::Chamber(caste));
    let mut response = hud.button(rect, &format!("chamber {}", caste.name()));
    if hud.controls.selection.group.is_none() && !hud.layout.finger {
        response = response.on_hover_text(help);
    }
    if response.clicked() {
        hud.controls.toggle_selection(Group::Chamber(caste));
    }
    if selected || response.hovered() {
        let stroke = if selected { (2.0, theme::ACCENT) } else { (1.0, theme::MUTED) };
        hud.ui.painter().rect_stroke(rect.expand2(vec2(4.0, 0.0)), 10, stroke, StrokeKind::Inside);
    }
}

fn residents(hud: &Hud, plan: &Plan, colony: ColonyId, caste: Caste) {
    let room = plan.cave(caste);
    let (most, margin) = match hud.layout.is_phone() {
        true => (MOST_ANTS_SHOWN / 3.0, vec2(6.0, 6.0)),
        false => (MOST_ANTS_SHOWN, vec2(9.0, 8.0)),
    };
    let (painter, colour) = (hud.ui.painter(), hud.colour(colony));
    let inside = hud.world.colony(colony).chambers[caste].inside.len() as f32;
    if inside == 0.0 {
        // A carving on the wall says whose room it is.
        let mut carving = Stamp::new(
            painter.ctx(),
            Picture::ant(caste, Pose::Feel(false)),
            theme::TEXT,
            (room.size().min_elem() * 1.1).min(70.0),
        );
        return carving.add(room.center() + vec2(0.0, 2.0), 0.0, Color32::from_black_alpha(170)).paint(painter);
    }
    // The heap's area grows with the ants. Each of the first few is drawn, and in a heap they are drawn smaller.
    let fullness = (inside / (FULL_ROOM * hud.world.size().ants() as f32)).min(1.0);
    let shown = inside.min(4.0 + (most - 4.0) * fullness) as u32;
    let spread = (room.size() / 2.0 - margin) / sunflower(most as u32).length();
    let length = plan.ant_length(caste) * (1.0 - 0.35 * ramp(0.0, 0.15, fullness));
    let seconds = hud.fidget_seconds();
    let layers = [(Part::Limbs, false), (Part::Limbs, true), (Part::Body, false)];
    let layers = layers.map(|(part, left)| (Picture::Ant(caste, Pose::Feel(left), part), part, left));
    let gift = hud.world.offered_trait(caste).filter(|_| hud.world.colony(colony).has_enlarged(caste));
    for (picture, part, left) in layers.into_iter().chain(gift.map(|gift| (Picture::Trait(gift), Part::Body, false))) {
        let mut stamp = Stamp::new(painter.ctx(), picture, colour, length);
        let feels_left = |index| ((seconds * 1.5 + 9.0 * chance(index)) as u32).is_multiple_of(2);
        for index in (0..shown).filter(|&index| part == Part::Body || feels_left(index) == left) {
            let mut dice = Dice::new(index * 5 + caste.index() as u32);
            let place = sunflower(index);
            let turn = dice.between(0.0, TAU) + 0.25 * (seconds * 0.7 + dice.between(0.0, TAU)).sin();
            stamp.add(room.center() + vec2(place.x, place.y) * spread + vec2(0.0, 2.0), turn, Color32::WHITE);
        }
        stamp.paint(painter);
    }
}

/// A clutch on the floor, with a count.
fn eggs(hud: &Hud, room: Rect, colony: ColonyId, caste: Caste) {
    let (painter, eggs) = (hud.ui.painter(), hud.world.colony(colony).chambers[caste].eggs.len() as u32);
    let mut stamp = Stamp::new(painter.ctx(), Prop::Bead, EGG, 9.0);
    let pile = (0..5_u8)
        .flat_map(|row| (0..=row).map(move |level| vec2(f32::from(row) - f32::from(level) * 0.5, f32::from(level))));
    // A phone's room has space for the count alone.
    let (most, lift) = if hud.layout.is_phone() { (0, 0.0) } else { (MOST_EGGS_SHOWN, 26.0) };
    for place in pile.take(eggs.min(most) as usize) {
        stamp.add(room.left_bottom() + vec2(20.0 + place.x * 6.5, -7.0 - place.y * 5.5), 0.0, Color32::WHITE);
    }
    stamp.paint(painter);
    if eggs > 0 {
        let text = format!("+{eggs}");
        let size = vec2(text_width(painter, &text, theme::bold(12.0)) + 10.0, 16.0);
        let tag = Align2::LEFT_BOTTOM.anchor_size(room.left_bottom() + vec2(0.0, -lift), size);
        painter.rect_filled(tag, 8, PLATE);
        painter.text(tag.center(), Align2::CENTER_CENTER, text, theme::bold(12.0), EGG);
    }
}

/// A count by the door. It will hatch here whatever the mix is by then.
fn food_on_its_way(hud: &Hud, room: Rect, caste: Caste) {
    let (painter, coming) = (hud.ui.painter(), hud.gathering.coming[caste]);
    if coming > 0 {
        let size = vec2(text_width(painter, &coming.to_string(), theme::bold(12.0)) + 23.0, 16.0);
        let tag = Align2::RIGHT_TOP.anchor_size(room.right_top(), size);
        painter.rect_filled(tag, 8, PLATE);
        picture(painter, Prop::Seed, Color32::WHITE, tag.left_center() + vec2(10.0, 0.0), 14.0, -0.7);
        painter.text(
            tag.right_center() - vec2(5.0, 0.0),
            Align2::RIGHT_CENTER,
            coming,
            theme::bold(12.0),
            theme::ACCENT,
        );
    }
}

fn caption(hud: &Hud, plan: &Plan, colony: ColonyId, caste: Caste) {
    let (painter, world, room) = (hud.ui.painter(), hud.world, plan.room(caste).shrink2(vec2(3.0, 0.0)));
    let chamber = &world.colony(colony).chambers[caste];
    let (inside, eggs, out) = (chamber.inside.len() as u32, chamber.eggs.len(), chamber.out);
    let ink = if inside + out > 0 || eggs > 0 { theme::TEXT } else { theme::MUTED };
    let title = line_under(room, 0);
    fitted(painter, title, Align2::LEFT_CENTER, &[words::plural(caste)], theme::bold(15.0), ink);
    painter.text(title.right_center(), Align2::RIGHT_CENTER, format!("{inside} in"), theme::bold(15.0), ink);

    let line = line_under(room, 1);
    let write = |line, wordings: &[&str], colour| {
        fitted(painter, line, Align2::LEFT_CENTER, wordings, theme::body(13.0), colour)
    };
    match (Target::of(world, hud.controls.order(world, colony, caste)), hud.gathering.prospects.hold) {
        (Some(_), Some(hold)) if caste == Caste::Worker => _ = write(line, &names::hold(hold), theme::WARN),
        (None, _) if chamber.leaving_order() != chamber.order => {
            _ = write(line, &["The wave is leaving", "Leaving"], theme::GOOD)
        }
        (Some(target), _) => {
            let [long, short] = [names::errand, names::short_errand]
                .map(|name| name(&hud.controls.scene, world, colony, caste, target));
            write(line, &[&long, &short], theme::GOOD);
        }
        (None, _) if inside + out == 0 && eggs == 0 => {
            let cost = world.rules().castes[caste].food;
            write(line, &[&format!("None yet: {cost} food each"), "None yet"], theme::MUTED);
        }
        (None, _) if inside == 0 => _ = write(line, &["Door shut"], theme::MUTED),
        (None, _) => {
            let rested = world.rested(colony, caste);
            let colour = if rested == inside { theme::ACCENT } else { theme::MUTED };
            let state = if world.has_wave(colony, &[caste]) { "Wave ready" } else { "Shut" };
            let text = write(line, &[&format!("{state}, {rested} rested"), state], colour);
            let gauge = line.with_min_x((text.right() + 6.0).max(line.right() - 44.0)).shrink2(vec2(0.0, 6.5));
            if gauge.width() > 12.0 {
                theme::paint_gauge(painter, gauge, rested as f32 / inside as f32, theme::ACCENT);
            }
        }
    }
    let line = line_under(room, 2);
    match world.first_home_ticks(colony, caste).map(Clock) {
        _ if out == 0 => {}
        Some(wait) if wait.0 < TICKS_PER_SECOND => {
            write(line, &[&format!("{out} out, some arriving"), &format!("{out} out")], theme::MUTED);
        }
        Some(wait) => {
            let wordings = [
                format!("{out} out, first home in {wait}"),
                format!("{out} out, home in {wait}"),
                format!("{out} out · {wait}"),
            ];
            write(line, &wordings.each_ref().map(String::as_str), theme::MUTED);
        }
        None => _ = write(line, &[&format!("{out} out")], theme::MUTED),
    }
}
