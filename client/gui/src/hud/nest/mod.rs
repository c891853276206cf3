//! The cut-away of a nest, which is also its control panel. A gallery runs from the entrance to the queen,
//! and each caste's chamber hangs from it behind a door.

mod chamber;
mod door;
mod earth;
mod plan;
mod queen;
mod tunnel;

use antfront_sim::Caste;
use bevy_egui::egui::Rect;

use super::context::Hud;
pub use chamber::paint_occupants;
pub use door::{feed_colour, paint_leaves, paint_shares};
pub use earth::paint_earth;
pub use plan::{Plan, TURF};
pub use queen::{paint_queen, status as queens_status};
pub use tunnel::Traffic;

/// A desktop's nest, in earth that fills `strip`.
pub fn show(hud: &mut Hud, plan: &Plan, strip: Rect, traffic: &mut Traffic) {
    paint_earth(hud, plan, "earth", strip.with_min_y(strip.top() - TURF));
    for caste in Caste::ALL {
        chamber::show(hud, plan, caste);
    }
    queen::show(hud, plan);
    traffic.show(hud, plan);
    for caste in Caste::ALL {
        door::show(hud, plan, caste);
    }
}
