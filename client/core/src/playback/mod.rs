//! Replays: listing them, playing one forward and back, and surveying it for its story.

mod labels;
mod library;
mod player;
mod survey;

pub use self::labels::{Bookmark, Label};
pub use self::library::{Listed, ReplayList, Summary, open};
pub use self::player::{Playback, SPEEDS};
pub use self::survey::{Survey, Surveyor};
