use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::{Angle, Length, round_shift, squared};

/// A place on the field. The origin is its centre, and `y` grows to the north.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[deny(missing_docs)]
#[repr(C)]
pub struct Point {
    #[doc(hidden)]
    pub x: Length,
    #[doc(hidden)]
    pub y: Length,
}

/// From one point to another, in the bits of a [`Length`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Offset {
    pub x: i32,
    pub y: i32,
}

impl Point {
    pub(crate) const ORIGIN: Self = Self::from_bits(0, 0);

    #[inline(always)]
    pub(crate) const fn from_bits(x: i32, y: i32) -> Self {
        Self { x: Length::from_bits(x), y: Length::from_bits(y) }
    }

    #[doc(hidden)]
    pub fn distance(self, other: Self) -> Length {
        let [x, y] = [self.x.to_bits().abs_diff(other.x.to_bits()), self.y.to_bits().abs_diff(other.y.to_bits())];
        let distance = u64::from(x).pow(2).saturating_add(u64::from(y).pow(2)).isqrt();
        Length::from_bits(distance.try_into().unwrap_or(i32::MAX))
    }

    #[inline(always)]
    pub(crate) fn offset(self) -> Offset {
        Offset { x: self.x.to_bits(), y: self.y.to_bits() }
    }

    #[inline(always)]
    pub(crate) fn to(self, other: Self) -> Offset {
        other.offset() - self.offset()
    }

    #[inline(always)]
    pub(crate) fn is_within(self, radius: i32, of: Self) -> bool {
        self.to(of).length_sq() <= squared(radius)
    }
}

impl Offset {
    pub const ZERO: Self = Self { x: 0, y: 0 };

    #[inline(always)]
    pub fn dot(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.x) + i64::from(self.y) * i64::from(other.y)
    }

    /// Positive when `other` points to the left of this.
    #[inline(always)]
    pub fn cross(self, other: Self) -> i64 {
        i64::from(self.x) * i64::from(other.y) - i64::from(self.y) * i64::from(other.x)
    }

    #[inline(always)]
    pub fn length_sq(self) -> i64 {
        self.dot(self)
    }

    pub fn length(self) -> i32 {
        self.length_sq().isqrt() as i32
    }

    /// Times `numerator / denominator`, rounded toward zero.
    pub fn scaled(self, numerator: i64, denominator: i64) -> Self {
        let scale = |part: i32| (i64::from(part) * numerator / denominator) as i32;
        Self { x: scale(self.x), y: scale(self.y) }
    }

    pub fn turned(self, angle: Angle) -> Self {
        let unit = angle.precise_unit();
        let mirrored = Self { x: unit.x, y: -unit.y };
        let part = |product: i64| round_shift(product, Angle::PRECISE_BITS) as i32;
        Self { x: part(mirrored.dot(self)), y: part(mirrored.cross(self)) }
    }

    /// Both parts in one word, `x` in the low half. Offsets between neighbours lose nothing by it.
    #[inline(always)]
    pub fn pack(self) -> i32 {
        (self.x & 0xffff) | (self.y << 16)
    }

    #[inline(always)]
    pub fn unpack(packed: i32) -> Self {
        Self { x: i32::from(packed as i16), y: packed >> 16 }
    }

    /// The offset between two packed places.
    #[inline(always)]
    pub fn between_packed(from: i32, to: i32) -> Self {
        let half = |shift: u32| i32::from(((to >> shift) as i16).wrapping_sub((from >> shift) as i16));
        Self { x: half(0), y: half(16) }
    }
}

impl Add<Offset> for Point {
    type Output = Self;

    #[inline(always)]
    fn add(self, offset: Offset) -> Self {
        Self::from_bits(self.x.to_bits() + offset.x, self.y.to_bits() + offset.y)
    }
}

impl Add for Offset {
    type Output = Self;

    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y }
    }
}

impl Sub for Offset {
    type Output = Self;

    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y }
    }
}
