//! Paints the cut through the soil, with the nest dug out of it.

use bevy::math::{Vec2, Vec3, vec2};
use bevy_egui::egui::{Id, Pos2, Rect, pos2};
use rayon::prelude::*;

use super::plan::{GALLERY_HALF_HEIGHT, Plan, SHAFT_HALF_WIDTH, TURF};
use crate::field::Grain;
use crate::field::art::noise::{chance, layered, mix, ramp, smooth};
use crate::field::art::{Texture, bytes, rgb};
use crate::hud::context::Hud;
use crate::hud::paint::{image, texture};

const MOST_PIXELS_ACROSS: f32 = 4096.0;
/// A phone has up to three pixels to the point, and would take long over them all.
const MOST_PHONE_SCALE: f32 = 1.5;

/// `name` tells this stretch of earth from another.
pub fn paint_earth(hud: &Hud, plan: &Plan, name: &str, rect: Rect) {
    let ctx = hud.ui.ctx();
    let most = if hud.layout.is_phone() { MOST_PHONE_SCALE } else { f32::INFINITY };
    let scale = ctx.pixels_per_point().min(most).min(MOST_PIXELS_ACROSS / rect.width());
    // Dug again only now and then while a window is being resized.
    let room = plan.royal_room.center() - rect.min;
    let version =
        [rect.width() / 6.0, rect.height() / 3.0, room.x / 6.0, room.y / 3.0, plan.rooms[0].height(), scale * 8.0];
    let version = (version.map(|value| (value + 0.01) as i32), plan.growth);
    let earth = texture(ctx, Id::new(name), version, || dig(plan, hud.grain, rect, scale));
    image(hud.ui.painter(), earth, rect);
}

/// `scale` is in texels to the point.
fn dig(plan: &Plan, grain: &Grain, rect: Rect, scale: f32) -> Texture {
    let plan = &Plan { rooms: antfront_sim::Caste::ALL.map(|caste| plan.cave(caste)), ..*plan };
    let [width, height] = [rect.width(), rect.height()].map(|points| ((points * scale).round() as usize).max(1));
    let texels = (0..width * height).into_par_iter().map(|index| {
        let at = rect.min + bevy_egui::egui::vec2((index % width) as f32 + 0.5, (index / width) as f32 + 0.5) / scale;
        let (colour, cover) = paint(plan, grain, at, 0.7 / scale);
        bytes(colour, cover)
    });
    Texture::new(width, texels.collect())
}

/// The premultiplied colour and the opacity at one point. Edges are `blur` points soft.
fn paint(plan: &Plan, grain: &Grain, at: Pos2, blur: f32) -> (Vec3, f32) {
    let here = vec2(at.x, at.y - plan.surface.y);
    let grain = grain.light(here.x as usize, (here.y + 20.0) as usize);
    let mound = 12.0 * ramp(46.0, 8.0, (at.x - plan.entrance.x).abs());
    let depth = here.y + mound + 2.5 * smooth(vec2(here.x / 9.0, 0.0), 1);

    let strata = layered(here / vec2(150.0, 16.0), 3, 2);
    let soil = rgb(0x34261a).lerp(rgb(0x221810), ramp(0.35, 0.65, strata)) * grain;
    // The text stands on the darkest and plainest part.
    let floor = plan.royal_room.bottom();
    let plainness = if plan.has_shafts() { 0.85 * ramp(floor - 30.0, floor + 14.0, at.y) } else { 0.6 };
    let soil = soil.lerp(rgb(0x1a130d), plainness);
    let turf = ramp(7.0, 3.0, depth + 4.0 * smooth(here / 3.0, 3)) * ramp(3.0, 0.0, mound);
    let soil = soil
        .lerp(rgb(0x9a7244) * grain, ramp(0.0, 5.0, mound) * ramp(9.0, 0.0, here.y))
        .lerp(rgb(0x465e26) * grain, turf);

    let hollow = hollow(plan, at) + 3.2 * (smooth(here / 11.0, 4) - 0.5) + 1.2 * (smooth(here / 3.5, 5) - 0.5);
    let overhang = ramp(-7.0, 3.0, self::hollow(plan, at - bevy_egui::egui::vec2(2.0, 7.0)));
    let lamplight = rgb(0x523824).lerp(rgb(0x7c5836), ramp(-3.0, -26.0, hollow).max(ramp(44.0, 30.0, here.y)));
    let wall = lamplight * mix(1.0, grain, 0.55) * mix(1.0, 0.7, ramp(-5.0, 0.0, hollow)) * mix(1.0, 0.62, overhang);
    let lip = soil.lerp(rgb(0x8c6a44) * grain, 0.6 * ramp(3.0, 0.0, hollow));
    let ground = lip.lerp(wall, ramp(blur, -blur, hollow));

    let cover = ramp(-blur, blur, depth);
    let (blade, shade) = grass(here, blur);
    let blade = blade * ramp(4.0, 0.0, mound);
    let (colour, cover) = (ground.lerp(rgb(0x3e5c22).lerp(rgb(0x8aa846), shade), blade), cover.max(blade));
    // A shadow behind the grass sets the cut apart from the field.
    let shadow = 0.8 * ramp(-TURF, 4.0, here.y);
    (colour * cover, cover + shadow * (1.0 - cover))
}

