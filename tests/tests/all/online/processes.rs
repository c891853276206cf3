//! The real server and real `antfront bot` processes, through the UDP proxy.

use std::fs;
use std::path::Path;

use antfront_format::protocol::{Greeting, Hex, Invite, frame};
use antfront_server::net::listener;
use antfront_server::storage::DataDir;
use antfront_tests::network::{Conditions, Proxy};
use antfront_tests::programs::{self, Running};
use antfront_tests::rig::Rig;
use serde_json::Value;

/// The one message of a join that must fail.
#[track_caller]
fn refusal(bot: &mut Running) -> String {
    let finished = bot.finish();
    assert_eq!((finished.status, finished.stderr.lines().count()), (Some(1), 1), "{finished:?}");
    finished.stderr
}

fn count(bot: &Running, name: &str) -> usize {
    bot.seen().iter().filter(|event| event["event"] == name).count()
}

#[test]
fn two_bots_the_server_and_every_replay_agree_on_the_result() {
    let mut rig = Rig::start(&["--speed", "20", "--time-limit", "120", "--matches", "1"]);
    // With one name and one folder, as two bots started by hand would have.
    let mut bots = ["open", "pulser"].map(|strategy| rig.bot(&rig.invite, "Bot", &["--strategy", strategy]));
    let end = rig.agreed_result(&mut bots);
    assert!(end["winner"].is_u64(), "{end}");
    assert_eq!(rig.server.finish().status, Some(0));
    let mut colonies = bots.each_ref().map(|bot| bot.seen()[0]["colony"].as_u64());
    colonies.sort();
    assert_eq!(colonies, [Some(1), Some(2)]);
    assert_eq!(bots.each_ref().map(|bot| (count(bot, "started"), count(bot, "repaired"))), [(1, 0); 2]);
}

#[test]
fn a_poor_link_carries_a_match_and_the_bot_counts_what_it_sent() {
    let mut rig = Rig::start(&["--time-limit", "15", "--speed", "2", "--players", "1", "--bots", "pulser"]);
    let (proxy, invite) = Proxy::before(&rig.invite, Conditions::POOR);
    let mut bots = [rig.bot(&invite, "Ada", &[])];
    rig.agreed_result(&mut bots);
    let status = bots[0].seen().iter().rfind(|event| event["event"] == "status").unwrap();
    assert!(status["sent_bytes"].as_u64().is_some_and(|bytes| bytes > 0 && bytes <= proxy.traffic().to_server_bytes));
    assert!(status["input_delay_ms"].as_f64().unwrap() >= 60.0, "nothing can beat the link: {status}");
}

#[test]
fn eight_players_and_eight_spectators_on_different_bad_links_end_on_one_hash() {
    let mut rig = Rig::start(&["--players", "8", "--time-limit", "30", "--speed", "2"]);
    let (proxies, invites): (Vec<_>, Vec<_>) = (0..16).map(|_| Proxy::before(&rig.invite, Conditions::PERFECT)).unzip();
    let mut bots = Vec::new();
    for (number, (proxy, invite)) in (0..).zip(proxies.iter().zip(&invites)) {
        let mut bot = rig.bot(invite, &format!("Bot {number}"), if number < 8 { &["--watch"] } else { &[] });
        bot.event("joined");
        proxy.set(Conditions::graded(100 - number * 37 % 97));
        bots.push(bot);
    }
    rig.agreed_result(&mut bots);
}

