//! What a server lists for anyone, and what stays private.

use antfront::home::Home;
use antfront::net::{Client, download, front_page};
use antfront_client_core::{Connection, JoinOptions};
use antfront_format::protocol::{Audience, FrontPage, Invite, LobbyEdit, ReplayLink, Request};
use antfront_tests::programs::{eventually, run};
use antfront_tests::rig::{Folders, Rig};

/// Eve only watches.
fn enter(rig: &Rig, code: &str, name: &str) -> Client {
    let invite = Invite { code: code.parse().ok(), ..rig.invite.clone() };
    let client =
        Client::join(JoinOptions { watch: name == "Eve", ..JoinOptions::new(invite, name) }, &Home::at(rig.home(name)));
    eventually("the lobby", || client.view().lobby.clone());
    client
}

fn once(rig: &Rig, what: &str, holds: impl Fn(&FrontPage) -> bool) -> FrontPage {
    eventually(what, || front_page(&rig.invite).ok().filter(&holds))
}

#[test]
fn only_its_owner_lists_a_match_and_only_a_listed_result_is_shown() {
    let site = Folders::default();
    let mut rig = site.start("--players 1 --bots turtle --map pond");
    let [ada, eve] = ["<b>Ada", "Eve"].map(|name| enter(&rig, "cup", name));
    let mut private = rig.join("Grace", "--match den");
    rig.server.event("match_started");
    eve.request(Request::Edit(LobbyEdit::Listed(true)));
    eve.request(Request::Chat { text: "done".into(), audience: Audience::All });
    eventually("her words", || ada.view().chat.iter().any(|line| line.text == "done").then_some(()));
    assert_eq!(front_page(&rig.invite).unwrap().matches, []);

    ada.request(Request::Edit(LobbyEdit::Listed(true)));
    eventually("the warning", || eve.view().chat.iter().any(|line| line.text.contains("listed")).then_some(()));
    let [listed] = once(&rig, "the match", |page| !page.matches.is_empty()).matches.try_into().unwrap();
    assert_eq!((listed.code.as_str(), listed.map.as_str(), listed.seconds), ("cup", "pond", None));
    assert_eq!((listed.players, listed.open_seats), (vec!["<b>Ada".to_owned()], 0));
    ada.request(Request::Ready(true));
    rig.server.event("match_started");

    rig.server.kill();
    let mut rig = site.start(&format!("--listen {}", rig.get("address")));
    once(&rig, "the resumed match", |page| page.matches.iter().any(|it| it.seconds.is_some()));
    site.admin(&["end", "den"]);
    private.event("ended");
    eventually("the rejoin", || rig.server.event("player_joined")["name"].eq("<b>Ada").then_some(()));
    eventually("her resignation", || {
        ada.request(Request::Resign);
        std::thread::sleep(std::time::Duration::from_millis(200));
        ada.view().game.as_ref()?.result
    });
    once(&rig, "the result", |page| !page.results.is_empty());

    rig.server.kill();
    let rig = site.start("");
    let [result] = front_page(&rig.invite).unwrap().results.try_into().unwrap();
    assert_eq!((result.winners, result.others), (vec!["turtle (bot)".to_owned()], vec!["<b>Ada".to_owned()]));
    assert!(download(&ReplayLink::new(&rig.invite, result.replay.unwrap())).unwrap().end().is_some());
    site.replays().iter().for_each(|replay| std::fs::remove_file(replay).unwrap());
    assert_eq!(front_page(&rig.invite).unwrap().results, []);
}

#[test]
fn a_host_names_the_server_and_lists_its_own_matches_but_no_player_s() {
    let site = Folders::default();
    let settings = "name = \"The\\u001b Nest\"\nwelcome = \"\"\"\r\n<i>Hello\r\nall\"\"\"\nlisted = true\n\
                    [[preset]]\ncode = 'duo'\nplayers = 4\nlisted = true\n[[preset]]\ncode = 'quiet'";
    let rig = site.spawn(&mut site.configured(settings, ""));
    let _guests =
        [("duo-friday", "Ada"), ("den", "Eve"), ("main", "Grace")].map(|(code, name)| enter(&rig, code, name));
    let page = once(&rig, "Grace", |page| page.matches.iter().any(|it| !it.players.is_empty()));
    assert_eq!((page.name.as_str(), page.welcome.as_str(), page.can_start), ("The Nest", "<i>Hello\nall", true));
    let listed = Vec::from_iter(page.matches.iter().map(|it| (it.code.as_str(), it.open_seats)));
    assert_eq!(listed, [("main", 1), ("duo", 4)]);

    site.configure("name = 'Den'");
    site.admin(&["reload"]);
    assert_eq!(front_page(&rig.invite).unwrap().name, "Den");
    let refused = run(&mut site.configured(&format!("\nname = '{}'", "a".repeat(61)), ""));
    assert!(refused.stderr.contains("at most 60 characters"), "{refused:?}");
}
