//! Stopping a match from its menu, quitting, and finishing it later.

use antfront_tests::rig::Folders;

use super::desktop::{Desktop, Home, Window};

fn vote_to_stop(window: &Window) {
    window.sees("door soldier");
    window.press("Escape");
    window.click("Finish another day");
}

fn read_the_promise_and_quit(window: Window) {
    window.sees("kept for 14 days");
    window.click("Main menu");
    window.quit();
}

fn resign(window: &Window) {
    window.press("Escape");
    window.click("Resign");
    window.click("Yes");
}

#[test]
fn friends_finish_a_match_that_one_of_them_hosts_after_both_have_quit() {
    let (desktop, homes) = (Desktop::new(), [Home::of("Ada"), Home::of("Bo")]);
    let mut host = desktop.open(&homes[0], 0, &["host", "--listen", "127.0.0.1:0", "--seed", "7", "--ready", "--json"]);
    let invite = host.program.event("listening")["invite"].as_str().unwrap().to_owned();
    let guest = desktop.open(&homes[1], 1, &["join", &invite, "--ready"]);
    vote_to_stop(&host);
    guest.click("Vote to stop");
    [host, guest].into_iter().for_each(read_the_promise_and_quit);

    let host = desktop.open(&homes[0], 0, &[]);
    host.click("Rejoin");
    host.click("Resume the match");
    host.sees("Paused");
    let guest = desktop.open(&homes[1], 1, &[]);
    guest.click("Rejoin");
    host.no_longer_sees("Paused");
    guest.sees("door soldier");
    resign(&guest);
    host.sees("Victory");
    assert_eq!(homes[0].verified_match(), homes[1].verified_match());
    assert_eq!(homes.each_ref().map(|home| home.replays().len()), [1, 1]);
}

#[test]
fn a_stopped_match_waits_on_a_dedicated_server_through_its_restart() {
    const FLAGS: &str = "--players 1 --bots turtle --seed 7";
    let (desktop, home, folders) = (Desktop::new(), Home::of("Ada"), Folders::default());
    let mut rig = folders.start(FLAGS);
    let window = desktop.open(&home, 0, &["join", rig.get("invite"), "--ready"]);
    vote_to_stop(&window);
    read_the_promise_and_quit(window);
    assert!(folders.admin(&["list"]).stdout.contains("parked"));
    rig.server.signal("TERM");
    rig.server.finish();

    let mut rig = folders.start(&format!("{FLAGS} --listen {}", rig.get("address")));
    let window = desktop.open(&home, 0, &[]);
    window.click("Rejoin");
    window.sees("door soldier");
    resign(&window);
    assert_eq!(rig.server.event("match_ended")["hash"], home.verified_match()["hash"]);
    assert_eq!((folders.replays().len(), home.replays().len()), (1, 1));
}
