//! Bakes the art in small pieces. Each goes straight to the graphics card, so the whole is never in memory.

use bevy::math::{Vec3, vec2, vec3};

use super::atlas::{ATLAS, CELL_UNIT};
use super::clay::{Clay, Size, Skin, Texel};
use super::grain;
use super::picture::Picture;
use super::texture::{Texture, bytes};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sharpness {
    Full,
    /// Half as wide and high: a quarter of the memory, and of the wait.
    Half,
}

impl Sharpness {
    /// `largest_texture` is the longest side that the graphics card takes.
    pub fn for_device(is_handheld: bool, largest_texture: u32) -> Self {
        let fits = ATLAS.size.iter().all(|&side| side <= largest_texture as usize);
        if fits && !is_handheld { Self::Full } else { Self::Half }
    }

    fn scale(self, texels: usize) -> usize {
        if self == Self::Full { texels } else { texels / 2 }
    }
}

/// One of the textures that pieces are parts of.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Sheet {
    /// Tiled over the ground.
    Grain,
    /// The atlas's premultiplied colour and coverage.
    Colour,
    /// The atlas's premultiplied slope east, slope north, gloss and dye.
    Surface,
}

impl Sheet {
    pub const ALL: [Self; 3] = [Self::Grain, Self::Colour, Self::Surface];

    pub fn size(self, sharpness: Sharpness) -> Size {
        if self == Self::Grain { [grain::SIZE; 2] } else { ATLAS.size }.map(|side| sharpness.scale(side))
    }

    /// Halving stops where pieces would run into each other.
    pub fn levels(self, sharpness: Sharpness) -> usize {
        let unit = if self == Self::Grain { grain::SIZE / grain::BANDS } else { CELL_UNIT };
        sharpness.scale(unit).ilog2() as usize + 1
    }
}

pub struct Piece {
    pub sheet: Sheet,
    /// Left and top, in texels.
    pub corner: [usize; 2],
    pub texture: Texture,
}

pub fn task_count() -> usize {
    grain::BANDS + ATLAS.pictures.len()
}

/// A band of the grain, or one picture.
pub fn bake(task: usize, sharpness: Sharpness) -> Vec<Piece> {
    let piece = |sheet: Sheet, corner, texture: Texture| Piece {
        sheet,
        corner,
        texture: texture.with_mips(sheet.levels(sharpness)),
    };
    let Some(index) = task.checked_sub(grain::BANDS) else {
        let size = sharpness.scale(grain::SIZE);
        let rows = size / grain::BANDS;
        return vec![piece(Sheet::Grain, [0, task * rows], grain::band(size, task * rows..(task + 1) * rows))];
    };
    let picture = ATLAS.pictures[index];
    let [left, top, width, height] = ATLAS.cell(picture).map(|units| sharpness.scale(usize::from(units) * CELL_UNIT));
    let [colour, surface] = pack(&picture.model([width, height]));
    vec![piece(Sheet::Colour, [left, top], colour), piece(Sheet::Surface, [left, top], surface)]
}

/// One picture, lit and dyed, at 1/2^`level` of its size: for the interface, which has no shader to do that.
pub fn portrait(picture: Picture, level: usize, dye: Vec3) -> Texture {
    let [colour, surface] = pack(&picture.model(picture.size())).map(|texture| texture.with_mips(level + 1));
    let texels = colour.levels[level].iter().zip(&surface.levels[level]).map(|(&colour, &surface)| {
        let texel = unpack(colour, surface);
        bytes(texel.lit(dye).min(Vec3::splat(texel.cover)), texel.cover)
    });
    Texture::new(colour.width >> level, texels.collect())
}

/// Its colour and its surface.
fn pack(clay: &Clay) -> [Texture; 2] {
    let colour = clay.texels.iter().map(|texel| bytes(texel.skin.colour, texel.cover));
    let surface =
        clay.texels.iter().map(|texel| bytes((texel.slope * 0.5 + 0.5).extend(texel.skin.gloss), texel.skin.dye));
    [Texture::new(clay.width, colour.collect()), Texture::new(clay.width, surface.collect())]
}

fn unpack(colour: [u8; 4], surface: [u8; 4]) -> Texel {
    let [[red, green, blue, cover], [east, north, gloss, dye]] =
        [colour, surface].map(|texel| texel.map(|byte| f32::from(byte) / 255.0));
    Texel { skin: Skin { colour: vec3(red, green, blue), gloss, dye }, slope: vec2(east, north) * 2.0 - 1.0, cover }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_piece_fits_the_smallest_texture_that_webgl2_promises() {
        let sharpness = Sharpness::for_device(false, 2048);
        for piece in (0..task_count()).flat_map(|task| bake(task, sharpness)) {
            let ([width, height], [left, top]) = (piece.sheet.size(sharpness), piece.corner);
            assert!(width.max(height) <= 2048);
            assert!(left + piece.texture.width <= width && top + piece.texture.height <= height);
            let smallest = 1 << (piece.texture.levels.len() - 1);
            assert!([left, top, piece.texture.width, piece.texture.height].iter().all(|side| side % smallest == 0));
        }
    }
}
