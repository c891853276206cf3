//! Draws a frame in four calls, whatever it holds: the ground, what lies on it, shadows, and what stands.

mod gpu;

use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::render_resource::RenderPassDescriptor;
use bevy::render::renderer::{RenderAdapterInfo, RenderContext, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;
use bevy::render::{Extract, RenderApp};

use super::art::{SUN, Texture};
use super::camera::View;
use super::frame::Frame;
use super::ground::{Ground, PALETTE, SHORE};
use super::scene::Scene;
use crate::gui::settings::Settings;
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

/// How many calls drew the field's last frame.
#[derive(Resource, Clone, Default)]
pub struct DrawCalls(Arc<AtomicU32>);

impl DrawCalls {
    pub fn get(&self) -> u32 {
        self.0.load(Ordering::Relaxed)
    }
}

/// Laid out as `Globals` in `field.wgsl`.
#[repr(C)]
#[derive(Clone, Copy, Default, bytemuck::Pod, bytemuck::Zeroable)]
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
    let ground = ground.as_ref().filter(|_| scene.world.is_some());
    job.ground = ground.map(|ground| [ground.soil.clone(), ground.cover.clone()]);
    let Some(ground) = ground else { return };
    let share = |point: bevy_egui::egui::Pos2| Vec2::new(point.x / view.screen.width(), point.y / view.screen.height());
    job.window = Rect::from_corners(share(view.window.min), share(view.window.max));
    job.globals = Globals {
        scale: [view.screen.width(), view.screen.height()].map(|points| 2.0 * view.zoom() / points),
        offset: ((share(view.to_screen(Vec2::ZERO)) * 2.0 - 1.0) * Vec2::new(1.0, -1.0)).into(),
        ground_half_size: ground.half_size.into(),
        seconds: if settings.reduced_motion { 0.0 } else { scene.seconds() },
        shore: SHORE,
        sun: SUN.extend(0.0).into(),
        palette: PALETTE.map(|colour| colour.extend(0.0).into()),
    };
    job.frame.copy_from(&frame);
    job.low_detail = settings.low_detail;
}

fn draw(
    target: ViewQuery<&ViewTarget>,
    job: Res<Job>,
    queue: Res<RenderQueue>,
    calls: Res<DrawCalls>,
    mut gpu: Local<Option<Gpu>>,
    mut context: RenderContext,
) {
    let Some(ground) = &job.ground else { return };
    let target = target.into_inner();
    let size = Vec2::new(target.main_texture().width() as f32, target.main_texture().height() as f32);
    let corner = (job.window.min * size).floor().clamp(Vec2::ZERO, size).as_uvec2();
    let extent = (job.window.max * size).ceil().clamp(Vec2::ZERO, size).as_uvec2().saturating_sub(corner);

    let device = context.render_device().clone();
    let gpu = gpu.get_or_insert_with(|| Gpu::new(&device, &queue, target.main_texture_format()));
    let bindings = gpu.load(&device, &queue, &job, ground);
    let mut pass = context.command_encoder().begin_render_pass(&RenderPassDescriptor {
        label: Some("field"),
        color_attachments: &[Some(target.get_color_attachment())],
        ..default()
    });
    pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
    pass.set_bind_group(0, &*bindings, &[]);
    let (lying, all) = (6 * job.frame.lying.len() as u32, 6 * job.frame.sprite_count() as u32);
    let shadows = if job.low_detail { 0..0 } else { lying..all };
    let layers = [(&gpu.ground, 0..3), (&gpu.sprites, 0..lying), (&gpu.shadows, shadows), (&gpu.sprites, lying..all)];
    let mut made = 0;
    for (pipeline, vertices) in layers.into_iter().filter(|(_, vertices)| !vertices.is_empty()) {
        pass.set_pipeline(pipeline);
        pass.draw(vertices, 0..1);
        made += 1;
    }
    calls.0.store(made, Ordering::Relaxed);
}