/// The distance to the nearest dug space, negative inside one.
fn hollow(plan: &Plan, at: Pos2) -> f32 {
    let along = at.x.clamp(plan.landing().x, plan.royal_room.center().x.max(plan.landing().x));
    let gallery =
        at.distance(plan.gallery(along)).min(from_segment(at, plan.entrance, plan.landing())) - GALLERY_HALF_HEIGHT;
    let rooms = plan.rooms.iter().map(|room| (room, plan.has_shafts())).chain([(&plan.royal_room, true)]);
    rooms.filter(|(room, _)| room.x_range().expand(12.0).contains(at.x)).fold(gallery, |nearest, (room, has_shaft)| {
        // A domed ceiling over a flatter floor.
        let flat = (room.height() * 0.4).min(22.0);
        let widest = pos2(room.center().x, room.bottom() - flat);
        let (height, squareness) = if at.y < widest.y { (widest.y - room.top(), 2.3) } else { (flat, 3.4) };
        let out =
            (vec2(at.x - widest.x, at.y - widest.y).abs() / vec2(room.width() / 2.0, height)).max(Vec2::splat(0.001));
        let cavity = at.distance(widest).max(20.0) * (1.0 - out.powf(squareness).element_sum().powf(-1.0 / squareness));
        let head = plan.gallery(room.center().x);
        let shaft = from_segment(at, pos2(head.x, head.y + 10.0), room.center_top()) - SHAFT_HALF_WIDTH;
        blend(nearest, if has_shaft { blend(cavity, shaft) } else { cavity })
    })
}

/// The smaller of two distances, with the corner between them rounded.
fn blend(a: f32, b: f32) -> f32 {
    const RADIUS: f32 = 7.0;
    a.min(b) - (RADIUS - (a - b).abs()).max(0.0).powi(2) / (4.0 * RADIUS)
}

fn from_segment(at: Pos2, from: Pos2, to: Pos2) -> f32 {
    at.distance(from.lerp(to, ((at - from).dot(to - from) / (to - from).length_sq()).clamp(0.0, 1.0)))
}

/// How much a blade of grass covers a point, and how light that blade is.
fn grass(at: Vec2, blur: f32) -> (f32, f32) {
    const SPACING: f32 = 2.6;
    if at.y > 3.0 {
        return (0.0, 0.0);
    }
    let nearest = (at.x / SPACING) as u32 + 3;
    let blades = (nearest - 3..=nearest + 3).map(|blade| {
        let tall = 4.0 + 13.0 * chance(blade) * smooth(vec2(blade as f32 / 9.0, 0.0), 6);
        let up = (3.0 - at.y) / tall;
        let x = (blade as f32 - 3.0) * SPACING + (chance(blade + 9000) - 0.5) * 11.0 * up * up;
        (ramp(blur, -blur, (at.x - x).abs() - 1.4 * (1.0 - up)) * ramp(1.05, 0.9, up), up * chance(blade + 5000))
    });
    blades.fold((0.0, 0.0), |most, blade| if blade.0 > most.0 { blade } else { most })
}
