//! Draws a frame in at most five calls, whatever it holds: the ground, its litter, what lies on it, shadows,
//! and what stands. The first two fill every pixel and seldom change, so their picture is kept and copied.

mod gpu;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::render_resource::{
    CommandEncoder, LoadOp, RenderPassColorAttachment, RenderPassDescriptor, RenderPipeline,
};
use bevy::render::renderer::{RenderAdapterInfo, RenderContext, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, RenderApp};

use super::art::{SUN, Texture};
use super::camera::View;
use super::frame::Frame;
use super::ground::{Ground, PALETTE, SHORE};
use crate::model::scene::Scene;
use crate::model::settings::Settings;
use gpu::Gpu;

pub fn plugin(app: &mut App) {
    let calls = DrawCalls::default();
    app.insert_resource(calls.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(calls).init_resource::<Job>().add_systems(ExtractSchedule, extract);
        renderer.add_systems(Core2d, draw.after(Core2dSystems::Prepass).before(Core2dSystems::MainPass));
    }
}

/// Whether the CPU is standing in for a graphics card.
pub fn is_software(adapter: &RenderAdapterInfo) -> bool {
    // Bevy does not export the type to compare with.
    format!("{:?}", adapter.device_type) == "Cpu"
}

/// The most calls that a frame of the field has taken.
#[derive(Resource, Clone, Default)]
pub struct DrawCalls(Arc<AtomicU32>);

impl DrawCalls {
    /// Since the last time that this was asked.
    pub fn take(&self) -> u32 {
        self.0.swap(0, Ordering::Relaxed)
    }
}

/// Laid out as `Globals` in `field.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, PartialEq, bytemuck::Pod, bytemuck::Zeroable)]
struct Globals {
    scale: [f32; 2],
    offset: [f32; 2],
    ground_half_size: [f32; 2],
    seconds: f32,
    shore: f32,
    sun: [f32; 4],
    palette: [[f32; 4]; 4],
}

/// The render thread's copy of a frame.
#[derive(Resource, Default)]
struct Job {
    /// Soil and cover. With none, there is nothing to draw.
    ground: Option<[Arc<Texture>; 2]>,
    /// Whether the ground's picture has changed since it was last drawn.
    stale: bool,
    globals: Globals,
    frame: Frame,
    /// What no panel hides, in shares of the screen.
    window: Rect,
    low_detail: bool,
}

fn extract(
    mut job: ResMut<Job>,
    scene: Extract<Res<Scene>>,
    frame: Extract<Res<Frame>>,
    ground: Extract<Option<Res<Ground>>>,
    view: Extract<Res<View>>,
    settings: Extract<Res<Settings>>,
) {
    let Some(ground) = ground.as_ref().filter(|_| scene.world.is_some()) else { return job.ground = None };
    let before = (job.globals, job.window, job.low_detail);
    let old = job.ground.replace([ground.soil.clone(), ground.cover.clone()]);
    let share = |point: bevy_egui::egui::Pos2| Vec2::new(point.x / view.screen.width(), point.y / view.screen.height());
    job.window = Rect::from_corners(share(view.window.min), share(view.window.max));
    let ripples = !settings.reduced_motion && !settings.low_detail && ground.has_water_in(view.seen());
    job.globals = Globals {
        scale: [view.screen.width(), view.screen.height()].map(|points| 2.0 * view.zoom() / points),
        offset: ((share(view.to_screen(Vec2::ZERO)) * 2.0 - 1.0) * Vec2::new(1.0, -1.0)).into(),
        ground_half_size: ground.half_size.into(),
        seconds: if ripples { scene.seconds() } else { 0.0 },
        shore: SHORE,
        sun: SUN.extend(0.0).into(),
        palette: PALETTE.map(|colour| colour.extend(0.0).into()),
    };
    job.frame.copy_from(&frame);
    job.low_detail = settings.low_detail;
    job.stale |= before != (job.globals, job.window, job.low_detail)
        || old.is_none_or(|[_, cover]| !Arc::ptr_eq(&cover, &ground.cover));
}

fn draw(
    target: ViewQuery<&ViewTarget>,
    mut job: ResMut<Job>,
    queue: Res<RenderQueue>,
    calls: Res<DrawCalls>,
    mut gpu: Local<Option<Gpu>>,
    mut context: RenderContext,
) {
    let Some(ground) = &job.ground else { return };
    let (target, device) = (target.into_inner(), context.render_device().clone());
    let screen = target.main_texture();
    let gpu = gpu.get_or_insert_with(|| Gpu::new(&device, &queue, screen.format()));
    let bindings = gpu.load(&device, &queue, &job, ground);
    let (kept, is_new) = gpu.kept_ground(&device, screen);

    let size = Vec2::new(screen.width() as f32, screen.height() as f32);
    let corner = (job.window.min * size).floor().clamp(Vec2::ZERO, size).as_uvec2();
    let extent = (job.window.max * size).ceil().clamp(Vec2::ZERO, size).as_uvec2().saturating_sub(corner);
    let mut made = 0;
    let mut pass = |encoder: &mut CommandEncoder, onto, layers: &[(&RenderPipeline, Range<u32>)]| {
        let descriptor = RenderPassDescriptor { label: Some("field"), color_attachments: &[Some(onto)], ..default() };
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
        pass.set_bind_group(0, &*bindings, &[]);
        for (pipeline, vertices) in layers {
            pass.set_pipeline(pipeline);
            pass.draw(vertices.clone(), 0..1);
            made += 1;
        }
    };

    let mut vertices = 0;
    let [litter, lying, standing] = job.frame.layers().map(|layer| {
        let first = vertices;
        vertices += 6 * layer.len() as u32;
        first..vertices
    });
    let (encoder, kept_view) = (context.command_encoder(), kept.create_view(&default()));
    if std::mem::take(&mut job.stale) || is_new {
        let onto =
            RenderPassColorAttachment { view: &kept_view, depth_slice: None, resolve_target: None, ops: default() };
        pass(encoder, onto, &[(&gpu.ground, 0..3), (&gpu.sprites, litter)]);
    }
    encoder.copy_texture_to_texture(kept.as_image_copy(), screen.as_image_copy(), screen.size());
    let mut onto = target.get_color_attachment();
    onto.ops.load = LoadOp::Load;
    let shadows = if job.low_detail { 0..0 } else { standing.clone() };
    pass(encoder, onto, &[(&gpu.sprites, lying), (&gpu.shadows, shadows), (&gpu.sprites, standing)]);
    calls.0.fetch_max(made, Ordering::Relaxed);
}
