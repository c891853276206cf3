//! The pipelines, buffers and textures that the field is drawn with.

use std::sync::Arc;

use bevy::mesh::VertexBufferLayout;
use bevy::prelude::default;
use bevy::render::render_resource::binding_types::{sampler, texture_2d, uniform_buffer_sized};
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::snapshot::{Globals, Snapshot};
use crate::field::baking::Sheets;
use crate::field::sprite::Sprite;
use crate::field::{art, textures};

pub struct Gpu {
    pub ground: RenderPipeline,
    pub sprites: RenderPipeline,
    pub shadows: RenderPipeline,
    layout: BindGroupLayout,
    kept_ground: Option<Texture>,
    globals: Buffer,
    pub sprite_list: Buffer,
    /// Grain, colour and surface.
    art: [TextureView; 3],
    /// Soil and cover, with what each was made from.
    maps: [Option<(Arc<art::Texture>, Texture)>; 2],
    /// Clamped and tiled, for full and for low detail.
    samplers: [[Sampler; 2]; 2],
}

impl Gpu {
    pub fn new(device: &RenderDevice, sheets: &Sheets, format: TextureFormat) -> Self {
        let picture = texture_2d(TextureSampleType::Float { filterable: true });
        let filter = sampler(SamplerBindingType::Filtering);
        let entries = (uniform_buffer_sized(false, None), picture, picture, picture, picture, picture, filter, filter);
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
        let fields = {
            use VertexFormat::{Float32, Float32x2, Unorm8x4};
            VertexBufferLayout::from_vertex_formats(
                VertexStepMode::Instance,
                [Float32x2, Float32x2, Float32, Unorm8x4, Unorm8x4, Unorm8x4],
            )
        };
        let sprite_list = [RawVertexBufferLayout {
            array_stride: size_of::<Sprite>() as u64,
            step_mode: fields.step_mode,
            attributes: &fields.attributes,
        }];
        let pipeline = |name: &str, buffers: &[RawVertexBufferLayout], blend| {
            device.create_render_pipeline(&RawRenderPipelineDescriptor {
                label: Some(name),
                layout: Some(&layouts),
                vertex: RawVertexState {
                    module,
                    entry_point: Some(&format!("{name}_vertex")),
                    compilation_options: default(),
                    buffers,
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
            ground: pipeline("ground", &[], None),
            sprites: pipeline("sprite", &sprite_list, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            shadows: pipeline("shadow", &sprite_list, Some(BlendState::PREMULTIPLIED_ALPHA_BLENDING)),
            globals: buffer(device, size_of::<Globals>(), BufferUsages::UNIFORM),
            sprite_list: buffer(device, 1 << 16, BufferUsages::VERTEX),
            art: sheets.textures.each_ref().map(|texture| texture.create_view(&default())),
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
        let descriptor = textures::descriptor(screen.size(), screen.format(), usage);
        (self.kept_ground.get_or_insert_with(|| device.create_texture(&descriptor)).clone(), is_new)
    }

    /// Sends the snapshot's data to the card.
    pub(super) fn load(
        &mut self,
        device: &RenderDevice,
        queue: &RenderQueue,
        snapshot: &Snapshot,
        ground: &[Arc<art::Texture>; 2],
    ) -> BindGroup {
        let bytes = snapshot.frame.sprite_count() * size_of::<Sprite>();
        if self.sprite_list.size() < bytes as u64 {
            self.sprite_list = buffer(device, bytes.next_power_of_two(), BufferUsages::VERTEX);
        }
        let mut offset = 0;
        for layer in snapshot.frame.layers() {
            queue.write_buffer(&self.sprite_list, offset, bytemuck::cast_slice(layer));
            offset += size_of_val(layer) as u64;
        }
        queue.write_buffer(&self.globals, 0, bytemuck::bytes_of(&snapshot.globals));
        let [soil, cover] = [0, 1].map(|index| {
            let (wanted, size) = (&ground[index], [ground[index].width, ground[index].height]);
            let loaded = self.maps[index].take().filter(|(_, texture)| texture.size() == textures::extent(size));
            let is_current = loaded.as_ref().is_some_and(|(source, _)| Arc::ptr_eq(source, wanted));
            let texture = loaded.map_or_else(|| textures::blank(device, size, 1), |(_, texture)| texture);
            if !is_current {
                textures::write(queue, &texture, [0, 0], wanted);
            }
            self.maps[index].insert((wanted.clone(), texture)).1.create_view(&default())
        });
        let ([grain, colour, surface], [clamped, tiled]) =
            (&self.art, &self.samplers[usize::from(snapshot.low_detail)]);
        let entries = (self.globals.as_entire_binding(), &soil, &cover, grain, colour, surface, clamped, tiled);
        device.create_bind_group("field", &self.layout, &BindGroupEntries::sequential(entries))
    }
}

fn buffer(device: &RenderDevice, bytes: usize, usage: BufferUsages) -> Buffer {
    let usage = usage | BufferUsages::COPY_DST;
    device.create_buffer(&BufferDescriptor { label: None, size: bytes as u64, usage, mapped_at_creation: false })
}
