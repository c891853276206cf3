//! A dedicated server's upkeep.
