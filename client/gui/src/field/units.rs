//! From the simulation's exact numbers to the floats and colours that are drawn, and back.

pub use antfront_client_core::story::stretch;
use antfront_sim::{ColonyId, Length, Point, TeamId};
use bevy::math::{Vec2, Vec3};
use bevy_egui::egui::Color32;

use super::art::noise::ramp;

/// The size in u of the last bit of a [`Length`].
pub const STEP: f32 = 1.0 / (1 << Length::FRAC_NBITS) as f32;

#[inline]
pub fn length(length: Length) -> f32 {
    length.to_bits() as f32 * STEP
}

#[inline]
pub fn place(point: Point) -> Vec2 {
    Vec2::new(length(point.x), length(point.y))
}

pub fn point(place: Vec2) -> Point {
    Point { x: Length::from_bits((place.x / STEP) as i32), y: Length::from_bits((place.y / STEP) as i32) }
}

pub fn dye(colour: Color32) -> Vec3 {
    Vec3::new(colour.r().into(), colour.g().into(), colour.b().into()) / 255.0
}

/// The armies of a scenario wear the colour and marking of the colony with their team's number.
pub fn team_livery(team: TeamId) -> ColonyId {
    ColonyId(team.0.saturating_sub(1))
}

/// From 0 up close to 1 in the overview, where the ground gives way to who holds it. `zoom` is in points to the u.
pub fn calm(zoom: f32) -> f32 {
    ramp(6.0, 3.8, zoom)
}
