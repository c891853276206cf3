//! The real window, on a virtual display, worked with real clicks and keys.

#[cfg(all(feature = "gui", target_os = "linux"))]
mod driven {
    mod alone;
    mod desktop;
    mod drag;
    mod failures;
    mod keyboard;
    mod parking;
    mod replays;
    mod together;
    mod tutorial;
}

#[cfg(not(feature = "gui"))]
#[test]
fn a_build_without_the_window_says_so() {
    use antfront_tests::programs;

    let home = tempfile::tempdir().unwrap();
    let refused = programs::run(programs::client(home.path()).arg("play"));
    assert_eq!(refused.status, Some(2));
    assert!(refused.stderr.contains("without the `gui` feature"), "{refused:?}");
}
