//! Every picture, made by code.

mod ant;
mod atlas;
mod clay;
mod creatures;
mod earth;
mod food;
mod grain;
pub mod noise;
mod picture;
mod pieces;
mod plants;
mod texture;
mod traits;
mod wounds;

pub use ant::{Anatomy, Part, Pose, WALK_FRAMES};
pub use atlas::{ATLAS, Atlas, Cell};
pub use clay::{SUN, rgb};
pub use earth::STONE_RADIUS;
pub use picture::{Picture, Prop};
pub use pieces::{Piece, Sharpness, Sheet, bake, portrait, task_count};
pub use texture::{Texture, bytes};
