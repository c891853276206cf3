//! The server under a mock of the Agones sidecar, which follows the HTTP rules in Agones' `proto/sdk/sdk.proto`.

use antfront_tests::programs::eventually;
use serde_json::{Value, json};

use super::mock_http::MockHttp;
use super::{Folders, Rig, assert_one_result, play_past};

/// It fails its first calls, as one that is still starting does.
fn sidecar(state_after_ready: &'static str) -> MockHttp {
    let (mut calls, mut state) = (0, "Scheduled");
    MockHttp::serve("127.0.0.1", move |route, body| {
        calls += 1;
        let message: Value = serde_json::from_str(body).unwrap_or_default();
        match route {
            _ if calls <= 2 => return (503, "{}".into()),
            "GET /gameserver" => {
                let ports = [("other", 7001), ("game-tcp", 7654), ("game-udp", 7654)];
                let ports = ports.map(|(name, port)| json!({ "name": name, "port": port }));
                let status = json!({ "state": state, "address": "127.0.0.7", "ports": ports });
                return (200, json!({ "object_meta": { "name": "antfront-x" }, "status": status }).to_string());
            }
            "PUT /metadata/annotation" if message["key"].is_string() && message["value"].is_string() => {}
            "POST /health" if message == json!({}) => {}
            "POST /ready" if message == json!({}) => state = state_after_ready,
            "POST /allocate" if message == json!({}) => state = "Allocated",
            "POST /shutdown" if message == json!({}) => state = "Shutdown",
            _ => return (400, "{}".into()),
        }
        (200, "{}".into())
    })
}

fn start(site: &Folders, sidecar: &MockHttp, configuration: &str) -> Rig {
    let mut command = site.configured(configuration, "--players 1 --bots open");
    site.spawn(command.env("AGONES_SDK_HTTP_PORT", sidecar.port.to_string()))
}

fn changes_of_state(sidecar: &MockHttp) -> Vec<String> {
    let calls = sidecar.calls();
    assert!(calls.iter().all(|call| call.status != 400), "{calls:?}");
    calls
        .into_iter()
        .map(|call| call.route)
        .filter(|route| route.starts_with("POST") && route != "POST /health")
        .collect()
}

#[test]
fn a_server_is_ready_then_healthy_then_allocated_then_shut_down() {
    let (site, sidecar) = (Folders::default(), sidecar("Ready"));
    let mut host = start(&site, &sidecar, "matches = 1");
    let invite = host.get("invite").to_owned();
    assert!(invite.starts_with("antfront://127.0.0.7:7654"), "{invite}");
    let count = |route| sidecar.calls().iter().filter(|call| call.route == route).count();
    eventually("health calls", || (count("POST /health") >= 2).then_some(()));
    assert_eq!(changes_of_state(&sidecar), ["POST /ready"]);
    assert!(sidecar.calls().iter().any(|call| call.route.starts_with("PUT") && call.body.contains(&invite)));

    host.invite = invite.replace("127.0.0.7:7654", host.get("address")).parse().unwrap();
    let mut bot = host.join("ada", "");
    bot.event("status");
    eventually("allocation", || (count("POST /allocate") > 0).then_some(()));
    host.end_match();
    assert_eq!(host.server.finish().status, Some(0));
    assert_eq!(changes_of_state(&sidecar), ["POST /ready", "POST /allocate", "POST /shutdown"]);
}

#[test]
fn a_server_that_was_allocated_and_stays_empty_gives_its_place_back() {
    let (site, sidecar) = (Folders::default(), sidecar("Allocated"));
    let mut host = start(&site, &sidecar, "[limits]\nabandoned_match_seconds = 1");
    assert_eq!(host.server.finish().status, Some(0));
    assert_eq!(changes_of_state(&sidecar), ["POST /ready", "POST /shutdown"]);
}

/// Kubernetes sends SIGTERM when it deletes a pod, and the sidecar stays until it is told of the shutdown.
#[cfg(unix)]
#[test]
fn sigterm_lets_a_match_go_on_and_promises_no_restart() {
    let (site, sidecar) = (Folders::default(), sidecar("Allocated"));
    let mut host = start(&site, &sidecar, "drain_seconds = 3600");
    host.invite = host.get("address").parse().unwrap();
    let mut bot = host.join("ada", "");
    let tick = play_past(&mut bot, 1);
    host.server.signal("TERM");
    host.server.wait_for_log("no new match starts");
    play_past(&mut bot, tick + 30);
    assert!(host.join("bo", "--match late").finish().stderr.contains("closing"));
    host.end_match();
    assert_one_result(&host.server.event("match_ended"), &mut [bot]);
    assert_eq!(host.server.finish().status, Some(0));
    assert_eq!(changes_of_state(&sidecar).last().unwrap(), "POST /shutdown");
}

#[cfg(unix)]
#[test]
fn a_match_that_outlasts_the_grace_period_is_ended_with_a_result() {
    let (site, sidecar) = (Folders::default(), sidecar("Allocated"));
    let mut unconfigured = start(&site, &sidecar, "");
    unconfigured.server.signal("TERM");
    assert!(unconfigured.server.finish().stderr.contains("ended in 20 s"));

    let mut host = start(&site, &sidecar, "drain_seconds = 0");
    host.invite = host.get("address").parse().unwrap();
    let mut bot = host.join("bo", "");
    play_past(&mut bot, 1);
    host.server.signal("TERM");
    let ended = host.server.event("match_ended");
    assert_eq!(ended["by"], "host");
    assert_one_result(&ended, &mut [bot]);
    assert_eq!(host.server.finish().status, Some(0));
}
