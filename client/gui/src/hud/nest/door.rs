//! A chamber's two controls: its door, and the mark that sends it the food.

use antfront_sim::{Caste, ColonyId, Order};
use bevy_egui::egui::{Align2, Color32, Id, Painter, Pos2, Rect, StrokeKind, Vec2, vec2};

use super::plan::{Plan, SHAFT_HALF_WIDTH};
use crate::field::art::Prop;
use crate::hud::context::Hud;
use crate::hud::mix::MOST_SHARES;
use crate::hud::names;
use crate::hud::paint::{fitted, picture, text_width};
use crate::model::settings::Action;
use crate::model::words;
use crate::theme;

const SWING_SECONDS: f32 = 0.2;
/// A narrower tab has an icon instead.
const WORDS_FROM: f32 = 54.0;
const WOOD: Color32 = Color32::from_rgb(0xc8, 0x96, 0x58);

pub(super) fn show(hud: &mut Hud, plan: &Plan, caste: Caste) {
    let (colony, centre) = (hud.controls.selection.nest, plan.door(caste));
    let width = (plan.room(caste).width() / 2.0 - SHAFT_HALF_WIDTH - 4.0).min(60.0);
    let tab = |side: f32| {
        Rect::from_center_size(centre + vec2(side * (SHAFT_HALF_WIDTH + 5.0 + width / 2.0), 0.0), vec2(width, 24.0))
    };
    if hud.commands(colony) {
        door_button(hud, tab(-1.0), centre, colony, caste);
        feed_button(hud, tab(1.0), colony, caste);
    } else if hud.controls.mix(hud.world, colony).shares(caste) > 0 && hud.world.colony(colony).is_alive() {
        face(hud, tab(1.0), None, "Fed", Some(theme::ACCENT), false);
    }
    paint_leaves(hud, centre, caste);
}

pub fn paint_leaves(hud: &Hud, centre: Pos2, caste: Caste) {
    let colony = hud.controls.selection.nest;
    let open = hud.controls.order(hud.world, colony, caste) != Order::Shut;
    let seconds = if hud.controls.settings.reduced_motion { 0.0 } else { SWING_SECONDS };
    let swing = hud.ui.ctx().animate_bool_with_time(Id::new(("swing", colony.0, caste.index())), open, seconds);
    leaves(hud.ui.painter(), centre, swing, if open { theme::GOOD } else { theme::BAD });
}

fn door_button(hud: &mut Hud, tab: Rect, door: Pos2, colony: ColonyId, caste: Caste) {
    let is_open = |hud: &Hud| hud.controls.order(hud.world, colony, caste) != Order::Shut;
    let rect = tab.with_max_x(door.x + SHAFT_HALF_WIDTH + 4.0).expand2(vec2(0.0, 2.0));
    let response = hud.button(rect, &format!("door {}", caste.name())).on_hover_ui(|ui| {
        ui.label(if is_open(hud) {
            "Shut the door. Ants that are out cannot be called back: they finish their errand first.".to_owned()
        } else {
            let target = hud.controls.usual_target(hud.world, colony, caste);
            format!("Open the door: {}.", names::errand(&hud.controls.scene, hud.world, colony, caste, target))
        });
    });
    if response.clicked() {
        hud.controls.toggle_door(caste);
    }
    let (label, lit) = if is_open(hud) { ("Open", Some(theme::GOOD)) } else { ("Shut", None) };
    face(hud, tab, Some(Action::Door(caste)), label, lit, response.hovered());
}

fn feed_button(hud: &mut Hud, tab: Rect, colony: ColonyId, caste: Caste) {
    let cost = hud.world.rules().castes[caste].food;
    let mut help = format!(
        "Hatch {}, at {cost} food each. Each click gives them one more share of the colony, up to {MOST_SHARES} and \
         then none. A right click takes one away.",
        words::plural(caste).to_lowercase()
    );
    if caste == Caste::Worker {
        help += &format!(
            "\n{} workers are enough. Then their share goes to the fighters.",
            hud.world.workers_needed(colony)
        );
    }
    let response = hud.button(tab.expand2(vec2(0.0, 2.0)), &format!("feed {}", caste.name())).on_hover_text(help);
    if response.clicked() || response.secondary_clicked() {
        hud.controls.step_mix(caste, response.clicked());
    }
    match hud.controls.mix(hud.world, colony).shares(caste) {
        0 => _ = face(hud, tab, Some(Action::Feed(caste)), "Feed", None, response.hovered()),
        shares => {
            let room = face(hud, tab, Some(Action::Feed(caste)), "", Some(feed_colour(hud, caste)), response.hovered());
            paint_shares(hud.ui.painter(), room, shares);
        }
    }
}

