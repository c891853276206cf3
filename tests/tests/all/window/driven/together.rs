//! Games with other people in them.

use antfront_format::protocol::Invite;
use antfront_tests::network::{Conditions, Proxy};
use antfront_tests::programs::{self, Running};
use antfront_tests::rig::Rig;

use super::desktop::{Desktop, Home};

#[test]
fn one_window_hosts_and_another_joins_by_pasting_the_invite() {
    let (desktop, homes) = (Desktop::new(), [Home::of("Zoë"), Home::of("Борис")]);
    let host = desktop.open(&homes[0], 0, &[]);
    for name in ["Host a game", "This computer", "2×", "port field"] {
        host.click(name);
    }
    host.press("ctrl+a");
    host.press("BackSpace");
    host.click("password field");
    host.type_text("aphid");
    for name in ["Open the lobby", "time limit list", "3 minutes", "Copy invite"] {
        host.click(name);
    }

    let guest = desktop.open(&homes[1], 1, &[]);
    guest.click("Join a game");
    guest.press("ctrl+v");
    guest.sees("antfront://127.0.0.1:");
    guest.press("Return");
    guest.sees("needs a password");
    guest.enter("aphid");
    guest.sees("Zoë");
    host.sees("Борис");

    guest.click("chat field");
    guest.enter("good luck");
    host.sees("Борис: good luck");
    guest.click("Ready");
    host.click("Ready");

    for window in [&host, &guest] {
        window.sees("door soldier");
        window.press("2");
    }
    host.press("p");
    guest.click("Vote to pause");
    host.sees("Paused");
    host.press("Return");
    host.enter("1 more minute");
    guest.sees("Zoë: 1 more minute");
    guest.press("y");
    guest.enter("psst");
    guest.sees("Team · Борис: psst");
    guest.click("Resume");
    guest.no_longer_sees("Paused");
    assert!(!host.look().has("psst"), "a rival heard the team's chat");
    guest.press("Escape");
    guest.click("Resign");
    guest.click("Yes");
    host.sees("Victory");
    guest.sees("Defeat");

    let [of_host, of_guest] = homes.each_ref().map(Home::verified_match);
    assert_eq!(of_host, of_guest);
    let replay = &homes[1].replays()[0].1;
    let mut commanders: Vec<_> = replay.commands().iter().map(|recorded| recorded.colony.number()).collect();
    commanders.sort_unstable();
    assert_eq!(commanders, [1, 2], "one door each, and none from the digit typed in chat");
}

#[test]
fn a_hidden_host_keeps_the_match_running() {
    let (desktop, home, other) = (Desktop::new(), Home::of("Ada"), Home::new(None));
    let flags =
        ["host", "--listen", "127.0.0.1:0", "--time-limit", "60", "--speed", "10", "--seed", "7", "--ready", "--json"];
    let mut host = desktop.open(&home, 0, &flags);
    let invite = host.program.event("listening")["invite"].as_str().unwrap().to_owned();
    host.sees("Not yet");
    host.xdotool("windowunmap", &[]);

    let ended = programs::run(programs::client(other.path()).args(["bot", &invite, "--json"])).json();
    assert_eq!((&ended["event"], &ended["tick"]), (&"ended".into(), &1800.into()));
    assert_eq!(home.verified_match()["hash"], ended["hash"]);
    host.xdotool("windowmap", &[]);
    host.sees("Rematch");
}

#[test]
fn a_lost_link_is_said_on_screen_and_a_crash_is_followed_by_rejoin() {
    let (desktop, home, data) = (Desktop::new(), Home::of("Ada"), Home::new(None));
    let mut server =
        Running::spawn(programs::server(data.path()).args(["--players", "1", "--bots", "turtle", "--seed", "7"]));
    let direct: Invite = server.event("listening")["invite"].as_str().unwrap().parse().unwrap();
    let (proxy, invite) = Proxy::before(&direct, Conditions::PERFECT);

    let mut window = desktop.open(&home, 0, &["join", &invite.to_string(), "--ready"]);
    window.sees("door soldier");
    proxy.set(Conditions::CUT);
    window.press("2");
    assert!(window.look().has("Raid "), "an order shows at once, though no server has heard it");
    window.sees("Reconnecting");
    proxy.set(Conditions::PERFECT);
    window.no_longer_sees("Reconnecting");
    window.program.kill();

    let window = desktop.open(&home, 0, &[]);
    window.click("Rejoin");
    window.sees("door soldier");
    window.press("Escape");
    window.click("Resign");
    window.click("Yes");
    let ended = server.event("match_ended");
    assert_eq!(ended["winner"], 2);
    window.sees("Defeat");
    // The graph's first mark, from before the crash.
    window.wait("the whole match in the graph", |seen| seen.find(|text| text == "0:00").map(drop));
}

#[test]
fn a_host_who_crashed_resumes_the_match_or_under_another_name_starts_afresh() {
    let (desktop, home) = (Desktop::new(), Home::of("Ada"));
    let flags = ["host", "--listen", "127.0.0.1:0", "--players", "1", "--bots", "turtle", "--seed", "7", "--ready"];
    let mut window = desktop.open(&home, 0, &flags);
    window.sees("door soldier");
    window.program.kill();

    let mut window = desktop.open(&home, 0, &[]);
    window.click("Rejoin");
    window.sees("For a second window here");
    window.click("Resume the match");
    window.sees("door soldier");
    window.program.kill();

    let window = desktop.open(&home, 0, &["host", "--listen", "127.0.0.1:0", "--name", "Grace"]);
    window.sees("Open seat");
}

#[test]
fn a_kick_asks_first() {
    let (desktop, home, other) = (Desktop::new(), Home::of("Ada"), Home::new(None));
    let mut host = desktop.open(&home, 0, &["host", "--listen", "127.0.0.1:0", "--seed", "7", "--json"]);
    let invite = host.program.event("listening")["invite"].as_str().unwrap().to_owned();
    let mut bot = Running::spawn(programs::client(other.path()).args(["bot", &invite, "--name", "Bo"]));
    for name in ["Kick Bo", "No", "Kick Bo", "Yes"] {
        host.click(name);
    }
    assert!(bot.finish().stderr.contains("You were kicked"));
}

#[test]
fn a_match_made_on_a_server_is_private_until_listed_and_then_found_from_the_join_screen() {
    let (desktop, homes) = (Desktop::new(), [Home::of("Ada"), Home::of("Bo")]);
    let rig = Rig::start(&[]);
    let host = desktop.open(&homes[0], 0, &[]);
    for name in ["Host a game", "Other ways to host", "Host on a server", "server field"] {
        host.click(name);
    }
    host.enter(&rig.invite.to_string());
    host.sees("is on the clipboard");

    let guest = desktop.open(&homes[1], 1, &[]);
    guest.click("Join a game");
    guest.press("ctrl+v");
    guest.sees(&format!("antfront://{}/", rig.invite.address()));
    guest.click("On a server");
    guest.click("Show that server's matches");
    guest.sees("No match is listed now.");
    host.click("List it on the server's front page");
    guest.click("Join this");
    host.sees("Bo");
    guest.sees("This match is listed");

    host.click("Leave");
    host.click("Host on a server");
    host.sees(&rig.invite.to_string());
}
