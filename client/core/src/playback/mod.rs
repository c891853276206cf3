//! Replays: listing them, playing one forward and back, and surveying it for its graphs.

mod battles;
mod library;
mod player;
mod survey;

pub use self::battles::Battle;
pub use self::library::{Listed, ReplayList, Summary, open};
pub use self::player::{Playback, SPEEDS};
pub use self::survey::{Sample, Survey, Surveyor};
