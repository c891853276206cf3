//! A picture that the field is drawn on in place of the screen, and read back from.

use std::sync::{Arc, OnceLock};

use bevy::prelude::default;
use bevy::render::render_resource::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use crate::field::baking::Sheets;
use crate::field::render::{Gpu, Snapshot, record};
use crate::field::textures;

const FORMAT: TextureFormat = TextureFormat::Rgba8UnormSrgb;

pub struct Offscreen {
    gpu: Gpu,
    picture: Texture,
    pixels: Buffer,
    /// With the padding that a copy needs.
    row_bytes: usize,
    /// While a picture is on its way back: whether it has come whole.
    arrival: Option<Arc<OnceLock<bool>>>,
}

impl Offscreen {
    pub fn new(device: &RenderDevice, sheets: &Sheets, size: [usize; 2]) -> Self {
        let row_bytes = RenderDevice::align_copy_bytes_per_row(4 * size[0]);
        let usage = TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC | TextureUsages::COPY_DST;
        let picture = device.create_texture(&textures::descriptor(textures::extent(size), FORMAT, usage));
        let (size, usage) = ((row_bytes * size[1]) as u64, BufferUsages::MAP_READ | BufferUsages::COPY_DST);
        let pixels = device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        Self { gpu: Gpu::new(device, sheets, FORMAT), picture, pixels, row_bytes, arrival: None }
    }

    pub fn is_on_its_way(&self) -> bool {
        self.arrival.is_some()
    }

    pub fn draw(&mut self, device: &RenderDevice, queue: &RenderQueue, snapshot: &mut Snapshot) {
        let (mut encoder, view) = (device.create_command_encoder(&default()), self.picture.create_view(&default()));
        let onto = RenderPassColorAttachment { view: &view, depth_slice: None, resolve_target: None, ops: default() };
        record(&mut self.gpu, (device, queue), &mut encoder, snapshot, (&self.picture, onto));
        let layout = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(self.row_bytes as u32), ..default() };
        let to = TexelCopyBufferInfo { buffer: &self.pixels, layout };
        encoder.copy_texture_to_buffer(self.picture.as_image_copy(), to, self.picture.size());
        queue.submit([encoder.finish()]);
        let arrival = Arc::clone(self.arrival.insert(Arc::default()));
        self.pixels.slice(..).map_async(MapMode::Read, move |mapped| _ = arrival.set(mapped.is_ok()));
    }

    /// The pixels, top row first. None while they are on their way, since a browser cannot wait for them.
    pub fn read_back(&mut self, device: &RenderDevice) -> Option<Result<Vec<[u8; 4]>, &'static str>> {
        let patience = if cfg!(target_family = "wasm") { PollType::Poll } else { PollType::wait_indefinitely() };
        let is_lost = device.poll(patience).is_err();
        let arrival = self.arrival.take_if(|arrival| is_lost || arrival.get().is_some())?;
        if arrival.get() != Some(&true) {
            return Some(Err("the graphics card did not give the picture back"));
        }
        let (mapped, width) = (self.pixels.slice(..).get_mapped_range(), self.picture.width() as usize);
        let pixels = mapped.chunks(self.row_bytes).flat_map(|row| &row.as_chunks().0[..width]).copied().collect();
        drop(mapped);
        self.pixels.unmap();
        Some(Ok(pixels))
    }
}
