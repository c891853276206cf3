//! The whole map, small: in a match, and as a lobby's preview.

use antfront_shared::{AntState, ColonyId, Map, ObstacleKind, SiteKind};
use bevy::math::Vec2;
use bevy_egui::egui::{Align2, Color32, Id, Mesh, Painter, Pos2, Rect, Sense, StrokeKind, vec2};

use super::Hud;
use super::paint::{image, texture};
use super::pointer::{nearest_target, point_at};
use super::ways::{beacon, way};
use crate::gui::field::art::{Texture, bytes};
use crate::gui::field::ground::{Land, survey};
use crate::gui::field::orders::Target;
use crate::gui::field::units::{length, place};
use crate::gui::settings::Action;
use crate::gui::theme;

const TEXELS_ACROSS: f32 = 200.0;
/// With more ants than this, only a share of them are dotted.
const MOST_DOTS: usize = 1500;

/// Where a map is drawn.
struct Chart {
    rect: Rect,
    /// Points to the u.
    scale: f32,
}

impl Chart {
    fn within(room: Rect, map: &Map) -> Self {
        let size = 2.0 * place(map.half_size);
        let scale = (room.width() / size.x).min(room.height() / size.y).max(0.001);
        Self { rect: Rect::from_center_size(room.center(), vec2(size.x, size.y) * scale), scale }
    }

    fn to_screen(&self, at: Vec2) -> Pos2 {
        self.rect.center() + vec2(at.x, -at.y) * self.scale
    }

    fn to_field(&self, point: Pos2) -> Vec2 {
        Vec2::new(point.x - self.rect.center().x, self.rect.center().y - point.y) / self.scale
    }

