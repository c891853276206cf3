//! Pixels on their way to the graphics card.

use bevy::math::Vec3;

/// RGBA texels, top row first. Each level after the first is half as wide and high.
pub struct Texture {
    pub width: usize,
    pub height: usize,
    pub levels: Vec<Vec<[u8; 4]>>,
}

impl Texture {
    pub fn new(width: usize, texels: Vec<[u8; 4]>) -> Self {
        Self { width, height: texels.len() / width, levels: vec![texels] }
    }

    pub fn with_mips(mut self, levels: usize) -> Self {
        for level in 1..levels {
            let (width, height) = (self.width >> level, self.height >> level);
            let larger = &self.levels[level - 1];
            let mut smaller = Vec::with_capacity(width * height);
            for row in 0..height {
                for column in 0..width {
                    let first = row * 4 * width + column * 2;
                    smaller.push(mean([
                        larger[first],
                        larger[first + 1],
                        larger[first + 2 * width],
                        larger[first + 2 * width + 1],
                    ]));
                }
            }
            self.levels.push(smaller);
        }
        self
    }
}

/// Averages two channels at a time, each with a spare byte above it to carry into.
fn mean(texels: [[u8; 4]; 4]) -> [u8; 4] {
    const PAIR: u32 = 0x00ff_00ff;
    let (mut even, mut odd) = (0x0002_0002, 0x0002_0002);
    for texel in texels {
        even += u32::from_le_bytes(texel) & PAIR;
        odd += u32::from_le_bytes(texel) >> 8 & PAIR;
    }
    (even >> 2 & PAIR | (odd >> 2 & PAIR) << 8).to_le_bytes()
}

#[inline]
pub fn bytes(colour: Vec3, alpha: f32) -> [u8; 4] {
    let colour = colour * 255.0 + 0.5;
    [colour.x as u8, colour.y as u8, colour.z as u8, (alpha * 255.0 + 0.5) as u8]
}
