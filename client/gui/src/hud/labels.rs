//! The names of places and the sizes of armies, over the field. Where two would overlap, the first has the room.

use antfront_client_core::story::Army;
use antfront_sim::{ColonyId, SiteId, SiteKind};
use bevy_egui::egui::{Align2, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2, vec2};

use super::context::Hud;
use super::controls::is_for_fighters;
use super::paint::{PLATE, fitted, text_width};
use super::pointer::offer;
use super::signs::{Sign, Words};
use super::targets::{Target, are_rivals};
use super::ways::{on_screen, pulled_inside, ring_radius};
use super::{beside, digging, launch, raid, routes};
use crate::field::units::{calm, stretch};
use crate::theme;

/// A zoom, in points to the u. Farther out, names would hide the map.
const NAMES_FROM: f32 = 1.6;
/// Nearer than this zoom, an army in view has no flag.
const FLAGS_UP_TO: f32 = 14.0;

struct Labels {
    painter: Painter,
    taken: Vec<Rect>,
}

pub fn show(hud: &mut Hud, armies: &[Army]) {
    let taken = ["alerts", "errand", "race", launch::NAME, digging::NAME, beside::NAME, raid::NAME, routes::NAME]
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
        let (name, side) = (hud.controls.scene.name(colony).to_owned(), side(hud, colony));
        let is_far = hud.controls.camera.zoom() * stretch(hud.world) < NAMES_FROM;
        let side_width =
            side.as_ref().map_or(0.0, |(word, _)| text_width(&self.painter, word, theme::bold(12.0)) + 5.0);
        if is_far {
            let badge = Align2::CENTER_BOTTOM.anchor_size(above + vec2(0.0, 6.0), vec2(20.0 + side_width, 20.0));
            self.plate(hud, badge, Target::Nest(colony));
            self.side(badge.shrink(4.0), side);
            return theme::paint_marking(&self.painter, badge.left_center() + vec2(10.0, 0.0), 6.0, colony);
        }
        let width = (text_width(&self.painter, &name, theme::bold(14.0)) + 36.0).clamp(60.0, 150.0) + side_width;
        let plate = Align2::CENTER_BOTTOM.anchor_size(above, vec2(width, 30.0));
        let plate =
            plate.translate(vec2(0.0, 30.0 + 2.0 * ring_radius(hud)) * f32::from(is_clearer_below(hud, colony)));
        self.plate(hud, plate, Target::Nest(colony));
        self.side(plate.shrink2(vec2(6.0, 3.0)).with_max_y(plate.top() + 21.0), side);
        theme::paint_marking(&self.painter, plate.min + vec2(14.0, 12.0), 6.0, colony);
        let colour = if hud.world.colony(colony).is_alive() { theme::TEXT } else { theme::MUTED };
        let line = Rect::from_min_size(plate.min + vec2(26.0, 2.0), vec2(width - 32.0 - side_width, 19.0));
        fitted(&self.painter, line, Align2::LEFT_CENTER, &[&name], theme::bold(14.0), colour);
        let gauge = Rect::from_min_size(plate.min + vec2(7.0, 22.0), vec2(width - 14.0, 4.0));
        theme::paint_gauge(&self.painter, gauge, hud.queen_share(colony), hud.colour(colony));
    }

    fn side(&self, room: Rect, side: Option<Words>) {
        if let Some((word, ink)) = side {
            self.painter.text(room.right_center(), Align2::RIGHT_CENTER, word, theme::bold(12.0), ink);
        }
    }

    fn site(&mut self, hud: &mut Hud, id: SiteId, below: Pos2) {
        let is_near = hud.controls.camera.zoom() * stretch(hud.world) >= NAMES_FROM;
        let Some(sign) = Sign::of(hud, id).filter(|sign| is_near || sign.is_news) else { return };
        // From afar, advice would hide the next site, and the ring round a site says who has it.
        let is_wide = calm(hud.controls.camera.zoom() * stretch(hud.world)) > 0.5;
        let is_choosing = hud.controls.selection.group.is_some() && !hud.layout.is_phone();
        let note = sign.note.as_ref().filter(|_| !is_wide || is_choosing);
        if is_wide
            && !sign.is_news
            && matches!(hud.world.map().sites[id.index()].kind, SiteKind::Seeds { .. } | SiteKind::Dig { .. })
        {
            return;
        }
        let lines = [(Some(&sign.title), 13.0, 10.5), (note, 12.0, 25.0)];
        let lines = || lines.iter().filter_map(|&(words, size, down)| Some((words?, theme::body(size), down)));
        let width = lines().map(|((text, _), font, _)| steady_width(&self.painter, text, font)).fold(0.0, f32::max);
        let height = 7.0 + 14.0 * lines().count() as f32 + sign.gauge.map_or(0.0, |_| 7.0);
        let under = Align2::CENTER_TOP.anchor_size(below, vec2(width + 16.0, height));
        // In the overview it stands on the side away from the middle, where fewer ants walk.
        let centre = on_screen(hud, Target::Site(id));
        let over = under.translate(vec2(0.0, 2.0 * (centre.y - under.center().y)));
        let is_north = is_wide && hud.world.map().sites[id.index()].at.y > 8;
        let mut plates = if is_north { [over, under] } else { [under, over] }.into_iter();
        let Some(plate) = plates.find(|&plate| self.is_free(plate)) else { return };
        self.plate(hud, plate, Target::Site(id));
        for ((text, colour), font, down) in lines() {
            self.painter.text(plate.center_top() + vec2(0.0, down), Align2::CENTER_CENTER, text, font, *colour);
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
        let text = match army.fury.filter(|&fury| fury > 0) {
            Some(fury) => format!("{} {}", army.ants(), launch::times(fury)),
            None => army.ants().to_string(),
        };
        let size = vec2(32.0 + steady_width(&self.painter, &text, theme::bold(14.0)), 22.0);
        let room = hud.layout.stage.shrink2(size / 2.0 + vec2(14.0, 14.0));
        // About the edge of a crowd of that many, so that the flag hides few of them.
        let above = vec2(0.0, 24.0 + (2.0 + 0.8 * (army.ants() as f32).sqrt()) * camera.zoom());
        let aside = vec2(above.y + size.x / 2.0 - 11.0, 0.0);
        let plates = [-above, above, aside, -aside, -1.7 * above, 1.7 * above]
            .map(|offset| centre + offset)
            .map(|at| Rect::from_center_size(pulled_inside(room, at), size));
        let Some(plate) = plates.into_iter().find(|&plate| wanted && self.is_free(plate)) else { return };
        self.taken.push(plate);

        let (painter, colour) = (&self.painter, hud.colour(army.colony));
        let toward = (centre - plate.center()).normalized();
        let root = pulled_inside(plate, plate.center() + toward * size.x) - toward * 2.0;
        let tip = vec![root + toward * 11.0, root - toward.rot90() * 6.0, root + toward.rot90() * 6.0];
        painter.add(Shape::convex_polygon(tip, colour, Stroke::NONE));
        painter.rect(plate, 11, theme::SOIL, (1.5, colour), StrokeKind::Inside);
        theme::paint_marking(painter, plate.left_center() + vec2(13.0, 0.0), 5.0, army.colony);
        painter.text(plate.left_center() + vec2(23.0, 0.0), Align2::LEFT_CENTER, text, theme::bold(14.0), theme::TEXT);
        if !hud.layout.is_phone()
            && hud
                .button(plate, &format!("army {} to {:?} at {}", army.colony.index(), army.errand, army.span.start))
                .clicked()
        {
            hud.controls.camera.look_at(army.centre);
        }
    }
}

/// Whose side a colony is on, where that is not plain.
fn side(hud: &Hud, colony: ColonyId) -> Option<Words> {
    let team = hud.world.colony(colony).team;
    let has_allies = hud.world.colonies().iter().filter(|other| other.team == team).count() > 1;
    match hud.controls.scene.player() {
        Some(player) if player == colony => (hud.world.colonies().len() > 2).then(|| ("you".into(), theme::GOOD)),
        Some(player) if !are_rivals(hud.world, player, colony) => Some(("ally".into(), theme::GOOD)),
        _ => has_allies.then(|| (format!("team {}", team.0), theme::MUTED)),
    }
}

/// In the overview, the name of a nest in the south stands clear of the ways to the middle.
fn is_clearer_below(hud: &Hud, colony: ColonyId) -> bool {
    calm(hud.controls.camera.zoom() * stretch(hud.world)) > 0.5 && hud.world.map().nests[colony.index()].y < -8
}

/// The width of `text` with zeros for digits, so that a plate does not twitch as its count changes.
fn steady_width(painter: &Painter, text: &str, font: FontId) -> f32 {
    text_width(painter, &text.replace(|letter: char| letter.is_ascii_digit(), "0"), font)
}
