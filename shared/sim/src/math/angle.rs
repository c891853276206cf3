use std::ops::{Add, Sub};

use serde::{Deserialize, Serialize};

use super::{Offset, round_shift};

/// A direction or a turn, in 65,536ths of a circle. 0 is east, and it grows anticlockwise.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Angle(pub u16);

const QUARTER: i32 = 1 << 14;

/// Unit vectors for 1,024 directions.
static UNITS: [[i16; 2]; 1024] = {
    let mut units = [[0; 2]; 1024];
    let mut index = 0;
    while index < units.len() {
        let unit = Angle((index << 6) as u16).precise_unit();
        let spare_bits = Angle::PRECISE_BITS - Angle::UNIT_BITS;
        units[index] = [round_shift(unit.x as i64, spare_bits) as i16, round_shift(unit.y as i64, spare_bits) as i16];
        index += 1;
    }
    units
};

impl Angle {
    pub(crate) const PRECISE_BITS: u32 = 30;
    pub(crate) const UNIT_BITS: u32 = 14;

    /// `numerator / denominator` of a circle.
    pub(crate) const fn fraction(numerator: u32, denominator: u32) -> Self {
        Self(((numerator as u64 * 65536 + denominator as u64 / 2) / denominator as u64) as u16)
    }

    /// The direction of an offset, to a tenth of a degree. It is worked out in one octant and mirrored to the rest.
    #[inline(always)]
    pub(crate) fn of(offset: Offset) -> Self {
        let (across, up) = (u64::from(offset.x.unsigned_abs()), u64::from(offset.y.unsigned_abs()));
        let slope = ((across.min(up) << 14) / across.max(up).max(1)) as i32;
        // The arc tangent is the line through its ends, plus a fitted bulge.
        let bulge = (((slope * (QUARTER - slope)) >> 14) * (2552 + ((692 * slope) >> 14))) >> 14;
        let octant = slope / 2 + bulge;
        let quadrant = if up > across { QUARTER - octant } else { octant };
        let half = if offset.x < 0 { 2 * QUARTER - quadrant } else { quadrant };
        Self((if offset.y < 0 { -half } else { half }) as u16)
    }

    /// The offset of this direction whose length is 2^14, packed.
    #[inline(always)]
    pub(crate) fn packed_unit(self) -> i32 {
        let [x, y] = UNITS[usize::from(self.0.wrapping_add(32) >> 6)];
        Offset { x: x.into(), y: y.into() }.pack()
    }

    /// An offset of this direction and the given length.
    #[inline(always)]
    pub(crate) fn reach(self, length: i32) -> Offset {
        let Offset { x, y } = Offset::unpack(self.packed_unit());
        let part = |unit: i32| round_shift(i64::from(unit) * i64::from(length), Self::UNIT_BITS) as i32;
        Offset { x: part(x), y: part(y) }
    }

    /// As a turn the short way round: positive to the left.
    #[inline(always)]
    pub(crate) fn signed(self) -> i32 {
        i32::from(self.0 as i16)
    }

    #[inline(always)]
    pub(crate) fn from_signed(turn: i32) -> Self {
        Self(turn as u16)
    }

    /// The cosine and sine, times 2^30.
    pub(crate) const fn precise_unit(self) -> Offset {
        let within = self.0 as i32 % QUARTER;
        let (cos, sin) = (quarter_sine(QUARTER - within), quarter_sine(within));
        let (x, y) = match self.0 as i32 / QUARTER {
            0 => (cos, sin),
            1 => (-sin, cos),
            2 => (-cos, -sin),
            _ => (sin, -cos),
        };
        Offset { x, y }
    }
}

/// The sine of an angle of the first quadrant, times 2^30, by its Taylor series.
const fn quarter_sine(angle: i32) -> i32 {
    const HALF_PI: i64 = 1_686_629_713;
    let radians = HALF_PI * angle as i64 / QUARTER as i64;
    let radians_sq = (radians * radians) >> Angle::PRECISE_BITS;
    let (mut term, mut sum, mut power) = (radians, 0, 1);
    while term != 0 {
        sum += term;
        term = -term * radians_sq / (1 << Angle::PRECISE_BITS) / ((power + 1) * (power + 2));
        power += 2;
    }
    sum as i32
}

impl Add for Angle {
    type Output = Self;

    #[inline(always)]
    fn add(self, turn: Self) -> Self {
        Self(self.0.wrapping_add(turn.0))
    }
}

impl Sub for Angle {
    type Output = Self;

    #[inline(always)]
    fn sub(self, turn: Self) -> Self {
        Self(self.0.wrapping_sub(turn.0))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_direction_survives_the_round_trip() {
        for angle in (0..=u16::MAX).step_by(37).map(Angle) {
            let offset = Offset { x: 100_000, y: 0 }.turned(angle);
            assert!((offset.length() - 100_000).abs() <= 2, "{angle:?}");
            assert!((Angle::of(offset) - angle).signed().abs() <= 20, "{angle:?}");
        }
    }

    #[test]
    fn rounding_favours_no_side_of_the_map() {
        for angle in (0..=u16::MAX).step_by(64).map(Angle) {
            let step = angle.reach(205);
            assert_eq!((angle + Angle(0x8000)).reach(205), Offset { x: -step.x, y: -step.y });
            assert_eq!((Angle(0) - angle).reach(205), Offset { x: step.x, y: -step.y });
            assert_eq!((angle + Angle(0x4000)).reach(205), Offset { x: -step.y, y: step.x });
            assert_eq!(Angle::of(Offset { x: -step.x, y: -step.y }), Angle::of(step) + Angle(0x8000));
        }
    }
}