#[cfg(unix)]
#[test]
fn a_client_comes_back_after_a_freeze_an_outage_a_new_address_and_a_kill() {
    let mut rig = Rig::start(&["--time-limit", "3600"]);
    let (proxy, invite) = Proxy::before(&rig.invite, Conditions::PERFECT);
    let mut ada = rig.bot(&rig.invite, "Ada", &["--strategy", "turtle"]);
    ada.event("joined");
    let start_bo = |rig: &Rig| rig.bot(&invite, "Bo", &["--strategy", "turtle"]);
    let mut bo = start_bo(&rig);
    let wait_seconds = |bo: &mut Running, seconds: u64| {
        let tick = bo.event("status")["tick"].as_u64().unwrap() + seconds * 30;
        move |ada: &mut Running| ada.event_where(|event| event["tick"].as_u64() >= Some(tick))
    };

    let later = wait_seconds(&mut bo, 7);
    bo.signal("STOP");
    later(&mut ada);
    bo.signal("CONT");
    bo.event("rejoined");

    let later = wait_seconds(&mut bo, 7);
    proxy.set(Conditions::CUT);
    later(&mut ada);
    proxy.set(Conditions::PERFECT);
    bo.event("rejoined");

    proxy.change_address();
    let moved = ada.event("status")["tick"].as_u64().unwrap();
    bo.event_where(|event| event["tick"].as_u64() > Some(moved + 60));

    bo.kill();
    let stranger =
        programs::client(&rig.home("stranger")).args(["bot", "--name", "Bo", &invite.to_string()]).output().unwrap();
    assert!(String::from_utf8_lossy(&stranger.stderr).contains("full"));
    let mut bo = start_bo(&rig);
    assert_eq!(bo.event("joined")["colony"], 2);
    bo.event("rejoined");
    bo.event("status");

    rig.end_match();
    let mut bots = [ada, bo];
    rig.agreed_result(&mut bots);
    assert_eq!(count(&bots[0], "rejoined"), 0);
    assert_eq!(fs::read_dir(rig.home("Bo").join("replays")).unwrap().count(), 1);
    assert_eq!(fs::read_dir(rig.home("Bo").join("seats")).unwrap().count(), 0);
}

#[test]
fn a_desync_is_repaired_and_both_states_are_saved_with_the_first_difference() {
    let mut rig = Rig::start(&["--time-limit", "20", "--speed", "4"]);
    let mut bots = [rig.bot(&rig.invite, "Ada", &[]), rig.bot(&rig.invite, "Bo", &["--corrupt-at", "599"])];
    rig.agreed_result(&mut bots);
    assert_eq!(bots.each_ref().map(|bot| count(bot, "repaired")), [0, 1]);
    let saved = fs::read_dir(rig.home("Bo").join("desyncs")).unwrap().next().unwrap().unwrap().path();
    assert_ne!(fs::read(saved.join("client.snapshot")).unwrap(), fs::read(saved.join("server.snapshot")).unwrap());
    let difference = fs::read_to_string(saved.join("difference.txt")).unwrap();
    assert!(bots[1].stderr().contains(difference.split(" (client").next().unwrap()), "{difference}");
}

#[test]
fn each_refusal_has_its_own_message() {
    let rig = Rig::start(&["--players", "1", "--bots", "turtle", "--password", "open sesame"]);
    let password = ["--password", "open sesame"];
    let mut seated = rig.bot(&rig.invite, "Ada", &password);
    seated.event("started");
    let forged = Invite { fingerprint: Some(Hex([7; 16])), ..rig.invite.clone() };
    let silent = std::net::UdpSocket::bind("127.0.0.1:0").unwrap();
    let nowhere = Invite { port: silent.local_addr().unwrap().port(), ..rig.invite.clone() };
    let mut cases = [
        (rig.bot(&rig.invite, "Bo", &[]), "needs a password"),
        (rig.bot(&rig.invite, "Cy", &["--password", "guess"]), "password is wrong"),
        (rig.bot(&rig.invite, "Di", &password), "--watch"),
        (rig.bot(&forged, "Eve", &password), "does not match the invite's fingerprint"),
        (rig.bot(&nowhere, "Fay", &password), "No server answered"),
    ];
    for (bot, words) in &mut cases {
        let message = refusal(bot);
        assert!(message.contains(*words), "{message}");
    }
    assert_eq!(programs::run(programs::client(&rig.home("Gus")).args(["bot", "not an invite"])).status, Some(2));
}

#[test]
fn a_bare_address_is_trusted_on_first_use_and_a_changed_certificate_is_refused() {
    let mut rig = Rig::start(&[]);
    let bare = Invite { host: "localhost".into(), fingerprint: None, ..rig.invite.clone() };
    rig.bot(&bare, "Ada", &[]).event("joined");
    rig.server.kill();
    let impostor = Rig::start(&["--listen", &rig.invite.address()]);
    assert!(refusal(&mut rig.bot(&bare, "Ada", &[])).contains("certificate has changed"));
    // A full invite from the host settles it.
    rig.bot(&Invite { fingerprint: impostor.invite.fingerprint, ..bare.clone() }, "Ada", &[]).event("joined");
    rig.bot(&bare, "Ada", &[]).event("joined");
}

