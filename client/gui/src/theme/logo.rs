//! The game's name and emblem.

use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::{Align2, Color32, Painter, Pos2, Shape, Stroke, Vec2, vec2};

use super::palette::*;
use super::style::{body, display};

/// At a scale of 1.
pub const LOGO_SIZE: Vec2 = vec2(446.0, 130.0);

/// The name with the emblem beside it and the motto under it. `at` is the top left corner.
pub fn paint_logo(painter: &Painter, at: Pos2, scale: f32) {
    let word = |at, text, colour| {
        painter.text(at + vec2(0.0, 4.0) * scale, Align2::LEFT_TOP, text, display(84.0 * scale), Color32::BLACK);
        painter.text(at, Align2::LEFT_TOP, text, display(84.0 * scale), colour)
    };
    let ant = word(at, "Ant", ACCENT);
    let front = word(ant.right_top(), "front", TEXT);
    paint_emblem(painter, front.right_center() + vec2(42.0, -8.0) * scale, 68.0 * scale, -1.15, ACCENT);
    let motto = "You hold the doors. The swarm does the rest.";
    painter.text(at + vec2(2.0, 104.0) * scale, Align2::LEFT_TOP, motto, body(18.0 * scale), MUTED);
}

/// An ant from above, `length` long, turned clockwise from facing right.
fn paint_emblem(painter: &Painter, centre: Pos2, length: f32, turn_radians: f32, colour: Color32) {
    /// Three legs, an antenna and a jaw, each mirrored on the other side.
    const LIMBS: [[(f32, f32); 3]; 5] = [
        [(0.10, 0.0), (0.17, 0.17), (0.30, 0.29)],
        [(0.05, 0.0), (0.02, 0.21), (-0.05, 0.39)],
        [(0.00, 0.0), (-0.15, 0.19), (-0.36, 0.32)],
        [(0.32, 0.04), (0.38, 0.17), (0.56, 0.19)],
        [(0.34, 0.06), (0.43, 0.06), (0.47, 0.015)],
    ];
    /// Abdomen, waist, thorax and head: the centre along the body, then both radii.
    const SEGMENTS: [(f32, f32, f32); 4] =
        [(-0.30, 0.19, 0.13), (-0.09, 0.04, 0.035), (0.05, 0.125, 0.06), (0.27, 0.10, 0.095)];
    const ROUNDNESS: u8 = 28;

    let at = |x: f32, y: f32| centre + Rot2::from_angle(turn_radians) * vec2(x, y) * length;
    for limb in LIMBS {
        for side in [-1.0, 1.0] {
            painter.line(limb.map(|(x, y)| at(x, y * side)).into(), (length * 0.028, colour));
        }
    }
    for (x, long, wide) in SEGMENTS {
        let around = (0..ROUNDNESS).map(|n| Vec2::angled(f32::from(n) / f32::from(ROUNDNESS) * std::f32::consts::TAU));
        let rim = around.map(|way| at(x + way.x * long, way.y * wide)).collect();
        painter.add(Shape::convex_polygon(rim, colour, Stroke::NONE));
    }
}
