//! The figures of a whole match, for its graphs.
//!
//! A client samples only what it plays. If it joined late or was away, its replay still holds every tick.

use std::path::Path;

use crate::playback::{self, Playback, Sample};
use crate::session::GameView;

#[derive(Default)]
pub enum History {
    #[default]
    Unchecked,
    Replaying(Box<Playback>),
    Known(Vec<Sample>),
}

impl History {
    /// Of a match that is over. What was seen of it stands in until the rest has been replayed.
    pub fn samples(&mut self, game: &GameView, replay: Option<&Path>) -> Vec<Sample> {
        match self {
            Self::Unchecked => {
                let replay = replay.filter(|_| has_gaps(&game.history)).and_then(|path| playback::open(path).ok());
                let playback = replay.and_then(|replay| Playback::new(replay).ok());
                *self = playback.map_or_else(|| Self::Known(as_seen(game)), |found| Self::Replaying(found.into()));
            }
            Self::Replaying(playback) if playback.survey().done => {
                let survey = playback.survey();
                let is_whole = survey.reached == game.world.tick();
                *self = Self::Known(if is_whole { survey.samples.clone() } else { as_seen(game) });
            }
            Self::Replaying(_) => {}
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