    fn paint_ground(&self, painter: &Painter, map: &Map) {
        let land = Land::new(map);
        let name = Id::new(("map", map.kind.map(|kind| kind.name())));
        let ground = texture(painter.ctx(), name, (land.seed, map.half_size.x.to_bits()), || {
            let size = (land.half_size / land.half_size.max_element() * TEXELS_ACROSS).ceil().as_uvec2();
            Texture::new(size.x as usize, survey(&land, land.half_size, size, |patch| bytes(patch.colour(), 1.0)))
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

    fn paint_places(&self, painter: &Painter, map: &Map, is_live: impl Fn(Target) -> bool) {
        for (index, site) in map.sites.iter().enumerate() {
            let colour = match site.kind {
                _ if !is_live(Target::Site(antfront_shared::SiteId(index as u8))) => continue,
                SiteKind::Seeds { .. } => Color32::from_rgb(0xf7, 0xdc, 0x94),
                SiteKind::Aphids => Color32::from_rgb(0xb8, 0xec, 0x6c),
                SiteKind::Prey => Color32::from_rgb(0xc0, 0x9c, 0xf0),
            };
            painter.circle(self.to_screen(place(site.at)), 2.8, colour, (1.0, theme::SOIL));
        }
        for (&nest, colony) in map.nests.iter().zip((0..).map(ColonyId)) {
            painter.circle_filled(self.to_screen(place(nest)), 7.0, theme::SOIL);
            if is_live(Target::Nest(colony)) {
                theme::paint_marking(painter, self.to_screen(place(nest)), 4.5, colony);
            }
        }
    }
}

/// Draws `map` as large as it fits in `rect`.
pub fn paint_map(painter: &Painter, rect: Rect, map: &Map) {
    let chart = Chart::within(rect, map);
    chart.paint_ground(painter, map);
    chart.paint_places(painter, map, |_| true);
}

pub fn show(hud: &mut Hud, area: Rect) {
    let (room, buttons) = area.shrink2(vec2(10.0, 8.0)).split_top_bottom_at_y(area.bottom() - 30.0);
    let chart = Chart::within(room.with_min_y(room.top() + 8.0).with_max_y(room.bottom() - 6.0), hud.world.map());
    chart.paint_ground(hud.ui.painter(), hud.world.map());
    let painter = &hud.ui.painter().with_clip_rect(chart.rect);
    let mut dots = Mesh::default();
    let every = hud.world.ants().len().div_ceil(MOST_DOTS).max(1) as u32;
    for ant in hud.world.ants().iter().filter(|ant| ant.id % every == 0) {
        let colour = if ant.state == AntState::Bite { Color32::WHITE } else { theme::colony_colour(ant.colony) };
        dots.add_colored_rect(Rect::from_center_size(chart.to_screen(place(ant.at)), vec2(1.7, 1.7)), colour);
    }
    painter.add(dots);
    chart.paint_places(painter, hud.world.map(), |target| target.is_live(hud.world));
    let seen = hud.controls.view.seen();
    let frame = Rect::from_two_pos(chart.to_screen(seen.min), chart.to_screen(seen.max)).intersect(chart.rect);
    painter.rect_stroke(frame, 1, (1.0, theme::TEXT), StrokeKind::Inside);
    for (at, colour, age) in hud.controls.alerts.beacons(hud.seconds) {
        beacon(hud, painter, chart.to_screen(at), 18.0, colour, age);
    }
    if let Some(target) = hud.controls.selection.chamber.and(hud.controls.selection.target) {
        let (home, target) = (hud.controls.home(hud.world), place(target.at(hud.world)));
        way(hud, painter, chart.to_screen(home), chart.to_screen(target), 8.0, theme::TEXT);
    }
    take_clicks(hud, &chart);
    camera_buttons(hud, buttons);
}

fn take_clicks(hud: &mut Hud, chart: &Chart) {
    let response = hud.ui.interact(chart.rect, Id::new("minimap"), Sense::CLICK | Sense::DRAG);
    theme::landmark(&response, "minimap");
    let Some(at) = response.interact_pointer_pos().or(response.hover_pos()).map(|point| chart.to_field(point)) else {
        return;
    };
    hud.controls.view.pointer = Some(at);
    let selection = &hud.controls.selection;
    if selection.chamber.is_some() || selection.pinging || hud.ui.input(|input| input.modifiers.alt) {
        let target = nearest_target(hud, at, 14.0 / chart.scale);
        point_at(hud, &response, at, target);
    } else if response.clicked() || response.dragged() {
        hud.controls.view.look_at(at);
    }
}

fn camera_buttons(hud: &mut Hud, row: Rect) {
    let buttons = [
        ("Home", Action::Home, "Back to the nest"),
        ("Map", Action::Overview, "The whole field"),
        ("Ping", Action::Ping, "Point your team to a place"),
    ];
    let count = if hud.controls.scene.player().is_some() { 3 } else { 2 };
    let width = row.width() / count as f32;
    for (index, (label, action, help)) in buttons.into_iter().take(count).enumerate() {
        let rect = Rect::from_min_size(row.min + vec2(width * index as f32, 0.0), vec2(width, row.height()))
            .shrink2(vec2(2.0, 0.0));
        let help = format!("{help} ({})", hud.controls.settings.keys.label(action));
        let response = hud.button(rect, &format!("minimap {label}")).on_hover_text(help);
        let (fill, ink) = match response.hovered() {
            _ if action == Action::Ping && hud.controls.selection.pinging => (theme::ACCENT, theme::SOIL),
            true => (theme::HOVER, theme::TEXT),
            false => (theme::RAISED, theme::TEXT),
        };
        hud.ui.painter().rect_filled(rect, 5, fill);
        hud.ui.painter().text(rect.center(), Align2::CENTER_CENTER, label, theme::bold(13.0), ink);
        let home = hud.controls.home(hud.world);
        match action {
            _ if !response.clicked() => {}
            Action::Home => hud.controls.go_home(hud.world),
            Action::Overview => hud.controls.view.toggle_overview(home),
            _ => hud.controls.selection.pinging ^= true,
        }
    }
}
