//! The pipelines, buffers and textures that the field is drawn with.

use std::sync::Arc;

use bevy::prelude::default;
use bevy::render::render_resource::binding_types::{
    sampler, storage_buffer_read_only_sized, texture_2d, uniform_buffer_sized,
};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::{Globals, Job};
use crate::field::art::{self, ART};
use crate::field::frame::Sprite;

pub struct Gpu {
    pub ground: RenderPipeline,
    pub sprites: RenderPipeline,
    pub shadows: RenderPipeline,
    layout: BindGroupLayout,
    kept_ground: Option<Texture>,
    globals: Buffer,
    sprite_list: Buffer,
    /// Grain, colour and surface.
    art: [TextureView; 3],
    /// Soil and cover, with what each was made from.
    maps: [Option<(Arc<art::Texture>, TextureView)>; 2],
    /// Clamped and tiled, for full and for low detail.
    samplers: [[Sampler; 2]; 2],
}

impl Gpu {
    pub fn new(device: &RenderDevice, queue: &RenderQueue, format: TextureFormat) -> Self {
        let picture = texture_2d(TextureSampleType::Float { filterable: true });
        let filter = sampler(SamplerBindingType::Filtering);
        let (globals, sprite_list) = (uniform_buffer_sized(false, None), storage_buffer_read_only_sized(false, None));
        let entries = (globals, sprite_list, picture, picture, picture, picture, picture, filter, filter);
        let layout = device.create_bind_group_layout(
            "field",
            &BindGroupLayoutEntries::sequential(ShaderStages::VERTEX_FRAGMENT, entries),
        );
        let layouts = device
            .create_pipeline_layout(&PipelineLayoutDescriptor { bind_group_layouts: &[Some(&layout)], ..default() });
        let module = &device.create_and_validate_shader_module(ShaderModuleDescriptor {
            label: Some("field.wgsl"),
            source: ShaderSource::Wgsl(include_str!("field.wgsl").into()),
        });
        let pipeline = |name: &str, blend| {
            device.create_render_pipeline(&RawRenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layouts),
                vertex: RawVertexState {
                    module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: default(),
                    buffers: &[],
                },
                fragment: Some(RawFragmentState {
                    module,
                    entry_point: Some(&format!("{name}_fragment")),
                    compilation_options: default(),
                    targets: &[Some(ColorTargetState { format, blend, write_mask: ColorWrites::ALL })],
                }),
                primitive: default(),
                depth_stencil: None,
                multisample: default(),
                multiview_mask: None,
                cache: None,
            })
        };
        Self {
            ground: pipeline("ground", None),
            sprites: pipeline("sprite", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            shadows: pipeline("shadow", Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            globals: buffer(device, size_of::<Globals>(), BufferUsages::UNIFORM),
            sprite_list: buffer(device, 1 << 16, BufferUsages::STORAGE),
            art: [&ART.grain, &ART.colour, &ART.surface].map(|texture| upload(device, queue, texture)),
            maps: [None, None],
            kept_ground: None,
            samplers: [MipmapFilterMode::Linear, MipmapFilterMode::Nearest].map(|mipmap_filter| {
                [AddressMode::ClampToEdge, AddressMode::Repeat].map(|edge| {
                    device.create_sampler(&SamplerDescriptor {
                        address_mode_u: edge,
                        address_mode_v: edge,
                        mag_filter: FilterMode::Linear,
                        min_filter: FilterMode::Linear,
                        mipmap_filter,
                        ..default()
                    })
                })
            }),
            layout,
        }
    }

    /// A texture like the screen's to keep the ground's picture in, and whether it is a new one.
    pub fn kept_ground(&mut self, device: &RenderDevice, screen: &Texture) -> (Texture, bool) {
        self.kept_ground.take_if(|kept| kept.size() != screen.size());
        let is_new = self.kept_ground.is_none();
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC;
        let descriptor = flat_texture(screen.size(), screen.format(), usage);
        (self.kept_ground.get_or_insert_with(|| device.create_texture(&descriptor)).clone(), is_new)
    }

    /// Sends the job's data to the card.
    pub(super) fn load(
        &mut self,
        device: &RenderDevice,
        queue: &RenderQueue,
        job: &Job,
        ground: &[Arc<art::Texture>; 2],
    ) -> BindGroup {
        let bytes = job.frame.sprite_count() * size_of::<Sprite>();
        if self.sprite_list.size() < bytes as u64 {
            self.sprite_list = buffer(device, bytes.next_power_of_two(), BufferUsages::STORAGE);
        }
        let mut offset = 0;
        for layer in job.frame.layers() {
            queue.write_buffer(&self.sprite_list, offset, bytemuck::cast_slice(layer));
            offset += size_of_val(layer) as u64;
        }
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&job.globals));
        let [soil, cover] = [0, 1].map(|index| {
            let (loaded, wanted) = (&mut self.maps[index], &ground[index]);
            loaded.take_if(|(source, _)| !Arc::ptr_eq(source, wanted));
            loaded.get_or_insert_with(|| (wanted.clone(), upload(device, queue, wanted))).1.clone()
        });
        let ([grain, colour, surface], [clamped, tiled]) = (&self.art, &self.samplers[usize::from(job.low_detail)]);
        let (globals, sprite_list) = (self.globals.as_entire_binding(), self.sprite_list.as_entire_binding());
        let entries = (globals, sprite_list, &soil, &cover, grain, colour, surface, clamped, tiled);
        device.create_bind_group("field", &self.layout, &BindGroupEntries::sequential(entries))
    }
}

fn buffer(device: &RenderDevice, bytes: usize, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false })
}

fn upload(device: &RenderDevice, queue: &RenderQueue, texture: &art::Texture) -> TextureView {
    let size = Extent3d { width: texture.width as u32, height: texture.height as u32, depth_or_array_layers: 1 };
    let mut descriptor = flat_texture(size, TextureFormat::Rgba8Unorm, TextureUsages::TEXTURE_BINDING);
    descriptor.mip_level_count = texture.levels.len() as u32;
    let texels = texture.levels.concat();
    let texture =
        device.create_texture_with_data(queue, &descriptor, TextureDataOrder::LayerMajor, texels.as_flattened());
    texture.create_view(&default())
}

fn flat_texture(size: Extent3d, format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'static> {
    let dimension = TextureDimension::D2;
    TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension,
        format,
        usage,
        view_formats: &[],
    }
}
