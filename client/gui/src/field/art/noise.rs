//! Randomness for looks. It never touches the simulation's own.

use bevy::math::Vec2;

/// Scrambles a number: the same input always gives the same output.
#[inline]
pub fn scramble(mut bits: u32) -> u32 {
    bits = (bits ^ (bits >> 16)).wrapping_mul(0x7feb_352d);
    bits = (bits ^ (bits >> 15)).wrapping_mul(0x846c_a68b);
    bits ^ (bits >> 16)
}

/// A number from 0 to 1 that depends only on `key`.
#[inline]
pub fn chance(key: u32) -> f32 {
    (scramble(key) >> 8) as f32 / (1 << 24) as f32
}

/// Smooth noise from 0 to 1, with features about one unit wide.
pub fn smooth(at: Vec2, seed: u32) -> f32 {
    // The offset keeps coordinates positive, so that a cast rounds down.
    let (x, y) = (at.x + 4096.0, at.y + 4096.0);
    let (column, row) = (x as u32, y as u32);
    let corner = |dx: u32, dy: u32| chance((column + dx) ^ ((row + dy) << 16) ^ seed.wrapping_mul(0x9e37_79b9));
    let (across, up) = (ramp(0.0, 1.0, x - column as f32), ramp(0.0, 1.0, y - row as f32));
    mix(mix(corner(0, 0), corner(1, 0), across), mix(corner(0, 1), corner(1, 1), across), up)
}

/// Layers of smooth noise, each finer and fainter than the last, and turned to hide the grid.
pub fn layered(mut at: Vec2, layers: u32, seed: u32) -> f32 {
    let (mut sum, mut total, mut weight) = (0.0, 0.0, 1.0);
    for layer in 0..layers {
        at = Vec2::new(0.8, 0.6).rotate(at);
        sum += weight * smooth(at, seed.wrapping_add(layer));
        total += weight;
        weight *= 0.55;
        at *= 2.1;
    }
    sum / total
}

#[inline]
pub fn mix(from: f32, to: f32, share: f32) -> f32 {
    from + (to - from) * share
}

/// Eases from 0 at `from` to 1 at `to`, which may be the smaller of the two.
#[inline]
pub fn ramp(from: f32, to: f32, value: f32) -> f32 {
    let share = ((value - from) / (to - from)).clamp(0.0, 1.0);
    share * share * (3.0 - 2.0 * share)
}

/// A stream of random numbers.
#[derive(Clone, Default)]
pub struct Dice(u32);

impl Dice {
    pub fn new(seed: u32) -> Self {
        Self(scramble(seed))
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        self.0 = self.0.wrapping_add(0x9e37_79b9);
        mix(low, high, chance(self.0))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.between(0.0, choices.len() as f32) as usize % choices.len()]
    }

    pub fn direction(&mut self) -> Vec2 {
        Vec2::from_angle(self.between(0.0, std::f32::consts::TAU))
    }

    pub fn in_disc(&mut self, radius: f32) -> Vec2 {
        self.direction() * radius * self.between(0.0, 1.0).sqrt()
    }

    pub fn in_box(&mut self, half_size: Vec2) -> Vec2 {
        Vec2::new(self.between(-1.0, 1.0), self.between(-1.0, 1.0)) * half_size
    }
}

/// The `index`th of the points that fill a disc evenly from the middle outward, about 1 apart.
pub fn sunflower(index: u32) -> Vec2 {
    const GOLDEN_ANGLE: f32 = 2.399_963;
    Vec2::from_angle(index as f32 * GOLDEN_ANGLE) * (index as f32 + 0.4).sqrt() * 0.56
}
