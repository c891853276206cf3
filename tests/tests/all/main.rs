//! Every test that crosses crates, in one binary.

mod hosting;
mod online;
mod replays;
mod simulation;
mod story;
mod structure;
mod tcp;
mod window;
