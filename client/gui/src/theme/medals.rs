//! How a medal looks.

use antfront_sim::challenge::Medal;
use bevy_egui::egui::{Color32, Painter, Pos2, Shape, Stroke, Vec2};

use super::palette::{EDGE, SOIL};

pub fn medal_colour(medal: Medal) -> Color32 {
    match medal {
        Medal::Bronze => Color32::from_rgb(0xd0, 0x8a, 0x52),
        Medal::Silver => Color32::from_rgb(0xd4, 0xda, 0xe2),
        Medal::Gold => Color32::from_rgb(0xff, 0xd2, 0x3c),
    }
}

/// A disc with a pip for each rank, so that colour is not the only sign. With none, an empty ring.
pub fn paint_medal(painter: &Painter, centre: Pos2, radius: f32, medal: Option<Medal>) {
    let Some(medal) = medal else {
        painter.circle_stroke(centre, radius - 1.0, (1.5, EDGE));
        return;
    };
    let (colour, pips) = (medal_colour(medal), medal as u8 + 1);
    let ink = colour.lerp_to_gamma(SOIL, 0.6);
    painter.circle_filled(centre, radius, colour);
    painter.circle_stroke(centre, radius * 0.8, (radius / 12.0, ink));
    for pip in 0..pips {
        let way = Vec2::angled(std::f32::consts::TAU * (f32::from(pip) / f32::from(pips) - 0.25)) * f32::from(pips > 1);
        let corners =
            [Vec2::UP, Vec2::RIGHT, Vec2::DOWN, Vec2::LEFT].map(|to| centre + (way * 0.36 + to * 0.27) * radius);
        painter.add(Shape::convex_polygon(corners.into(), ink, Stroke::NONE));
    }
}
