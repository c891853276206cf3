//! What the tests and the benchmarks share.

pub mod folders;
pub mod network;
pub mod programs;
pub mod rig;
