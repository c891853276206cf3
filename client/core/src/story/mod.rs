//! What a match means, read from its worlds: who is marching where, who won each battle, and why a colony lost.
//!
//! A [`Chronicler`] sees every tick, live or in a replay, and keeps the [`Story`]. Nothing here changes a world.

mod armies;
mod battles;
mod causes;
mod chronicle;
mod march;
mod standings;
mod strength;
mod world;

pub use self::armies::{Army, arrival_radius, find_armies};
pub use self::battles::Battle;
pub use self::causes::{Cause, Finding, answer_to, beaten_by, why_it_lost};
pub use self::chronicle::{Chronicler, Happening, Mark, Sample, Story};
pub use self::march::Stage;
pub use self::standings::{Standing, standings};
pub use self::strength::{Forces, strength_at_home};
pub use self::world::{colony_ids, stretch};
