//! A spinner, a fade and a gauge.

use std::f32::consts::TAU;

use bevy_egui::egui::{Color32, Mesh, Painter, Rect, Sense, Ui, Vec2};

use super::palette::*;

/// A ring of marching dots, for any wait.
pub fn spinner(ui: &mut Ui) {
    const DOTS: u8 = 8;
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(20.0), Sense::hover());
    let turns = ui.input(|input| input.time).fract() as f32;
    for dot in 0..DOTS {
        let place = f32::from(dot) / f32::from(DOTS);
        let colour = ACCENT.gamma_multiply(0.15 + 0.85 * (place - turns).rem_euclid(1.0));
        ui.painter().circle_filled(rect.center() + 8.0 * Vec2::angled(place * TAU), 2.0, colour);
    }
}

/// Fills `rect` with a colour that changes from left to right.
pub fn paint_fade(painter: &Painter, rect: Rect, left: Color32, right: Color32) {
    let mut mesh = Mesh::default();
    for (corner, colour) in
        [(rect.left_top(), left), (rect.left_bottom(), left), (rect.right_top(), right), (rect.right_bottom(), right)]
    {
        mesh.colored_vertex(corner, colour);
    }
    mesh.add_triangle(0, 1, 2);
    mesh.add_triangle(1, 2, 3);
    painter.add(mesh);
}

/// A gauge that is `share` full.
pub fn paint_gauge(painter: &Painter, rect: Rect, share: f32, colour: Color32) {
    let corner = rect.height() / 2.0;
    painter.rect_filled(rect, corner, SOIL.lerp_to_gamma(colour, 0.16));
    if share > 0.0 {
        let width = (rect.width() * share.min(1.0)).max(rect.height());
        painter.rect_filled(rect.with_max_x(rect.left() + width), corner, colour);
    }
}
