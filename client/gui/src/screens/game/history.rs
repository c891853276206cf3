//! The story of a whole match, for its graphs and its verdict.
//!
//! A client knows only what it played. If it joined late or was away, its replay still holds every tick.

use std::sync::Arc;
use std::time::Duration;

use antfront_client_core::playback::{self, Surveyor};
use antfront_client_core::story::Story;
use antfront_client_core::{GameView, Store, StoredReplay};

/// Of each frame, where the survey has no thread.
const WORK_PER_FRAME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub enum History {
    #[default]
    Unchecked,
    Replaying(Surveyor),
    Known(Arc<Story>),
}

impl History {
    /// Of a match that is over. What was seen of it stands in until the rest has been replayed.
    pub fn story(&mut self, game: &GameView, replay: Option<&StoredReplay>, store: &dyn Store) -> Arc<Story> {
        let as_seen = Arc::clone(&game.story);
        match self {
            Self::Unchecked => {
                let replay = replay.filter(|_| as_seen.has_gaps);
                let cursor = replay.and_then(|replay| playback::open(store, &replay.name).ok()?.cursor().ok());
                *self = cursor.map(Surveyor::start).map_or_else(|| Self::Known(as_seen.clone()), Self::Replaying);
            }
            Self::Replaying(surveyor) => {
                surveyor.work(WORK_PER_FRAME);
                let survey = surveyor.survey();
                if survey.done {
                    let is_whole = survey.reached == game.world.tick();
                    *self = Self::Known(if is_whole { &survey.story } else { &as_seen }.clone());
                }
            }
            Self::Known(story) => return Arc::clone(story),
        }
        as_seen
    }
}
