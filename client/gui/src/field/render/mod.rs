//! Draws a frame in at most five calls, whatever it holds: the ground, its litter, what lies on it, shadows,
//! and what stands. The first two fill every pixel and seldom change, so their picture is kept and copied.

mod gpu;
mod snapshot;

use std::ops::Range;
use std::sync::Arc;
use std::sync::atomic::{AtomicU32, Ordering};

use bevy::core_pipeline::{Core2d, Core2dSystems};
use bevy::prelude::*;
use bevy::render::RenderApp;
use bevy::render::render_resource::{
    CommandEncoder, LoadOp, RenderPassColorAttachment, RenderPassDescriptor, RenderPipeline, Texture,
};
use bevy::render::renderer::{RenderAdapterInfo, RenderContext, RenderDevice, RenderQueue, ViewQuery};
use bevy::render::view::ViewTarget;

pub(super) use gpu::Gpu;
pub(super) use snapshot::Snapshot;
use snapshot::extract;

pub fn plugin(app: &mut App) {
    let calls = DrawCalls::default();
    app.insert_resource(calls.clone());
    if let Some(renderer) = app.get_sub_app_mut(RenderApp) {
        renderer.insert_resource(calls).init_resource::<Snapshot>().add_systems(ExtractSchedule, extract);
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

fn draw(
    target: ViewQuery<&ViewTarget>,
    mut snapshot: ResMut<Snapshot>,
    queue: Res<RenderQueue>,
    calls: Res<DrawCalls>,
    mut gpu: Local<Option<Gpu>>,
    mut context: RenderContext,
) {
    let Some(sheets) = snapshot.sheets.as_ref().filter(|_| snapshot.ground.is_some()) else { return };
    let (target, device) = (target.into_inner(), context.render_device().clone());
    let gpu = gpu.get_or_insert_with(|| Gpu::new(&device, sheets, target.main_texture().format()));
    let screen = (target.main_texture(), target.get_color_attachment());
    calls
        .0
        .fetch_max(record(gpu, (&device, &queue), context.command_encoder(), &mut snapshot, screen), Ordering::Relaxed);
}

/// Records the drawing of a snapshot on a texture, and gives the number of calls.
pub(super) fn record(
    gpu: &mut Gpu,
    (device, queue): (&RenderDevice, &RenderQueue),
    encoder: &mut CommandEncoder,
    snapshot: &mut Snapshot,
    (screen, mut onto): (&Texture, RenderPassColorAttachment),
) -> u32 {
    let Some(ground) = &snapshot.ground else { return 0 };
    let bindings = gpu.load(device, queue, snapshot, ground);
    let (kept, is_new) = gpu.kept_ground(device, screen);

    let size = Vec2::new(screen.width() as f32, screen.height() as f32);
    let corner = (snapshot.window.min * size).floor().clamp(Vec2::ZERO, size).as_uvec2();
    let extent = (snapshot.window.max * size).ceil().clamp(Vec2::ZERO, size).as_uvec2().saturating_sub(corner);
    let mut made = 0;
    let mut pass = |encoder: &mut CommandEncoder,
                    onto: RenderPassColorAttachment,
                    layers: &[(&RenderPipeline, u32, Range<u32>)]| {
        let descriptor = RenderPassDescriptor { label: Some("field"), color_attachments: &[Some(onto)], ..default() };
        let mut pass = encoder.begin_render_pass(&descriptor);
        pass.set_scissor_rect(corner.x, corner.y, extent.x, extent.y);
        pass.set_bind_group(0, &*bindings, &[]);
        pass.set_vertex_buffer(0, *gpu.sprite_list.slice(..));
        for (pipeline, vertices, instances) in layers {
            pass.set_pipeline(pipeline);
            pass.draw(0..*vertices, instances.clone());
            made += 1;
        }
    };

    let mut sprites = 0;
    let [litter, lying, standing] = snapshot.frame.layers().map(|layer| {
        let first = sprites;
        sprites += layer.len() as u32;
        first..sprites
    });
    let kept_view = kept.create_view(&default());
    if std::mem::take(&mut snapshot.stale) || is_new {
        let onto =
            RenderPassColorAttachment { view: &kept_view, depth_slice: None, resolve_target: None, ops: default() };
        pass(encoder, onto, &[(&gpu.ground, 3, 0..1), (&gpu.sprites, 6, litter)]);
    }
    encoder.copy_texture_to_texture(kept.as_image_copy(), screen.as_image_copy(), screen.size());
    onto.ops.load = LoadOp::Load;
    let shadows = if snapshot.low_detail { 0..0 } else { standing.clone() };
    pass(encoder, onto, &[(&gpu.sprites, 6, lying), (&gpu.shadows, 6, shadows), (&gpu.sprites, 6, standing)]);
    made
}
