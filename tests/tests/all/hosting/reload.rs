//! Changing a running server's settings, and presets.

use antfront_tests::programs;
use antfront_tests::rig::Folders;

use super::play_past;

#[test]
fn a_broken_file_names_its_line_and_a_sound_one_applies_and_no_match_notices() {
    let site = Folders::default();
    let host = site.spawn(&mut site.configured("players = 1\nbots = ['turtle']\n", ""));
    let mut ada = host.join("ada", "");
    let tick = play_past(&mut ada, 30);

    site.configure("password = 'new'\n\nplayres = 1\n");
    let refused = site.admin(&["reload"]);
    assert!(
        refused.status == Some(1) && refused.stderr.contains("line 3") && refused.stderr.contains("old settings stay"),
        "{refused:?}"
    );
    host.join("bo", "--watch").event("joined");

    site.configure("password = 'new'\nlan = true\n");
    host.server.signal("HUP");
    host.server.wait_for_log("only with a restart: lan.");
    assert!(host.join("cy", "--watch").finish().stderr.contains("needs a password"));
    play_past(&mut ada, tick + 60);
    assert!(ada.seen().iter().all(|event| event["event"] != "rejoined"));
}

#[test]
fn a_preset_sets_the_terms_of_its_codes_and_turns_its_maps() {
    let site = Folders::default();
    let text = "speed = 100\ntime_limit = 20\n[[preset]]\ncode = 'Solo'\nplayers = 1\nbots = ['turtle']\nmaps = ['pond', 'dunes']\n";
    let mut host = site.spawn(&mut site.configured(text, ""));
    for (code, map) in [("solo", "pond"), ("solo-friday", "dunes"), ("solo-2", "pond")] {
        assert_eq!(host.join("ada", &format!("--match {code}")).finish().status, Some(0));
        assert_eq!(host.server.event("match_ended")["map"], map);
        site.wait_until_no_match_is_saved();
    }
}

#[test]
fn a_mistake_in_a_preset_names_its_own_line() {
    let site = Folders::default();
    let text = "[[preset]]\ncode = 'a'\n[[preset]]\ncode = 'b'\nmaps = ['pnod']\n";
    let refused = programs::run(&mut site.configured(text, "--check"));
    assert!(
        refused.status == Some(2) && refused.stderr.contains("line 5") && refused.stderr.contains("pond"),
        "{refused:?}"
    );
}

#[test]
fn a_certificate_needs_its_name_and_one_that_is_no_certificate_is_named() {
    let site = Folders::default();
    for (more, cause) in [("", "needs advertise"), ("advertise = 'ants.test'", "no whole certificate")] {
        let text = format!("tls_cert = 'server.toml'\ntls_key = 'server.toml'\n{more}");
        let refused = programs::run(&mut site.configured(&text, ""));
        assert!(refused.status == Some(2) && refused.stderr.contains(cause), "{refused:?}");
    }
}
