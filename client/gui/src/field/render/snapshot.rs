//! What the renderer is told of each frame.

use std::sync::Arc;

use bevy::prelude::*;
use bevy::render::Extract;

use crate::field::art::{SUN, Texture};
use crate::field::baking::Sheets;
use crate::field::camera::FieldCamera;
use crate::field::frame::Frame;
use crate::field::ground::{Ground, SHORE};
use crate::field::units::calm;
use crate::model::Scene;
use crate::model::settings::Settings;

/// Laid out as `Globals` in `field.wgsl`. WebGL2 needs its size to be a multiple of 16.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
pub struct Globals {
    scale: [f32; 2],
    offset: [f32; 2],
    ground_half_size: [f32; 2],
    seconds: f32,
    shore: f32,
    sun: [f32; 3],
    calm: f32,
    trodden: [f32; 3],
    grit: f32,
    palette: [[f32; 4]; 4],
}

/// The render thread's copy of a frame.
#[derive(Resource, Default)]
pub struct Snapshot {
    pub sheets: Option<Sheets>,
    /// Soil and cover. With none, there is nothing to draw.
    pub ground: Option<[Arc<Texture>; 2]>,
    /// Whether the ground's picture has changed since it was last drawn.
    pub stale: bool,
    pub globals: Globals,
    pub frame: Frame,
    /// What no panel hides, in shares of the screen.
    pub window: Rect,
    pub low_detail: bool,
}

pub fn extract(
    mut snapshot: ResMut<Snapshot>,
    scene: Extract<Res<Scene>>,
    frame: Extract<Res<Frame>>,
    ground: Extract<Option<Res<Ground>>>,
    camera: Extract<Res<FieldCamera>>,
    settings: Extract<Res<Settings>>,
    sheets: Extract<Option<Res<Sheets>>>,
) {
    if snapshot.sheets.is_none() {
        snapshot.sheets = sheets.as_deref().cloned();
    }
    match ground.as_ref().filter(|_| scene.world.is_some()) {
        Some(ground) => snapshot.take(&scene, &frame, ground, &camera, &settings),
        None => snapshot.ground = None,
    }
}

impl Snapshot {
    pub fn take(&mut self, scene: &Scene, frame: &Frame, ground: &Ground, camera: &FieldCamera, settings: &Settings) {
        let before = (self.globals, self.window, self.low_detail);
        let old = self.ground.replace([ground.soil.clone(), ground.cover.clone()]);
        let share =
            |point: bevy_egui::egui::Pos2| Vec2::new(point.x / camera.screen.width(), point.y / camera.screen.height());
        self.window = Rect::from_corners(share(camera.window.min), share(camera.window.max));
        let ripples = !settings.reduced_motion && !settings.low_detail && ground.has_water_in(camera.seen());
        self.globals = Globals {
            scale: [camera.screen.width(), camera.screen.height()].map(|points| 2.0 * camera.zoom() / points),
            offset: ((share(camera.to_screen(Vec2::ZERO)) * 2.0 - 1.0) * Vec2::new(1.0, -1.0)).into(),
            ground_half_size: ground.half_size.into(),
            seconds: if ripples { scene.seconds() } else { 0.0 },
            shore: SHORE,
            sun: SUN.into(),
            calm: calm(camera.zoom()),
            trodden: ground.biome.trodden.into(),
            grit: ground.biome.grit,
            palette: ground.biome.palette().map(|colour| colour.extend(0.0).into()),
        };
        self.frame.copy_from(frame);
        self.low_detail = settings.low_detail;
        self.stale |= before != (self.globals, self.window, self.low_detail)
            || old.is_none_or(|[_, cover]| !Arc::ptr_eq(&cover, &ground.cover));
    }
}
