//! The swarm and the game.