/// The workers' button dims while their share goes to the fighters.
pub fn feed_colour(hud: &Hud, caste: Caste) -> Color32 {
    let has_fighters = hud.controls.mix(hud.world, hud.controls.selection.nest).has_fighters();
    if caste == Caste::Worker && hud.gathering.has_enough_workers && has_fighters {
        theme::MUTED
    } else {
        theme::ACCENT
    }
}

/// A row of dots, filled for each share.
pub fn paint_shares(painter: &Painter, room: Rect, shares: u32) {
    let step = (room.width() / MOST_SHARES as f32 - 1.0).min(13.0);
    for index in 0..MOST_SHARES {
        let centre = room.center() + vec2((index as f32 - (MOST_SHARES - 1) as f32 / 2.0) * step, 0.0);
        let fill = if index < shares { theme::SOIL } else { Color32::TRANSPARENT };
        painter.circle(centre, step * 0.34, fill, (1.0, theme::SOIL));
    }
}

/// A tab with its key, and its word if there is room. Returns the room beside the key.
fn face(hud: &Hud, tab: Rect, action: Option<Action>, label: &str, lit: Option<Color32>, hovered: bool) -> Rect {
    let painter = hud.ui.painter();
    let fill = lit.unwrap_or(theme::RAISED).lerp_to_gamma(theme::TEXT, if hovered { 0.2 } else { 0.0 });
    painter.rect(tab, 6, fill, (1.0, lit.map_or(theme::EDGE, |_| theme::SOIL)), StrokeKind::Inside);
    let ink = if lit.is_some() { theme::SOIL } else { theme::TEXT };
    let mut room = tab.shrink2(vec2(3.0, 0.0));
    match action.map(|action| hud.controls.settings.keys.label(action)) {
        Some(key) => {
            let width = (text_width(painter, &key, theme::bold(13.0)) + 3.0).max(17.0).min(room.width());
            let cap = room.with_max_x(room.left() + width).shrink2(vec2(0.0, 3.0));
            painter.rect_filled(
                cap,
                4,
                if lit.is_some() { theme::SOIL } else { theme::TEXT.lerp_to_gamma(theme::MUTED, 0.4) },
            );
            let key_ink = lit.unwrap_or(theme::SOIL);
            fitted(painter, cap, Align2::CENTER_CENTER, &[&key], theme::bold(13.0), key_ink);
            room = room.with_min_x(cap.right()).with_max_x(tab.right());
        }
        None => {
            picture(painter, Prop::Seed, Color32::WHITE, room.left_center() + vec2(10.0, 0.0), 18.0, -0.7);
            room.min.x += 19.0;
        }
    }
    if tab.width() >= WORDS_FROM || action.is_none() || label.is_empty() {
        fitted(painter, room, Align2::CENTER_CENTER, &[label, ""], theme::bold(12.0), ink);
    } else if matches!(action, Some(Action::Feed(_))) {
        picture(painter, Prop::Seed, Color32::WHITE, room.center(), 18.0, -0.7);
    } else {
        painter.circle(room.center(), 4.5, if lit.is_some() { theme::TEXT } else { theme::BAD }, (1.0, theme::SOIL));
    }
    room
}

/// Two planks that swing down from the shaft's walls. The hinges show the order at once, before they have moved.
fn leaves(painter: &Painter, centre: Pos2, swing: f32, hinge_colour: Color32) {
    for side in [-1.0, 1.0] {
        let hinge = centre + vec2(side * SHAFT_HALF_WIDTH, -2.0);
        let tip = hinge + Vec2::angled(swing * 1.4) * vec2(-side, 1.0) * (SHAFT_HALF_WIDTH - 0.4);
        painter.line_segment([hinge, tip], (9.0, theme::SOIL));
        painter.line_segment([hinge, hinge.lerp(tip, 0.96)], (6.5, WOOD));
        painter.line_segment([hinge, hinge.lerp(tip, 0.9)], (1.0, WOOD.lerp_to_gamma(theme::SOIL, 0.4)));
        painter.circle(hinge, 3.6, hinge_colour, (1.2, theme::SOIL));
    }
}
