//! The names of places and the sizes of armies, over the field. Where two would overlap, the first has the room.

use antfront_sim::{ColonyId, SiteId};
use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::armies::Army;
use super::context::Hud;
use super::controls::is_for_fighters;
use super::orders::{Target, are_rivals};
use super::paint::{PLATE, fitted, text_width};
use super::pointer::offer;
use super::signs::Sign;
use super::ways::{on_screen, pulled_inside, ring_radius};
use super::{digging, launch};
use crate::field::units::stretch;
use crate::theme;

/// Zooms, in points to the u. Farther out than the first, names would hide the map.
const NAMES_FROM: f32 = 1.6;
const ADVICE_FROM: f32 = 2.6;
const FLAGS_UP_TO: f32 = 14.0;

struct Labels {
    painter: Painter,
    taken: Vec<Rect>,
}

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let taken = ["alerts", "errand", "race", launch::NAME, digging::NAME]
        .into_iter()
        .filter_map(|name| theme::find_landmark(hud.ui.ctx(), name))
        .collect();
    let mut labels = Labels { painter: hud.ui.painter().with_clip_rect(hud.controls.camera.window), taken };
    for target in Target::all(hud.world) {
        let centre = on_screen(hud, target);
        let ring = Rect::from_center_size(centre, Vec2::splat(2.0 * ring_radius(hud)));
        if hud.controls.camera.window.contains(centre) {
            let name = match target {
                Target::Nest(colony) => format!("nest {}", colony.index()),
                Target::Site(site) | Target::Dig(site, _) => format!("site {}", site.index()),
            };
            theme::place_at(hud.ui.ctx(), &name, ring);
        }
        match target {
            Target::Nest(colony) => labels.nest(hud, colony, ring.center_top()),
            // Below the ants that ring a creature, and below a herd's holder's ring.
            Target::Site(site) if is_for_fighters(hud.world, site) => {
                labels.site(hud, site, centre + vec2(0.0, ring.height() * 0.6))
            }
            Target::Site(site) | Target::Dig(site, _) => {
                labels.site(hud, site, centre + vec2(0.0, ring.height() * 0.42))
            }
        }
        labels.taken.push(Rect::from_center_size(centre, Vec2::splat(12.0)));
    }
    for army in armies {
        labels.army(hud, army);
    }
}

impl Labels {
    fn is_free(&self, plate: Rect) -> bool {
        self.painter.clip_rect().contains_rect(plate) && !self.taken.iter().any(|taken| taken.intersects(plate))
    }

    fn plate(&mut self, hud: &mut Hud, plate: Rect, target: Target) {
        self.taken.push(plate);
        self.painter.rect_filled(plate, 6, PLATE);
        let visible = plate.intersect(self.painter.clip_rect());
        if visible.is_positive() && !hud.layout.is_phone() {
            let response = hud.button(visible, &format!("label of {target:?}"));
            offer(hud, &response, target);
        }
    }

    fn nest(&mut self, hud: &mut Hud, colony: ColonyId, above: Pos2) {
        if hud.controls.camera.zoom() * stretch(hud.world) < NAMES_FROM {
            let badge = Align2::CENTER_BOTTOM.anchor_size(above + vec2(0.0, 8.0), vec2(20.0, 20.0));
            self.plate(hud, badge, Target::Nest(colony));
            return theme::paint_marking(&self.painter, badge.center(), 6.0, colony);
        }
        let name = hud.controls.scene.name(colony).to_owned();
        let width = (text_width(&self.painter, &name, theme::bold(14.0)) + 36.0).clamp(70.0, 150.0);
        let plate = Align2::CENTER_BOTTOM.anchor_size(above, vec2(width, 30.0));
        self.plate(hud, plate, Target::Nest(colony));
        theme::paint_marking(&self.painter, plate.min + vec2(14.0, 12.0), 6.0, colony);
        let colour = if hud.world.colony(colony).is_alive() { theme::TEXT } else { theme::MUTED };
        let line = Rect::from_min_size(plate.min + vec2(26.0, 2.0), vec2(width - 32.0, 19.0));
        fitted(&self.painter, line, Align2::LEFT_CENTER, &[&name], theme::bold(14.0), colour);
        let gauge = Rect::from_min_size(plate.min + vec2(7.0, 22.0), vec2(width - 14.0, 4.0));
        theme::paint_gauge(&self.painter, gauge, hud.queen_share(colony), theme::colony_colour(colony));
    }

