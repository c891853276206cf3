//! Models a picture from rounded shapes. It records slopes instead of shading, so that a sprite can be
//! turned any way and still be lit by the same sun.

use std::ops::Range;

use bevy::math::{Vec2, Vec3};

use super::noise::ramp;

/// Toward the sun, which is high in the north-west. `field.wgsl` is given the same.
pub const SUN: Vec3 = Vec3::new(-0.45, 0.55, 0.70);

pub const fn rgb(hex: u32) -> Vec3 {
    Vec3::new((hex >> 16) as f32 / 255.0, (hex >> 8 & 255) as f32 / 255.0, (hex & 255) as f32 / 255.0)
}

/// Width and height, in texels.
pub type Size = [usize; 2];

/// What a shape is made of.
#[derive(Clone, Copy, Default)]
pub struct Skin {
    pub colour: Vec3,
    pub gloss: f32,
    /// How much of the sprite's own colour it takes.
    pub dye: f32,
}

impl Skin {
    pub const fn matte(colour: Vec3) -> Self {
        Self { colour, gloss: 0.0, dye: 1.0 }
    }

    pub const fn glossy(colour: Vec3, gloss: f32) -> Self {
        Self { colour, gloss, dye: 1.0 }
    }

    pub fn shaded(self, light: f32) -> Self {
        Self { colour: self.colour * light, ..self }
    }
}

/// One point of a shape.
pub struct Spot {
    /// The distance to the outline, negative outside it.
    pub depth: f32,
    /// The flat part of the surface's normal.
    pub slope: Vec2,
    pub skin: Skin,
}

/// All fields are premultiplied by `cover`.
#[derive(Clone, Copy, Default)]
pub struct Texel {
    pub skin: Skin,
    pub slope: Vec2,
    pub cover: f32,
}

impl Texel {
    /// The premultiplied colour under the sun, for pictures that are never turned.
    pub fn lit(&self, dye: Vec3) -> Vec3 {
        let cover = self.cover.max(0.001);
        let slope = self.slope / cover;
        let normal = slope.extend((1.0 - slope.length_squared()).max(0.0).sqrt());
        let shine = normal.dot((SUN + Vec3::Z).normalize()).max(0.0).powi(32) * self.skin.gloss;
        self.skin.colour * Vec3::ONE.lerp(dye, self.skin.dye / cover) * (0.5 + 0.72 * normal.dot(SUN).max(0.0)) + shine
    }
}

/// A picture in the making. Its x runs from -1 to 1, and y runs up at the same scale.
pub struct Clay {
    pub width: usize,
    pub height: usize,
    /// Those of `rows`.
    pub texels: Vec<Texel>,
    rows: Range<usize>,
    /// How far each shape darkens what lies round it.
    pub contact_shadow: f32,
    /// Whether shapes that leave one side come in at the other.
    tiles: bool,
}

impl Clay {
    pub fn new([width, height]: Size, contact_shadow: f32) -> Self {
        let texels = vec![Texel::default(); width * height];
        Self { width, height, texels, rows: 0..height, contact_shadow, tiles: false }
    }

    /// Only `rows` of a square tile. What falls on the others is not modelled.
    pub fn tile(size: usize, rows: Range<usize>) -> Self {
        let texels = vec![Texel::default(); size * rows.len()];
        Self { width: size, height: size, texels, rows, contact_shadow: 0.0, tiles: true }
    }

    /// Lays any shape over what is there. `spot` is asked about points within `reach` of `centre`, relative to it.
    pub fn shape(&mut self, centre: Vec2, reach: Vec2, spot: impl Fn(Vec2) -> Spot) {
        let scale = self.width as f32 / 2.0;
        let (width, height) = (self.width as i32, self.height as i32);
        let middle = Vec2::new(scale + centre.x * scale, height as f32 / 2.0 - centre.y * scale);
        let reach = (reach + self.contact_shadow) * scale + 1.0;
        for row in (middle.y - reach.y) as i32..=(middle.y + reach.y) as i32 {
            let wrapped = row.rem_euclid(height) as usize;
            if !self.rows.contains(&wrapped) {
                continue;
            }
            let first = (wrapped - self.rows.start) * self.width;
            for column in (middle.x - reach.x) as i32..=(middle.x + reach.x) as i32 {
                if !self.tiles && (row < 0 || row >= height || column < 0 || column >= width) {
                    continue;
                }
                let spot = spot(Vec2::new(column as f32 + 0.5 - middle.x, middle.y - row as f32 - 0.5) / scale);
                if spot.depth < -self.contact_shadow - 0.5 / scale {
                    continue;
                }
                let texel = &mut self.texels[first + column.rem_euclid(width) as usize];
                if self.contact_shadow > 0.0 {
                    let near = (1.0 + spot.depth / self.contact_shadow).clamp(0.0, 1.0);
                    cover(texel, Skin::default(), Vec2::ZERO, 0.5 * near * near);
                }
                cover(texel, spot.skin, spot.slope, (spot.depth * scale + 0.5).clamp(0.0, 1.0));
            }
        }
    }

