//! Where each picture is in the one texture that holds them all.

use std::sync::LazyLock;

use antfront_sim::Caste;

use super::ant::{Part, Pose};
use super::clay::Size;
use super::picture::{Picture, Prop};

/// In texels. `field.wgsl` counts on its being 128 units.
const WIDTH: usize = 2048;
/// Pictures start and end on multiples of this many texels, so that they stay apart in every smaller copy.
pub const CELL_UNIT: usize = 16;

/// Left, top, width and height, in units.
pub type Cell = [u8; 4];

pub static ATLAS: LazyLock<Atlas> = LazyLock::new(Atlas::lay_out);

pub struct Atlas {
    pub(super) pictures: Vec<Picture>,
    cells: Vec<Cell>,
    pub(super) size: Size,
}

impl Atlas {
    /// Sets the pictures side by side on shelves.
    fn lay_out() -> Self {
        let pictures: Vec<_> = Picture::all().collect();
        let (mut left, mut top, mut bottom) = (0, 0, 0);
        let mut cells = Vec::new();
        for [width, height] in pictures.iter().map(|picture| picture.size()) {
            if left + width > WIDTH {
                (left, top) = (0, bottom);
            }
            cells.push([left, top, width, height].map(|texels| (texels / CELL_UNIT) as u8));
            left += width;
            bottom = bottom.max(top + height);
        }
        Self { pictures, cells, size: [WIDTH, bottom] }
    }

    #[inline]
    pub fn cell(&self, picture: Picture) -> Cell {
        self.cells[picture.index()]
    }

    #[inline]
    pub fn prop(&self, prop: Prop) -> Cell {
        self.cell(Picture::Prop(prop))
    }

    #[inline]
    pub fn ant(&self, caste: Caste, pose: Pose, part: Part) -> Cell {
        self.cell(Picture::Ant(caste, pose, part))
    }
}
