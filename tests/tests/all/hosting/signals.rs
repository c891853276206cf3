//! Being told to stop.
#![cfg(unix)]

use std::io::{self, Read};
use std::process::Command;

use antfront_tests::programs::eventually;

use super::Folders;

#[test]
fn sigterm_stops_a_server_whose_output_nobody_reads() {
    let site = Folders::default();
    let (_unread, pipe) = io::pipe().unwrap();
    let mut filler = pipe.try_clone().unwrap();
    std::thread::spawn(move || io::copy(&mut io::repeat(b'\n').take(1 << 24), &mut filler));
    let mut server = site.server("").stdout(pipe.try_clone().unwrap()).stderr(pipe).spawn().unwrap();
    eventually("the server", || (site.admin(&["list"]).status == Some(0)).then_some(()));
    assert!(Command::new("sh").arg("-c").arg(format!("kill {}", server.id())).status().unwrap().success());
    eventually("it to stop", || server.try_wait().unwrap());
    assert_eq!(server.wait().unwrap().code(), Some(0));
    site.start("");
}

#[test]
fn sighup_is_logged_and_the_server_runs_on() {
    let site = Folders::default();
    let host = site.start("");
    host.server.signal("HUP");
    host.server.wait_for_log("SIGHUP");
    host.join("ada", "").event("joined");
}
