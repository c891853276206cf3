//! One game, from its first tick to its result. The server's world is the truth; clients follow its log.

mod clients;
mod controller;
mod follower;
mod log;
mod metronome;
mod park_votes;
mod pause;
mod result;
mod resume;
mod state;
mod votes;
mod waiting;

pub(crate) use self::controller::Entrant;
pub(crate) use self::state::{Game, GameSettings};
