//! The tunnel and the royal chamber, cut open.

use bevy::math::vec2;
use bevy_egui::egui::{self, Id, Pos2, Rect, pos2};

use crate::field::art::noise::{layered, mix, ramp, smooth};
use crate::field::art::{Texture, bytes, rgb};
use crate::hud::context::Hud;
use crate::hud::paint::{image, texture};

/// The tunnel's places are shown as this many lanes.
pub const LANES: usize = 5;

pub struct Cave {
    pub rect: Rect,
    pub tunnel: Rect,
    pub chamber: Rect,
}

impl Cave {
    pub fn within(rect: Rect) -> Self {
        let chamber = rect.with_min_x(rect.right() - 0.4 * rect.width()).shrink(4.0);
        let tunnel = rect.with_max_x(chamber.center().x).shrink2(egui::vec2(0.0, 0.13 * rect.height()));
        Self { rect, tunnel, chamber }
    }

    /// The length of a soldier, in points.
    pub fn ant_length(&self) -> f32 {
        1.75 * self.tunnel.height() / LANES as f32
    }

    /// Where the two sides meet.
    pub fn front(&self) -> f32 {
        self.rect.left() + 0.36 * self.rect.width()
    }

    pub fn lane(&self, lane: usize, x: f32) -> Pos2 {
        pos2(x, self.tunnel.top() + self.tunnel.height() * (0.14 + 0.72 * lane as f32 / (LANES - 1) as f32))
    }

    pub fn paint(&self, hud: &Hud) {
        let scale = hud.ui.ctx().pixels_per_point().min(1.5);
        let [width, height] = [self.rect.width(), self.rect.height()].map(|points| (points * scale) as usize);
        let earth = texture(hud.ui.ctx(), Id::new("raid"), (width, height), || {
            let at = |index: usize| egui::vec2((index % width) as f32, (index / width) as f32) / scale;
            Texture::new(width, (0..width * height).map(|index| self.texel(hud, self.rect.min + at(index))).collect())
        });
        image(hud.ui.painter(), earth, self.rect);
    }

    fn texel(&self, hud: &Hud, at: Pos2) -> [u8; 4] {
        let here = vec2(at.x - self.rect.left(), at.y - self.rect.top());
        let grain = hud.grain.light(here.x as usize, here.y as usize);
        let in_tunnel =
            ((at.y - self.tunnel.center().y).abs() - self.tunnel.height() / 2.0).max(at.x - self.tunnel.right());
        let from_queen = ((at - self.chamber.center()) / (self.chamber.size() / 2.0)).length();
        let in_chamber = (from_queen - 1.0) * self.chamber.height() / 2.0;
        let hollow = in_tunnel.min(in_chamber) + 9.0 * (layered(here / 22.0, 3, 4) - 0.5);
        let soil = rgb(0x2c2016).lerp(rgb(0x1a120c), smooth(here / vec2(70.0, 9.0), 2)) * grain;
        let floor = rgb(0x735a40).lerp(rgb(0xa07c4c), ramp(1.3, 0.2, from_queen)) * mix(1.0, grain, 0.4);
        bytes(soil.lerp(floor * mix(1.0, 0.45, ramp(-12.0, 0.0, hollow)), ramp(0.7, -0.7, hollow)), 1.0)
    }
}
