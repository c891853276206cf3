//! Challenges: players on one team, against a rival that follows a script, with a goal and three medals.

mod file;
mod plan;
mod standing;

pub use self::plan::ChallengePlan;
pub use self::standing::{ComingWave, Standing};
pub use crate::scripted::{
    Challenge, Goal, MAX_BRIEF_CHARS, MAX_TITLE_CHARS, Measure, Medal, PLAYERS, RIVAL, Target, Wave,
};
use crate::scripted::{MAX_WAVE_ANTS, MAX_WAVES};
