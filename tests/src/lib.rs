//! What the tests and the benchmarks share.

pub mod folders;
pub mod network;
pub mod programs;
pub mod rig;

/// Compiles the examples in the manual.
#[cfg(doctest)]
#[doc = include_str!("../../docs/rust.md")]
struct FromRust;
