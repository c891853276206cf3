//! Antfront's authoritative server. Nothing here is offered to other programs: use the binary.
#![doc(hidden)]

pub mod config;
pub mod ops;
pub mod reach;
pub mod storage;
