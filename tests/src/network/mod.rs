//! Bad networks: a virtual one, and a UDP proxy on loopback.
