//! A link as a QR code.

use bevy_egui::egui::emath::GuiRounding;
use bevy_egui::egui::{Color32, Mesh, Painter, Rect, Vec2, vec2};
use qrcode::{Color, EcLevel, QrCode};

/// The light border that the standard asks for, in modules.
const QUIET_ZONE: usize = 4;

/// Keeps the code of the last text, since making one tries eight masks.
#[derive(Default)]
pub struct Qr {
    text: String,
    code: Option<QrCode>,
}

impl Qr {
    pub fn paint(&mut self, painter: &Painter, square: Rect, text: &str) {
        if self.text != text {
            // A screen is not torn or stained, so the least correction gives the largest modules.
            *self = Self { text: text.to_owned(), code: QrCode::with_error_correction_level(text, EcLevel::L).ok() };
        }
        let Some(code) = &self.code else { return };
        let (width, scale) = (code.width(), painter.pixels_per_point());
        // A whole number of pixels, so that every module is as sharp and as large as the next.
        let module = (square.width() * scale / (width + 2 * QUIET_ZONE) as f32).floor().max(1.0) / scale;
        let corner = (square.center() - Vec2::splat(module * width as f32 / 2.0)).round_to_pixels(scale);
        let mut dark = Mesh::default();
        for (x, y) in (0..width * width).map(|index| (index % width, index / width)) {
            if code[(x, y)] == Color::Dark {
                let at = corner + vec2(x as f32, y as f32) * module;
                dark.add_colored_rect(Rect::from_min_size(at, Vec2::splat(module)), Color32::BLACK);
            }
        }
        painter.rect_filled(square, 8, Color32::WHITE);
        painter.add(dark);
    }
}
