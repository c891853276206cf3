//! Drives a session over QUIC, on a thread of its own.
