//! What the tests and the benchmarks share.

pub mod network;
pub mod programs;
