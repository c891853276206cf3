//! Measures the game's balance against bots that are not its own, and searches for tricks. docs/balance.md says how.

mod figure;
mod growth;
mod league;
mod player;
mod rivals;
mod search;
mod series;
pub mod solution;
mod tally;
mod targets;

pub use figure::Figure;
pub use league::League;
pub use player::Player;
pub use search::{Candidate, Search, Vary};
pub use series::{Game, Series, Venue};
pub use tally::{Tally, clock, percent};
pub use targets::Group;
