//! Helping friends to find a hosted game.
