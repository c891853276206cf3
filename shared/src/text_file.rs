//! TOML files as people save them.
