//! Floats for drawing and for numbers that people type. The simulation reads none of them.

use crate::math::{Decimal, U};
use crate::{Angle, Ant, Point};

impl Point {
    /// East and north of the centre, in a soldier's body lengths.
    pub fn to_f32(self) -> [f32; 2] {
        [self.x.to_num(), self.y.to_num()]
    }
}

impl Angle {
    pub fn to_radians(self) -> f32 {
        f32::from(self.0) / 65536.0 * std::f32::consts::TAU
    }
}

impl Decimal {
    pub fn to_f32(self) -> f32 {
        self.to_f64() as f32
    }

    pub(crate) fn to_f64(self) -> f64 {
        f64::from(self.0) / 1000.0
    }

    /// The nearest thousandth. IEEE 754 fixes the result, so every machine reads a file alike.
    pub(crate) fn from_f64(number: f64) -> Self {
        Self((number * 1000.0).round() as i32)
    }
}

impl Ant {
    /// Where to draw the ant, a `fraction` of the way from the tick before to this one. A leap lands at once in the
    /// rules, and is drawn as a flight of `flight_ticks`.
    #[doc(hidden)]
    pub fn shown_at(&self, fraction: f32, flight_ticks: u32) -> [f32; 2] {
        let behind = match self.leap_ticks {
            0 => 1.0 - fraction,
            left => (f32::from(left) - fraction) / flight_ticks.max(1) as f32,
        };
        let [x, y] = self.at.to_f32();
        let [moved_x, moved_y] = self.moved.map(|bits| f32::from(bits) / U as f32);
        [x - moved_x * behind, y - moved_y * behind]
    }
}
