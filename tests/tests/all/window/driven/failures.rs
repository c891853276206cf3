//! What stops the window from opening ends as one message and an exit status.

use std::net::UdpSocket;

use antfront_tests::programs::{self, Running};

use super::desktop::Home;

/// Passes for a display until the window is opened, and names no socket.
const NO_SUCH_DISPLAY: &str = "nowhere";

#[track_caller]
fn assert_fails(display: &str, arguments: &[&str], status: i32, cause: &str) {
    let home = Home::of("Ada");
    let mut command = programs::client(home.path());
    command.env("DISPLAY", display).env_remove("WAYLAND_DISPLAY").env_remove("WAYLAND_SOCKET");
    let failed = programs::run(command.args(arguments));
    assert_eq!(failed.status, Some(status), "{failed:?}");
    assert_eq!(failed.stderr.matches("error: ").count(), 1, "{failed:?}");
    assert!(failed.stderr.contains(cause) && !failed.stderr.contains("panicked"), "{failed:?}");
}

#[test]
fn no_display() {
    for arguments in [&[][..], &["play"], &["lab", "clash"], &["host", "--listen", "127.0.0.1:0"]] {
        assert_fails("", arguments, 1, "no display");
        assert_fails(NO_SUCH_DISPLAY, arguments, 1, "does not answer");
    }
}

#[test]
fn an_unreadable_input_is_reported_before_the_display_is_tried() {
    let home = Home::new(None);
    let (missing, junk) = (home.path().join("missing"), home.path().join("junk"));
    std::fs::write(&junk, "neither a replay nor a scenario").unwrap();
    for command in ["replay", "lab"] {
        assert_fails("", &[command, missing.to_str().unwrap()], 2, "missing");
        assert_fails("", &[command, junk.to_str().unwrap()], 2, "junk");
    }
    assert_fails("", &["play", "--bot", "nobody"], 2, "pulser");
    assert_fails("", &["host", "--listen", "127.0.0.1:0", "--players", "9"], 2, "8");
}

#[test]
fn a_silent_or_busy_port() {
    let socket = UdpSocket::bind("127.0.0.1:0").unwrap();
    let address = socket.local_addr().unwrap().to_string();
    assert_fails(NO_SUCH_DISPLAY, &["host", "--listen", &address], 1, "in use");
    assert_fails(NO_SUCH_DISPLAY, &["join", &address], 1, &address);
}

#[test]
fn a_wrong_fingerprint_or_password() {
    let data = Home::new(None);
    let mut server = Running::spawn(programs::server(data.path()).args(["--password", "aphid"]));
    let invite = server.event("listening")["invite"].as_str().unwrap().to_owned();
    let (address, fingerprint) = invite.split_once('#').unwrap();
    let forged = format!("{address}#{}", "0".repeat(fingerprint.len()));
    assert_fails(NO_SUCH_DISPLAY, &["join", &forged, "--password", "aphid"], 1, "fingerprint");
    assert_fails(NO_SUCH_DISPLAY, &["join", &invite, "--password", "beetle"], 1, "password");
}
