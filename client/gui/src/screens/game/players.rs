//! What the players of a game are called, and whether this one still plays.

use antfront_client_core::{Control, GameView};

use crate::model::words::colony_names;

pub fn names(game: &GameView) -> Vec<String> {
    colony_names(game.players.iter().map(|player| (player.name.as_str(), player.control == Control::Bot)), game.colours)
}

pub fn has_resigned(game: &GameView) -> bool {
    game.colony.is_some_and(|colony| game.players[colony.index()].control == Control::Resigned)
}

/// Whether the player has a colony, and can still give it orders.
pub fn is_playing(game: &GameView) -> bool {
    let is_alive = game.colony.is_some_and(|colony| game.world.colony(colony).is_alive());
    is_alive && game.result.is_none() && !has_resigned(game)
}