#[test]
fn the_message_for_another_version_names_both() {
    let folder = tempfile::tempdir().unwrap();
    let theirs = Greeting { protocol: 99, rules_revision: 7, release: "9.9.9".into() };
    let runtime = tokio::runtime::Runtime::new().unwrap();
    let address = runtime.block_on(async { greet_as(&theirs, folder.path()) });
    let message = refusal(&mut Running::spawn(programs::client(folder.path()).args(["bot", &address.to_string()])));
    assert!(message.contains(&theirs.to_string()) && message.contains(&Greeting::ours().to_string()), "{message}");
}

/// A server of another version: it greets, and goes on in a protocol that we cannot read.
fn greet_as(greeting: &Greeting, folder: &Path) -> std::net::SocketAddr {
    let identity = DataDir::open(folder).unwrap().identity().unwrap();
    let endpoint = listener::endpoint(std::net::UdpSocket::bind("127.0.0.1:0").unwrap(), &identity).unwrap();
    let (address, bytes) = (endpoint.local_addr().unwrap(), [frame(&greeting.encode()), vec![0xff; 64]].concat());
    tokio::spawn(async move {
        while let Some(incoming) = endpoint.accept().await {
            let Ok(connection) = incoming.await else { continue };
            let Ok((mut send, _receive)) = connection.accept_bi().await else { continue };
            send.write_all(&bytes).await.ok();
            connection.closed().await;
        }
    });
    address
}

#[test]
fn a_wrapped_invite_and_a_hostile_name_join_and_forge_nothing() {
    let mut rig = Rig::start(&["--players", "1", "--bots", "open", "--time-limit", "5", "--speed", "5"]);
    let (pasted, name) = (format!(" \"<{}>\". ", rig.invite), "../../é🐜\nFORGED \u{1b}[2J");
    let home = rig.home("odd");
    let mut bots = [Running::spawn(programs::client(&home).args(["bot", "--json", "--name", name, &pasted]))];
    let end: Value = rig.agreed_result(&mut bots);
    let log = rig.server.stderr();
    assert!(log.contains("../../é🐜 FORGED") && !log.contains("\nFORGED") && !log.contains("\u{1b}[2J"), "{log}");
    assert!(!end["replay"].as_str().unwrap().contains("FORGED"));
}

#[test]
fn ipv6_works_where_the_machine_has_it() {
    let has_ipv6 = std::net::UdpSocket::bind("[::1]:0").is_ok();
    let folder = tempfile::tempdir().unwrap();
    if !has_ipv6 {
        let failed = programs::run(programs::server(folder.path()).args(["--listen", "[::1]:0"]));
        return assert!(failed.stderr.contains("cannot listen on [::1]"), "{failed:?}");
    }
    let mut rig = Rig::start(&["--listen", "[::1]:0", "--time-limit", "5", "--speed", "5"]);
    let mut bots = ["Ada", "Bo"].map(|name| rig.bot(&rig.invite, name, &[]));
    rig.agreed_result(&mut bots);
}

#[cfg(target_os = "linux")]
#[test]
fn a_standard_error_that_cannot_be_written_changes_no_exit_status() {
    let status = |command: &mut std::process::Command| {
        let full = fs::File::options().write(true).open("/dev/full").unwrap();
        command.stderr(full).output().unwrap().status.code()
    };
    let rig = Rig::start(&["--players", "1", "--bots", "open", "--time-limit", "5", "--speed", "20"]);
    let bot = |invite: &Invite| status(programs::client(&rig.home("Ada")).args(["bot", &invite.to_string()]));
    assert_eq!(bot(&rig.invite), Some(0));
    assert_eq!(bot(&Invite { fingerprint: Some(Hex([7; 16])), ..rig.invite.clone() }), Some(1));
    let server = |flags: &str| status(programs::server(&rig.home("other")).args(flags.split(' ')));
    assert_eq!(server("--players 0 --bots open,open --time-limit 1 --speed 20 --matches 1"), Some(0));
    assert_eq!(server("--speed 0"), Some(2));
}
