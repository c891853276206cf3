//! Draws a world.
