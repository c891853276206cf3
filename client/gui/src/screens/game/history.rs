//! The figures of a whole match, for its graphs.
//!
//! A client samples only what it plays. If it joined late or was away, its replay still holds every tick.

use std::time::Duration;

use antfront_client_core::playback::{self, Sample, Surveyor};
use antfront_client_core::{GameView, Store, StoredReplay};

/// Of each frame, where the survey has no thread.
const WORK_PER_FRAME: Duration = Duration::from_millis(20);

#[derive(Default)]
pub enum History {
    #[default]
    Unchecked,
    Replaying(Surveyor),
    Known(Vec<Sample>),
}

impl History {
    /// Of a match that is over. What was seen of it stands in until the rest has been replayed.
    pub fn samples(&mut self, game: &GameView, replay: Option<&StoredReplay>, store: &dyn Store) -> Vec<Sample> {
        match self {
            Self::Unchecked => {
                let replay = replay.filter(|_| has_gaps(&game.history));
                let cursor = replay.and_then(|replay| playback::open(store, &replay.name).ok()?.cursor().ok());
                *self = cursor.map(Surveyor::start).map_or_else(|| Self::Known(as_seen(game)), Self::Replaying);
            }
            Self::Replaying(surveyor) => {
                surveyor.work(WORK_PER_FRAME);
                let survey = surveyor.survey();
                if survey.done {
                    let is_whole = survey.reached == game.world.tick();
                    *self = Self::Known(if is_whole { survey.samples.clone() } else { as_seen(game) });
                }
            }
            Self::Known(samples) => return samples.clone(),
        }
        as_seen(game)
    }
}

/// Ends with the present, which seldom falls on a sampling tick.
pub fn as_seen(game: &GameView) -> Vec<Sample> {
    let earlier = game.history.iter().filter(|sample| sample.tick < game.world.tick());
    earlier.cloned().chain([Sample::of(&game.world)]).collect()
}

fn has_gaps(samples: &[Sample]) -> bool {
    samples.first().is_none_or(|first| first.tick > 0)
        || samples.windows(2).any(|pair| pair[1].tick - pair[0].tick > Sample::PERIOD_TICKS)
}
