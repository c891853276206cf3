//! The whole map, small: under the minimap, and as a lobby's preview.

use antfront_sim::{ColonyId, Map, ObstacleKind, SiteId, SiteKind, World};
use bevy::math::Vec2;
use bevy_egui::egui::{Color32, Id, Painter, Pos2, Rect, StrokeKind, vec2};
use rayon::prelude::*;

use super::paint::{image, texture};
use super::targets::Target;
use crate::field::art::{Texture, bytes};
use crate::field::ground::Land;
use crate::field::units::{length, place};
use crate::theme;

const TEXELS_ACROSS: f32 = 320.0;
/// A narrower chart, such as a phone's minimap, has only this many texels across, and smaller marks.
const SMALL_CHART: f32 = 96.0;

/// Where a map is drawn.
pub struct Chart {
    pub rect: Rect,
    /// Points to the u.
    pub scale: f32,
}

impl Chart {
    pub fn within(room: Rect, map: &Map) -> Self {
        let size = 2.0 * place(map.half_size);
        let scale = (room.width() / size.x).min(room.height() / size.y).max(0.001);
        Self { rect: Rect::from_center_size(room.center(), vec2(size.x, size.y) * scale), scale }
    }

    pub fn to_screen(&self, at: Vec2) -> Pos2 {
        self.rect.center() + vec2(at.x, -at.y) * self.scale
    }

    pub fn to_field(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.rect.center().x, self.rect.center().y - point.y) / self.scale
    }

    pub fn paint_ground(&self, painter: &Painter, map: &Map) {
        let land = Land::new(map);
        let across = if self.rect.width() < SMALL_CHART { SMALL_CHART } else { TEXELS_ACROSS };
        let name = Id::new(("map", map.name(), across as u32));
        let ground = texture(painter.ctx(), name, (land.seed, map.half_size.x.to_bits()), || {
            let size = (land.half_size / land.half_size.max_element() * across).ceil().as_uvec2();
            let rows = (0..size.y).into_par_iter().flat_map_iter(|row| land.row(land.half_size, size, row));
            Texture::new(size.x as usize, rows.map(|patch| bytes(patch.colour(land.biome), 1.0)).collect())
        });
        image(painter, ground, self.rect);
        for stone in map.obstacles.iter().filter(|obstacle| obstacle.kind == ObstacleKind::Stone) {
            painter.circle_filled(
                self.to_screen(place(stone.at)),
                length(stone.radius) * self.scale,
                Color32::from_gray(140),
            );
        }
        painter.rect_stroke(self.rect, 2, (1.5, theme::EDGE), StrokeKind::Outside);
    }

    /// With a world, it leaves out what is gone, and shows who holds each herd.
    pub fn paint_places(&self, painter: &Painter, map: &Map, world: Option<&World>) {
        let is_live = |target: Target| world.is_none_or(|world| target.is_live(world));
        let holder = |site: SiteId| world?.sites()[site.index()].holder;
        let size = if self.rect.width() < SMALL_CHART { 0.65 } else { 1.0 };
        for (index, site) in map.sites.iter().enumerate() {
            let colour = match site.kind {
                _ if !is_live(Target::Site(SiteId(index as u8))) => continue,
                SiteKind::Seeds { .. } => Color32::from_rgb(0xf7, 0xdc, 0x94),
                SiteKind::Aphids => Color32::from_rgb(0xb8, 0xec, 0x6c),
                SiteKind::Herd => holder(SiteId(index as u8))
                    .map_or(Color32::from_rgb(0xff, 0xf0, 0xf4), |holder| theme::worn_by(painter.ctx(), holder)),
                SiteKind::Dig { .. } => continue,
                _ => Color32::from_rgb(0xc0, 0x9c, 0xf0),
            };
            painter.circle(self.to_screen(place(site.at)), 2.8 * size, colour, (1.0, theme::SOIL));
        }
        for (&nest, colony) in map.nests.iter().zip((0..).map(ColonyId)) {
            painter.circle_filled(self.to_screen(place(nest)), 7.0 * size, theme::SOIL);
            if is_live(Target::Nest(colony)) {
                theme::paint_marking(painter, self.to_screen(place(nest)), 4.5 * size, colony);
            }
        }
    }
}

/// Draws `map` as large as it fits in `rect`.
pub fn paint_map(painter: &Painter, rect: Rect, map: &Map) {
    let chart = Chart::within(rect, map);
    chart.paint_ground(painter, map);
    chart.paint_places(painter, map, None);
}
