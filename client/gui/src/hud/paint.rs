//! Small things that the interface is drawn from.

use std::hash::Hash;

use antfront_sim::{Caste, Trait};
use bevy_egui::egui::emath::Rot2;
use bevy_egui::egui::text::{LayoutJob, TextWrapping};
use bevy_egui::egui::{
    Align2, Color32, ColorImage, Context, FontId, Id, Mesh, Painter, Pos2, Rect, TextureHandle, TextureId,
    TextureOptions, pos2, vec2,
};

use crate::field::art::{Picture, Pose, Texture, portrait};
use crate::field::units::dye;

/// Behind text that floats over the field.
pub const PLATE: Color32 = Color32::from_rgba_premultiplied(0x13, 0x0e, 0x0a, 0xfa);

/// The texture kept under `name`, which is made again whenever `version` changes.
pub fn texture(
    ctx: &Context,
    name: Id,
    version: impl Hash + std::fmt::Debug,
    make: impl FnOnce() -> Texture,
) -> TextureId {
    let version = Id::new(version);
    let kept = ctx.data(|data| data.get_temp::<(Id, TextureHandle)>(name)).filter(|(kept, _)| *kept == version);
    let (_, handle) = kept.unwrap_or_else(|| {
        let made = make();
        let image = ColorImage::from_rgba_premultiplied([made.width, made.height], made.levels[0].as_flattened());
        let entry = (version, ctx.load_texture("field", image, TextureOptions::LINEAR));
        ctx.data_mut(|data| data.insert_temp(name, entry.clone()));
        entry
    });
    handle.id()
}

pub fn image(painter: &Painter, texture: TextureId, rect: Rect) {
    painter.image(texture, rect, Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0)), Color32::WHITE);
}

/// Copies of one of the field's pictures, drawn in one go.
pub struct Stamp {
    mesh: Mesh,
    size: bevy_egui::egui::Vec2,
}

impl Stamp {
    /// `length` is in points.
    pub fn new(ctx: &Context, picture: impl Into<Picture>, colour: Color32, length: f32) -> Self {
        let picture = picture.into();
        let [width, height] = picture.size().map(|texels| texels as f32);
        let level = ((width / (length * ctx.pixels_per_point())).log2().max(0.0) as usize).min(3);
        let texture =
            texture(ctx, Id::new((picture.index(), colour, level)), (), || portrait(picture, level, dye(colour)));
        Self { mesh: Mesh::with_texture(texture), size: vec2(length, length * height / width) }
    }

    /// `turn` is clockwise from facing right, in radians.
    pub fn add(&mut self, centre: Pos2, turn: f32, tint: Color32) -> &mut Self {
        let first = self.mesh.vertices.len();
        let whole = Rect::from_min_max(Pos2::ZERO, pos2(1.0, 1.0));
        self.mesh.add_rect_with_uv(Rect::from_center_size(centre, self.size), whole, tint);
        let turn = Rot2::from_angle(turn);
        for vertex in &mut self.mesh.vertices[first..] {
            vertex.pos = centre + turn * (vertex.pos - centre);
        }
        self
    }

    pub fn paint(&mut self, painter: &Painter) {
        painter.add(std::mem::take(&mut self.mesh));
    }
}

pub fn picture(painter: &Painter, picture: impl Into<Picture>, colour: Color32, centre: Pos2, length: f32, turn: f32) {
    Stamp::new(painter.ctx(), picture, colour, length).add(centre, turn, Color32::WHITE).paint(painter);
}

/// An ant of `caste`, head up.
pub fn paint_ant(painter: &Painter, centre: Pos2, length: f32, caste: Caste, colour: Color32) {
    picture(painter, Picture::ant(caste, Pose::Feel(false)), colour, centre, length, -std::f32::consts::FRAC_PI_2);
}

/// An ant that has this trait, head up.
pub fn paint_trait(painter: &Painter, centre: Pos2, length: f32, gift: Trait, colour: Color32) {
    paint_ant(painter, centre, length, gift.caste(), colour);
    picture(painter, Picture::Trait(gift), colour, centre, length, -std::f32::consts::FRAC_PI_2);
}

/// One line in `room`: the first of `wordings` that fits, or else the last, cut short.
pub fn fitted(painter: &Painter, room: Rect, align: Align2, wordings: &[&str], font: FontId, colour: Color32) -> Rect {
    for (index, &wording) in wordings.iter().enumerate() {
        let mut job = LayoutJob::simple_singleline(wording.to_owned(), font.clone(), colour);
        job.wrap = TextWrapping::truncate_at_width(room.width());
        let line = painter.layout_job(job);
        if !line.elided || index + 1 == wordings.len() {
            let rect = align.align_size_within_rect(line.size(), room);
            painter.galley(rect.min, line, colour);
            return rect;
        }
    }
    room
}

pub fn text_width(painter: &Painter, text: &str, font: FontId) -> f32 {
    painter.layout_no_wrap(text.to_owned(), font, Color32::WHITE).size().x
}
