//! Cargo builds a package's program only for that package's own tests. This one is why `tests/` finds it built.

use std::process::Command;

#[test]
fn the_server_names_its_version() {
    let output = Command::new(env!("CARGO_BIN_EXE_antfront-server")).arg("--version").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stdout).trim(), concat!("antfront-server ", env!("CARGO_PKG_VERSION")));
}
