//! Pixels on their way to the graphics card.

use bevy::math::{Vec3, vec2, vec3};

use super::clay::{Clay, Skin, Texel};

const ATLAS_WIDTH: usize = 2048;
/// Pictures start and end on multiples of this, so that they stay apart in every smaller copy.
pub const CELL_UNIT: usize = 16;

/// Where a picture is in the atlas: left, top, width and height, in units of 16 texels.
pub type Cell = [u8; 4];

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

/// Sets pictures side by side on shelves. Returns their places, and the atlas's colour and surface.
pub fn pack(pictures: &[Clay]) -> (Vec<Cell>, Texture, Texture) {
    let (mut left, mut top, mut bottom) = (0, 0, 0);
    let mut cells = Vec::new();
    for picture in pictures {
        if left + picture.width > ATLAS_WIDTH {
            (left, top) = (0, bottom);
        }
        cells.push([left, top, picture.width, picture.height].map(|texels| (texels / CELL_UNIT) as u8));
        left += picture.width;
        bottom = bottom.max(top + picture.height);
    }
    let mut colour = vec![[0; 4]; ATLAS_WIDTH * bottom];
    let mut surface = vec![[128, 128, 0, 0]; ATLAS_WIDTH * bottom];
    for (picture, cell) in pictures.iter().zip(&cells) {
        let corner = (usize::from(cell[1]) * ATLAS_WIDTH + usize::from(cell[0])) * CELL_UNIT;
        for (index, texel) in picture.texels.iter().enumerate().filter(|(_, texel)| texel.cover > 0.0) {
            let place = corner + index / picture.width * ATLAS_WIDTH + index % picture.width;
            colour[place] = bytes(texel.skin.colour, texel.cover);
            surface[place] = bytes((texel.slope * 0.5 + 0.5).extend(texel.skin.gloss), texel.skin.dye);
        }
    }
    let finish = |texels| Texture::new(ATLAS_WIDTH, texels).with_mips(CELL_UNIT.ilog2() as usize + 1);
    (cells, finish(colour), finish(surface))
}

pub fn unpack(colour: [u8; 4], surface: [u8; 4]) -> Texel {
    let [[red, green, blue, cover], [east, north, gloss, dye]] =
        [colour, surface].map(|texel| texel.map(|byte| f32::from(byte) / 255.0));
    Texel { skin: Skin { colour: vec3(red, green, blue), gloss, dye }, slope: vec2(east, north) * 2.0 - 1.0, cover }
}
