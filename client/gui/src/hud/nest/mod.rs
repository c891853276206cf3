//! The cut-away of a nest, which is also its control panel. A gallery runs from the entrance to the queen,
//! and each caste's chamber hangs from it behind a door.

mod chamber;
mod door;
mod earth;
mod queen;
mod tunnel;

use antfront_sim::Caste;
use bevy_egui::egui::{Id, Pos2, Rect, pos2, vec2};

use super::Hud;
use super::paint::{image, texture};
use crate::field::art::Anatomy;
pub use tunnel::Traffic;

/// Depths below the top of the strip, in points.
const GALLERY: f32 = 22.0;
const DOOR: f32 = 50.0;
const CEILING: f32 = 63.0;
const FLOOR: f32 = 128.0;
/// Grass stands this far above the strip.
const TURF: f32 = 18.0;
const SHAFT_HALF_WIDTH: f32 = 15.0;
const GALLERY_HALF_HEIGHT: f32 = 10.5;

/// Where the parts of the nest are on the screen.
#[derive(Clone, Copy)]
struct Plan {
    area: Rect,
    column: f32,
}

impl Plan {
    fn new(area: Rect) -> Self {
        Self { area, column: (area.width() - 16.0) / 5.8 }
    }

    fn entrance(&self) -> Pos2 {
        self.area.left_top() + vec2(14.0, -8.0)
    }

    /// The point of the gallery at `x`. It wanders a little, as a dug tunnel does.
    fn gallery(&self, x: f32) -> Pos2 {
        pos2(x, self.area.top() + GALLERY + 1.6 * ((x - self.area.left()) / 41.0).sin())
    }

    /// Where the way in meets the gallery.
    fn landing(&self) -> Pos2 {
        self.gallery(self.area.left() + 40.0)
    }

    fn room(&self, caste: Caste) -> Rect {
        let left = self.area.left() + 8.0 + self.column * caste.index() as f32;
        Rect::from_x_y_ranges(
            left + 7.0..=left + self.column - 7.0,
            self.area.top() + CEILING..=self.area.top() + FLOOR,
        )
    }

    fn door(&self, caste: Caste) -> Pos2 {
        pos2(self.room(caste).center().x, self.area.top() + DOOR)
    }

    fn royal_room(&self) -> Rect {
        let left = self.room(Caste::Major).right() + 14.0;
        Rect::from_x_y_ranges(left..=self.area.right() - 12.0, self.area.top() + 44.0..=self.area.top() + FLOOR)
    }

    /// One of the three lines of text under a room.
    fn line(&self, room: Rect, line: u8) -> Rect {
        let top = self.area.top() + FLOOR + 4.0 + 18.0 * f32::from(line);
        Rect::from_x_y_ranges(room.x_range(), top..=top + 18.0)
    }
}

/// The length of an ant's picture in the nest, in points.
fn ant_length(caste: Caste) -> f32 {
    17.0 + 14.0 * Anatomy::of(caste).half_length
}

pub fn show(hud: &mut Hud, strip: Rect, area: Rect, traffic: &mut Traffic) {
    let (plan, ctx) = (Plan::new(area), hud.ui.ctx());
    let backdrop = strip.with_min_y(strip.top() - TURF);
    // Dug again only now and then while a window is being resized.
    let version = [backdrop.width() / 6.0, ctx.pixels_per_point() * 8.0].map(|value| value as u32);
    let earth = texture(ctx, Id::new("earth"), version, || earth::dig(&plan, backdrop, ctx.pixels_per_point()));
    image(hud.ui.painter(), earth, backdrop);
    for caste in Caste::ALL {
        chamber::show(hud, &plan, caste);
    }
    queen::show(hud, &plan);
    traffic.show(hud, &plan);
    for caste in Caste::ALL {
        door::show(hud, &plan, caste);
    }
}
