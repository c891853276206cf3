//! `/metrics` and `/healthz`. `scripts/check-hosting` has a real Prometheus read them.

use std::net::TcpStream;

use antfront_tests::programs::eventually;

use super::Folders;

#[test]
fn the_figures_follow_the_server_and_hold_no_players_text() {
    let site = Folders::default();
    let host = site.start("--metrics 127.0.0.1:0 --players 1 --bots open --password right");
    assert_eq!([host.metric("antfront_matches"), host.metric("antfront_repairs_total")], [Some(0.0); 2]);
    host.join("Telltale", "--password wrong").finish();
    let mut player = host.join("Telltale", "--password right --match telltale --corrupt-at 20");
    player.event("repaired");
    let _spectator = host.join("Onlooker", "--password right --match telltale --watch");
    for name in ["matches", "players", "spectators", "repairs_total", "refusals_total{reason=\"wrong_password\"}"] {
        host.wait_for_metric(&format!("antfront_{name}"), 1.0);
    }
    assert!(host.metric("antfront_tick_seconds_count") >= Some(20.0));
    assert!(!host.page("/metrics").to_lowercase().contains("telltale"));
}

#[test]
fn the_pages_answer_beside_a_caller_that_says_nothing_or_nonsense() {
    let site = Folders::default();
    let host = site.start("--metrics 127.0.0.1:0");
    let _silent = TcpStream::connect(host.get("metrics")).unwrap();
    assert!(host.http("\u{1}\u{2} nonsense\r\n\r\n").starts_with("HTTP/1.1 400"));
    assert!(host.page("/../key.pem").starts_with("HTTP/1.1 404"));
    eventually("health", || host.page("/healthz").starts_with("HTTP/1.1 200").then_some(()));
}
