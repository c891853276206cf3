//! Plays a replay, forward and back.
