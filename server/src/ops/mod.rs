//! What the host uses to watch and run a server.
