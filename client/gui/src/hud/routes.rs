//! In a wide view: an arrow before each army, and a mark where the next fight will be.

use antfront_client_core::story::{Army, Stage};
use antfront_sim::ColonyId;
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Painter, Rect, Shape, Stroke, StrokeKind, vec2};

use super::context::Hud;
use super::paint::{PLATE, picture, text_width};
use crate::field::art::Prop;
use crate::field::battle;
use crate::field::units::{calm, place};
use crate::model::words::wait;
use crate::theme;

pub const NAME: &str = "next fight";

pub fn show(hud: &Hud, armies: &[Army]) {
    let (camera, opacity) = (&hud.controls.camera, calm(hud.controls.camera.zoom()));
    if opacity == 0.0 {
        return;
    }
    let painter = &hud.ui.painter().with_clip_rect(camera.window);
    for army in armies {
        match army.stage {
            Stage::Marching { .. } => arrow(hud, painter, army, army.goal, opacity),
            Stage::Meeting { at, .. } => arrow(hud, painter, army, at, opacity),
            Stage::Fighting | Stage::Arrived => {}
        }
    }
    if let Some(battle) = battle::notable(hud.world) {
        let radius = 14.0 + (battle.at_the_front as f32).sqrt() * camera.zoom().min(2.0) * 0.7;
        painter.circle_stroke(camera.to_screen(battle.centre), radius, (1.5, theme::TEXT.gamma_multiply(opacity)));
    }
    if let Some(fight) = armies.iter().filter_map(next_fight).min_by_key(|fight| fight.ticks) {
        mark(hud, painter, &fight, armies);
    }
}

pub struct Fight {
    pub ticks: u32,
    at: Vec2,
    what: &'static str,
    sides: [ColonyId; 2],
}

/// The one that this army is marching into.
pub fn next_fight(army: &Army) -> Option<Fight> {
    match army.stage {
        Stage::Meeting { ticks, at, whom } => Some(Fight { ticks, at, what: "fights", sides: [army.colony, whom] }),
        Stage::Marching { ticks } => {
            Some(Fight { ticks, at: army.goal, what: "raids", sides: [army.colony, army.raids()?] })
        }
        Stage::Fighting | Stage::Arrived => None,
    }
}

fn arrow(hud: &Hud, painter: &Painter, army: &Army, to: Vec2, opacity: f32) {
    let (from, to) = (hud.controls.camera.to_screen(army.head), hud.controls.camera.to_screen(to));
    let (heading, colour) = ((to - from).normalized(), hud.colour(army.colony).gamma_multiply(0.85 * opacity));
    let (from, tip) = (from + heading * 8.0, to - heading * 14.0);
    if (tip - from).dot(heading) > 12.0 {
        let (neck, barb) = (tip - heading * 11.0, heading.rot90() * 6.5);
        painter.extend(Shape::dashed_line(&[neck, from], (3.0, colour), 9.0, 5.0));
        painter.add(Shape::convex_polygon(vec![tip, neck - barb, neck + barb], colour, Stroke::NONE));
    }
}

/// A spark on the spot, and a line from it to a plate such as "● raids ■ in 0:12".
fn mark(hud: &Hud, painter: &Painter, fight: &Fight, armies: &[Army]) {
    let (camera, font) = (&hud.controls.camera, theme::bold(13.0));
    let (centre, verb_width) = (camera.to_screen(fight.at), text_width(painter, fight.what, font.clone()));
    let size = vec2(verb_width + text_width(painter, "in 0:00", font.clone()) + 52.0, 20.0);
    let beside = |offset| Rect::from_center_size(hud.layout.free.shrink2(size / 2.0).clamp(centre + offset), size);
    let aside = size.x / 2.0 + 26.0;
    let plates = [vec2(0.0, 32.0), vec2(0.0, -32.0), vec2(aside, 0.0), vec2(-aside, 0.0), vec2(0.0, 56.0)].map(beside);
    // A nest's label is over its mound.
    let nests = hud.world.map().nests.iter().map(|&nest| camera.to_screen(place(nest)) - vec2(0.0, 14.0));
    let busy = nests.chain(armies.iter().map(|army| camera.to_screen(army.centre))).chain([centre]);
    let hidden = |plate: &Rect| busy.clone().filter(|&at| plate.expand2(vec2(12.0, 16.0)).contains(at)).count();
    let plate = plates.into_iter().min_by_key(hidden).unwrap_or(plates[0]);

    painter.line_segment([centre, plate.clamp(centre)], (1.5, theme::TEXT));
    picture(painter, Prop::Spark, theme::TEXT, centre, 40.0 + 8.0 * hud.pulse(), 0.8);
    painter.rect(plate, 10, PLATE, (1.5, theme::TEXT), StrokeKind::Inside);
    let at = |x: f32| plate.left_center() + vec2(x, 0.0);
    theme::paint_marking(painter, at(13.0), 5.0, fight.sides[0]);
    painter.text(at(22.0), Align2::LEFT_CENTER, fight.what, font.clone(), theme::TEXT);
    theme::paint_marking(painter, at(31.0 + verb_width), 5.0, fight.sides[1]);
    painter.text(at(41.0 + verb_width), Align2::LEFT_CENTER, format!("in {}", wait(fight.ticks)), font, theme::TEXT);
    theme::place_at(painter.ctx(), NAME, plate);
}
