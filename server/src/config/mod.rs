//! The server's settings: file, environment and flags.
