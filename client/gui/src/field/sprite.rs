//! One picture in one place.

use bevy::math::{Rect, Vec2, Vec3};

use crate::field::art::{ATLAS, Cell, Prop, bytes};

/// One instance of `Sprite` in `field.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Debug, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Sprite {
    pub(super) at: [f32; 2],
    /// From the centre to the middle of the picture's right edge.
    pub(super) axis: [f32; 2],
    /// Multiplies the width that the picture's shape would give.
    pub(super) stretch: f32,
    pub(super) cell: Cell,
    /// The dye, and the opacity.
    pub(super) colour: [u8; 4],
    pub(super) finish: Finish,
}

/// Each from 0 to 255.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Finish {
    /// At 0 the sun lights it, at 128 it is flat, and at 255 it adds its light to what is under it.
    pub light: u8,
    /// Takes the dye all over, and keeps only its light and shade.
    pub wash: u8,
    /// Turns white.
    pub flash: u8,
    /// Height in 1/32 u. At 0 there is no shadow.
    pub lift: u8,
}

impl Sprite {
    pub fn new(prop: Prop, at: Vec2, half_length: f32) -> Self {
        Self::of(ATLAS.prop(prop), at, half_length)
    }

    pub fn of(cell: Cell, at: Vec2, half_length: f32) -> Self {
        Self {
            at: at.into(),
            axis: [half_length, 0.0],
            stretch: 1.0,
            cell,
            colour: [255; 4],
            finish: Finish::default(),
        }
    }

    pub fn line(from: Vec2, to: Vec2, width: f32) -> Self {
        let axis = (to - from) / 2.0;
        Self { axis: axis.into(), stretch: width / axis.length().max(0.001), ..Self::new(Prop::Line, from + axis, 1.0) }
            .flat()
    }

    /// A long picture that reaches a little past both points, so that two meet in a joint.
    pub fn between(prop: Prop, from: Vec2, to: Vec2, width: f32) -> Self {
        let (axis, sprite) = ((to - from) * 0.58, Self::new(prop, from.midpoint(to), 1.0));
        let aspect = f32::from(sprite.cell[2]) / f32::from(sprite.cell[3]);
        Self { axis: axis.into(), stretch: width * aspect / (2.0 * axis.length()).max(0.001), ..sprite }
    }

    pub fn flashed(self, share: f32) -> Self {
        Self { finish: Finish { flash: (share * 255.0) as u8, ..self.finish }, ..self }
    }

    pub fn turned(self, heading: Vec2) -> Self {
        Self { axis: heading.rotate(self.axis.into()).into(), ..self }
    }

    pub fn dyed(self, dye: Vec3) -> Self {
        Self { colour: bytes(dye, 1.0), ..self }
    }

    pub fn washed(self, dye: Vec3, share: f32) -> Self {
        Self { finish: Finish { wash: (share * 255.0) as u8, ..self.finish }, ..self.dyed(dye) }
    }

    pub fn faded(mut self, opacity: f32) -> Self {
        self.colour[3] = (opacity * 255.0) as u8;
        self
    }

    pub fn flat(self) -> Self {
        Self { finish: Finish { light: 128, ..self.finish }, ..self }
    }

    pub fn glowing(self) -> Self {
        Self { finish: Finish { light: 255, ..self.finish }, ..self }
    }

    pub fn lifted(self, height: f32) -> Self {
        Self { finish: Finish { lift: (height * 32.0) as u8, ..self.finish }, ..self }
    }

    pub fn at(&self) -> Vec2 {
        self.at.into()
    }

    pub fn half_length(&self) -> f32 {
        Vec2::from(self.axis).length()
    }

    #[inline]
    pub fn touches(&self, area: Rect) -> bool {
        let ([x, y], reach) = (self.at, self.axis[0].abs() + self.axis[1].abs());
        x + reach > area.min.x && x - reach < area.max.x && y + reach > area.min.y && y - reach < area.max.y
    }
}
