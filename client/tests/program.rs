//! Cargo builds a package's program only for that package's own tests. This one is why `tests/` finds it built.

use std::process::Command;

#[test]
fn an_unknown_command_is_a_wrong_call() {
    let output = Command::new(env!("CARGO_BIN_EXE_antfront")).arg("verfy").output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8_lossy(&output.stderr).contains("'verify'"));
}