    /// An egg lying along `heading`, fatter in front when `taper` is positive. `skin` is given points of the unit disc.
    pub fn egg(&mut self, centre: Vec2, radii: Vec2, heading: Vec2, taper: f32, skin: impl Fn(Vec2) -> Skin) {
        let back = Vec2::new(heading.x, -heading.y);
        let wide = radii.y * (1.0 + taper.abs());
        let reach = heading.abs() * radii.x + heading.perp().abs() * wide;
        self.shape(centre, reach.min(Vec2::splat(radii.x.max(wide))), |offset| {
            let mut local = back.rotate(offset) / radii;
            local.y /= 1.0 + taper * local.x.clamp(-1.0, 1.0);
            let out = local.length().max(0.001);
            let depth = (1.0 - out) * out / (local / radii).length().max(0.001);
            let local = local / out.max(1.0);
            let rim = 1.0 - 0.3 * ramp(0.6, 1.0, out);
            Spot { depth, slope: heading.rotate(local) * 0.92, skin: skin(local).shaded(rim) }
        });
    }

    pub fn ball(&mut self, centre: Vec2, radius: f32, skin: Skin) {
        self.egg(centre, Vec2::splat(radius), Vec2::X, 0.0, |_| skin);
    }

    /// A jointed rod through the given points, each with its own radius.
    pub fn limb(&mut self, joints: &[(Vec2, f32)], skin: Skin) {
        let (low, high) = joints
            .iter()
            .fold((Vec2::MAX, Vec2::MIN), |(low, high), &(at, radius)| (low.min(at - radius), high.max(at + radius)));
        let centre = (low + high) / 2.0;
        self.shape(centre, high - centre, |offset| {
            let mut nearest = Spot { depth: f32::MIN, slope: Vec2::ZERO, skin };
            for pair in joints.windows(2) {
                let ((from, thick), (to, thin)) = (pair[0], pair[1]);
                let (point, bone) = (centre + offset - from, to - from);
                let along = (point.dot(bone) / bone.length_squared().max(1e-9)).clamp(0.0, 1.0);
                let (aside, radius) = (point - bone * along, thick + (thin - thick) * along);
                let distance = aside.length();
                if radius - distance > nearest.depth {
                    nearest.depth = radius - distance;
                    nearest.slope = aside / radius.max(distance) * 0.85;
                }
            }
            nearest
        });
    }

    /// Fills the picture with flat light: `glow` gives a colour and its opacity at each point.
    pub fn wash(&mut self, glow: impl Fn(Vec2) -> (Vec3, f32)) {
        let scale = self.width as f32 / 2.0;
        for (index, texel) in self.texels.iter_mut().enumerate() {
            let (column, row) =
                ((index % self.width) as f32 + 0.5, (self.rows.start + index / self.width) as f32 + 0.5);
            let (colour, opacity) = glow(Vec2::new(column - scale, self.height as f32 / 2.0 - row) / scale);
            cover(texel, Skin::matte(colour), Vec2::ZERO, opacity.clamp(0.0, 1.0));
        }
    }
}

#[inline]
fn cover(texel: &mut Texel, skin: Skin, slope: Vec2, share: f32) {
    texel.skin.colour += (skin.colour - texel.skin.colour) * share;
    texel.skin.gloss += (skin.gloss - texel.skin.gloss) * share;
    texel.skin.dye += (skin.dye - texel.skin.dye) * share;
    texel.slope += (slope - texel.slope) * share;
    texel.cover += (1.0 - texel.cover) * share;
}
