//! Bots that each found a weakness of revision 1. They use only what 0.1.0 offered, and play only duels.

pub mod drip;
pub mod spreader;
pub mod wall;
