//! The kernels of `plain.rs`, in vectors.
//!
//! A scan has many neighbours, so it takes one ant at a time with a neighbour in each lane. A step has few, so it takes
//! an ant in each lane, except in a heap.

mod heap;
mod look;
mod nearby;
mod touch;

pub(super) use self::heap::StepInHeap;
pub(super) use self::look::{Scan, Starts};
pub(super) use self::nearby::{Find, Nearby};
pub(super) use self::touch::{Slide, Step};
