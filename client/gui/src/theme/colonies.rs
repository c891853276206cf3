//! Telling colonies apart: an Okabe–Ito colour each, backed by a shape.

use antfront_format::protocol::Colours;
use antfront_sim::{ColonyId, MAX_COLONIES};
use bevy_egui::egui::{Color32, Context, Id, Painter, Pos2, Sense, Shape, Stroke, Ui, Vec2, vec2};

/// Okabe–Ito's black would vanish on soil, so white takes its place. Its green and its deep blue are lighter here.
const COLONIES: [(&str, Color32); MAX_COLONIES] = [
    ("Amber", Color32::from_rgb(0xe6, 0x9f, 0x00)),
    ("Sky", Color32::from_rgb(0x56, 0xb4, 0xe9)),
    ("Rose", Color32::from_rgb(0xcc, 0x79, 0xa7)),
    ("Jade", Color32::from_rgb(0x10, 0xc8, 0x96)),
    ("Lemon", Color32::from_rgb(0xf0, 0xe4, 0x42)),
    ("Cobalt", Color32::from_rgb(0x2c, 0x6c, 0xe8)),
    ("Rust", Color32::from_rgb(0xd5, 0x5e, 0x00)),
    ("Chalk", Color32::from_rgb(0xee, 0xee, 0xee)),
];

pub fn colony_colour(colours: Colours, colony: ColonyId) -> Color32 {
    COLONIES[colours.of(colony)].1
}

pub fn colony_name(colours: Colours, colony: ColonyId) -> &'static str {
    COLONIES[colours.of(colony)].0
}

/// Says who wears what in all that is drawn after this.
pub fn wear_colours(ctx: &Context, colours: Colours) {
    ctx.data_mut(|data| data.insert_temp(Id::NULL, colours));
}

fn worn_colours(ctx: &Context) -> Colours {
    ctx.data(|data| data.get_temp(Id::NULL)).unwrap_or_default()
}

pub fn worn_by(ctx: &Context, colony: ColonyId) -> Color32 {
    colony_colour(worn_colours(ctx), colony)
}

pub fn paint_marking(painter: &Painter, centre: Pos2, radius: f32, colony: ColonyId) {
    let colours = worn_colours(painter.ctx());
    let colour = colony_colour(colours, colony);
    let at = |(x, y): (f32, f32)| centre + vec2(x, y) * radius;
    let polygon =
        |corners: &[(f32, f32)]| Shape::convex_polygon(corners.iter().copied().map(at).collect(), colour, Stroke::NONE);
    let bars = |ends: [(f32, f32); 2]| {
        let bar = |(x, y): (f32, f32)| Shape::line_segment([at((x, y)), at((-x, -y))], (radius * 0.65, colour));
        Shape::Vec(ends.map(bar).into())
    };
    painter.add(match colours.of(colony) {
        0 => Shape::circle_filled(centre, radius * 0.95, colour),
        1 => polygon(&[(-0.85, -0.85), (0.85, -0.85), (0.85, 0.85), (-0.85, 0.85)]),
        2 => polygon(&[(0.0, -1.0), (1.05, 0.85), (-1.05, 0.85)]),
        3 => polygon(&[(0.0, -1.1), (1.1, 0.0), (0.0, 1.1), (-1.1, 0.0)]),
        4 => bars([(1.0, 0.0), (0.0, 1.0)]),
        5 => Shape::circle_stroke(centre, radius * 0.55, (radius * 0.45, colour)),
        6 => polygon(&[(-1.05, -0.85), (1.05, -0.85), (0.0, 1.0)]),
        _ => bars([(0.75, 0.75), (0.75, -0.75)]),
    });
}

/// A colony's marking, in line with text.
pub fn marking(ui: &mut Ui, colony: ColonyId) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(16.0), Sense::hover());
    paint_marking(ui.painter(), rect.center(), 7.0, colony);
}
