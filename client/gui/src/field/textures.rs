//! Textures on the graphics card.

use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::art;

pub fn descriptor(size: Extent3d, format: TextureFormat, usage: TextureUsages) -> TextureDescriptor<'static> {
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

pub fn extent([width, height]: [usize; 2]) -> Extent3d {
    Extent3d { width: width as u32, height: height as u32, depth_or_array_layers: 1 }
}

pub fn blank(device: &RenderDevice, size: [usize; 2], levels: usize) -> Texture {
    let usage = TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST;
    let flat = descriptor(extent(size), TextureFormat::Rgba8Unorm, usage);
    device.create_texture(&TextureDescriptor { mip_level_count: levels as u32, ..flat })
}

/// Copies every level of `part` into `whole`, with its top left at `corner`.
pub fn write(queue: &RenderQueue, whole: &Texture, corner: [usize; 2], part: &art::Texture) {
    for (level, texels) in part.levels.iter().enumerate() {
        let size = extent([part.width >> level, part.height >> level]);
        let [x, y] = corner.map(|texels| (texels >> level) as u32);
        let place =
            TexelCopyTextureInfo { mip_level: level as u32, origin: Origin3d { x, y, z: 0 }, ..whole.as_image_copy() };
        let rows = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * size.width), rows_per_image: None };
        queue.write_texture(place, texels.as_flattened(), rows, size);
    }
}
