//! Everything that is seen and heard of a world. A screen fills in the `Scene`, and the field only reads it.
//!
//! `art` and `ground` bake pictures, `frame` lists the sprites of one frame, and `render` draws them.
//! `film` does the same off the screen, for a clip.

pub(crate) mod art;
mod baking;
pub(crate) mod battle;
mod camera;
mod director;
mod film;
mod frame;
pub(crate) mod ground;
mod job;
mod lab_overlays;
mod render;
mod sound;
mod sprite;
mod textures;
pub(crate) mod units;

use bevy::prelude::*;

use crate::model::Device;
pub use baking::Baking;
pub(crate) use baking::Grain;
pub use camera::FieldCamera;
pub use film::{Clip, ClipPlan, Film, Filmed};
pub use frame::{Composer, Frame};
pub use ground::Ground;
pub(crate) use lab_overlays::LabOverlays;
pub use render::DrawCalls;
pub(crate) use render::is_software;
pub(crate) use units::team_livery;

pub fn plugin(app: &mut App) {
    app.add_plugins((
        studio,
        camera::plugin,
        ground::plugin,
        frame::plugin,
        lab_overlays::plugin,
        render::plugin,
        sound::plugin,
    ));
}

/// All that a [`Film`] needs. It opens no window.
pub fn studio(app: &mut App) {
    app.init_resource::<Device>().add_plugins((baking::plugin, film::plugin));
}