    fn site(&mut self, hud: &mut Hud, id: SiteId, below: Pos2) {
        let is_near = hud.controls.camera.zoom() * stretch(hud.world) >= NAMES_FROM;
        let Some(sign) = Sign::of(hud, id).filter(|sign| is_near || sign.is_news) else { return };
        // From afar, advice would hide the next site.
        let note = sign.note.as_ref().filter(|_| {
            hud.controls.camera.zoom() * stretch(hud.world) >= ADVICE_FROM || !is_for_fighters(hud.world, id)
        });
        let lines = [(Some(&sign.title), 13.0, 10.5), (note, 12.0, 25.0)];
        let lines = || lines.iter().filter_map(|&(words, size, down)| Some((words?, theme::body(size), down)));
        let width = lines().map(|((text, _), font, _)| steady_width(&self.painter, text, font)).fold(0.0, f32::max);
        let height = 7.0 + 14.0 * lines().count() as f32 + sign.gauge.map_or(0.0, |_| 7.0);
        let plate = Align2::CENTER_TOP.anchor_size(below, vec2(width + 16.0, height));
        if !self.is_free(plate) {
            return;
        }
        self.plate(hud, plate, Target::Site(id));
        for ((text, colour), font, down) in lines() {
            self.painter.text(below + vec2(0.0, down), Align2::CENTER_CENTER, text, font, *colour);
        }
        if let Some((share, colour)) = sign.gauge {
            let gauge = plate.shrink2(vec2(7.0, 4.0)).with_min_y(plate.bottom() - 8.0);
            theme::paint_gauge(&self.painter, gauge, share, colour);
        }
    }

    /// A flag over the army when the view is wide. Out of view, a rival's waits at the edge and points to it.
    fn army(&mut self, hud: &mut Hud, army: &Army) {
        let camera = &hud.controls.camera;
        let centre = camera.to_screen(army.centre);
        let is_rival = hud.controls.scene.player().is_some_and(|player| are_rivals(hud.world, player, army.colony));
        let wanted = if hud.layout.stage.contains(centre) { camera.zoom() <= FLAGS_UP_TO } else { is_rival };
        let text = match army.fury() {
            Some(0) => format!("Wave of {}", army.ants),
            Some(fury) => format!("Wave of {} {}", army.ants, launch::times(fury)),
            None => army.ants.to_string(),
        };
        let size = vec2(32.0 + steady_width(&self.painter, &text, theme::bold(14.0)), 22.0);
        let room = hud.layout.stage.shrink2(size / 2.0 + vec2(14.0, 14.0));
        // About the edge of a crowd of that many, so that the flag hides few of them.
        let above = vec2(0.0, 24.0 + (2.0 + 0.8 * (army.ants as f32).sqrt()) * camera.zoom());
        let plates = [centre - above, centre + above].map(|at| Rect::from_center_size(pulled_inside(room, at), size));
        let Some(plate) = plates.into_iter().find(|&plate| wanted && self.is_free(plate)) else { return };
        self.taken.push(plate);

        let (painter, colour) = (&self.painter, theme::colony_colour(army.colony));
        let toward = (centre - plate.center()).normalized();
        let root = pulled_inside(plate, plate.center() + toward * size.x) - toward * 2.0;
        let tip = vec![root + toward * 11.0, root - toward.rot90() * 6.0, root + toward.rot90() * 6.0];
        painter.add(Shape::convex_polygon(tip, colour, Stroke::NONE));
        painter.rect(plate, 11, theme::SOIL, (1.5, colour), StrokeKind::Inside);
        theme::paint_marking(painter, plate.left_center() + vec2(13.0, 0.0), 5.0, army.colony);
        painter.text(plate.left_center() + vec2(23.0, 0.0), Align2::LEFT_CENTER, text, theme::bold(14.0), theme::TEXT);
        if !hud.layout.is_phone()
            && hud.button(plate, &format!("army {} to {:?}", army.colony.index(), army.target)).clicked()
        {
            hud.controls.camera.look_at(army.centre);
        }
    }
}

/// The width of `text` with zeros for digits, so that a plate does not twitch as its count changes.
fn steady_width(painter: &Painter, text: &str, font: FontId) -> f32 {
    text_width(painter, &text.replace(|letter: char| letter.is_ascii_digit(), "0"), font)
}
