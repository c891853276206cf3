//! Where the parts of the nest are on the screen.

use antfront_sim::{Caste, ColonyId, World};
use bevy_egui::egui::{Pos2, Rect, pos2, vec2};

use crate::field::art::Anatomy;
use crate::hud::digging::share_dug;
use crate::model::Form;

/// Grass stands this far above the surface.
pub const TURF: f32 = 18.0;
pub const SHAFT_HALF_WIDTH: f32 = 15.0;
pub const GALLERY_HALF_HEIGHT: f32 = 10.5;
/// A desktop's depths below the surface, in points.
const GALLERY: f32 = 22.0;
const DOOR: f32 = 50.0;
const CEILING: f32 = 63.0;
const FLOOR: f32 = 128.0;
/// A room grows in steps, because the earth round it is painted again at each.
const GROWTH_STEPS: u8 = 4;

#[derive(Clone, Copy)]
pub struct Plan {
    pub form: Form,
    /// The left end of the surface. A sideways phone sees only the deep earth, far below it.
    pub surface: Pos2,
    pub entrance: Pos2,
    /// Where the way in meets the gallery, before it wanders.
    pub gallery_start: Pos2,
    pub rooms: [Rect; Caste::ALL.len()],
    pub royal_room: Rect,
    /// How far each chamber has been dug, up to [`GROWTH_STEPS`]. None in a match without digging.
    pub growth: Option<[u8; Caste::ALL.len()]>,
}

impl Plan {
    pub fn desktop(area: Rect) -> Self {
        let column = (area.width() - 16.0) / 5.8;
        let rooms = Caste::ALL.map(|caste| {
            let left = area.left() + 8.0 + column * caste.index() as f32;
            Rect::from_x_y_ranges(left + 7.0..=left + column - 7.0, area.top() + CEILING..=area.top() + FLOOR)
        });
        let royal_left = rooms[Caste::Major.index()].right() + 14.0;
        Self {
            form: Form::Desktop,
            surface: area.min,
            entrance: area.min + vec2(14.0, -8.0),
            gallery_start: area.min + vec2(40.0, GALLERY),
            rooms,
            royal_room: Rect::from_x_y_ranges(royal_left..=area.right() - 12.0, area.top() + 44.0..=area.top() + FLOOR),
            growth: None,
        }
    }

    /// With the rooms as large as this colony has dug them.
    pub fn of(self, world: &World, colony: ColonyId) -> Self {
        let steps = |chamber| (share_dug(world, colony, chamber) * f32::from(GROWTH_STEPS)) as u8;
        Self { growth: world.dig_site(colony).map(|_| Caste::ALL.map(steps)), ..self }
    }

    /// The part of a room's place that has been dug out.
    pub fn cave(&self, caste: Caste) -> Rect {
        let room = self.room(caste);
        let Some(growth) = self.growth else { return room };
        let first = room.shrink2(vec2(room.width() * 0.17, 0.0)).with_max_y(room.bottom() - room.height() * 0.16);
        let last = room.with_min_y(room.top() - 2.0).with_max_y(room.bottom() + 2.0);
        first.lerp_towards(&last, f32::from(growth[caste.index()]) / f32::from(GROWTH_STEPS))
    }

    /// Whether the castes' rooms hang from the gallery. On a sideways phone it leads only to the queen.
    pub fn has_shafts(&self) -> bool {
        self.form != Form::Sideways
    }

    /// The point of the gallery at `x`. It wanders a little, as a dug tunnel does.
    pub fn gallery(&self, x: f32) -> Pos2 {
        pos2(x, self.gallery_start.y + 1.6 * ((x - self.surface.x) / 41.0).sin())
    }

    pub fn landing(&self) -> Pos2 {
        self.gallery(self.gallery_start.x)
    }

    pub fn room(&self, caste: Caste) -> Rect {
        self.rooms[caste.index()]
    }

    /// The length of an ant's picture, in points.
    pub fn ant_length(&self, caste: Caste) -> f32 {
        (17.0 + 14.0 * Anatomy::of(caste).half_length) * if self.form == Form::Desktop { 1.0 } else { 0.75 }
    }

    /// On a desktop.
    pub fn door(&self, caste: Caste) -> Pos2 {
        pos2(self.room(caste).center().x, self.surface.y + DOOR)
    }
}

/// One of the three lines of text under a desktop's room.
pub fn line_under(room: Rect, line: u8) -> Rect {
    let top = room.bottom() + 4.0 + 18.0 * f32::from(line);
    Rect::from_x_y_ranges(room.x_range(), top..=top + 18.0)
}
