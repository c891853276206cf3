//! In a wide view: an arrow before each army, and a mark where the next fight will be.

use antfront_client_core::story::{Army, Stage};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Painter, Rect, Shape, Stroke, StrokeKind, vec2};

use super::context::Hud;
use super::paint::{PLATE, picture, text_width};
use crate::field::art::Prop;
use crate::field::battle;
use crate::field::units::calm;
use crate::model::words::wait;
use crate::theme;

pub const NAME: &str = "next fight";
const LEAST_BATTLE: u32 = 12;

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
    let now = battle::largest(hud.world).filter(|battle| battle.at_the_front >= LEAST_BATTLE);
    if let Some(battle) = &now {
        let radius = 14.0 + (battle.at_the_front as f32).sqrt() * camera.zoom().min(2.0) * 0.7;
        painter.circle_stroke(camera.to_screen(battle.centre), radius, (1.5, theme::TEXT.gamma_multiply(opacity)));
    }
    let fights = armies.iter().filter_map(|army| match army.stage {
        Stage::Meeting { ticks, at, .. } => Some((ticks, at, "Fight")),
        Stage::Marching { ticks } if army.raids().is_some() => Some((ticks, army.goal, "Raid")),
        _ => None,
    });
    if let Some((ticks, at, what)) = fights.min_by_key(|fight| fight.0) {
        next_fight(hud, painter, at, &format!("{what} in {}", wait(ticks)));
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

fn next_fight(hud: &Hud, painter: &Painter, at: Vec2, text: &str) {
    let centre = hud.controls.camera.to_screen(at);
    picture(painter, Prop::Spark, theme::TEXT, centre, 40.0 + 8.0 * hud.pulse(), 0.8);
    let size = vec2(text_width(painter, "Fight in 0:00", theme::bold(13.0)) + 14.0, 20.0);
    let plate = Rect::from_center_size(hud.layout.free.shrink2(size / 2.0).clamp(centre + vec2(0.0, 28.0)), size);
    painter.rect(plate, 10, PLATE, (1.5, theme::TEXT), StrokeKind::Inside);
    painter.text(plate.center(), Align2::CENTER_CENTER, text, theme::bold(13.0), theme::TEXT);
    theme::place_at(painter.ctx(), NAME, plate.union(Rect::from_center_size(centre, vec2(24.0, 24.0))));
}
