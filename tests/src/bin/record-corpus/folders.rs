//! The folders of a real server and its player, both killed in the middle of a match.
//!
//! By then one listed challenge is over, one match is parked, two people are banned or muted, and a drain has begun.

use std::fs;
use std::path::Path;

use antfront::home::Home;
use antfront::net::Client;
use antfront::tools::open_replay;
use antfront_client_core::{Bookmark, Connection, JoinOptions, Label, Link, Medals};
use antfront_format::protocol::{Invite, Request};
use antfront_tests::folders::copy;
use antfront_tests::programs::eventually;
use antfront_tests::rig::{Folders, Rig};

const PLAYER: &str = "Zoë";
const SETTINGS: &str = "players = 1\nbots = ['rusher']\nspeed = 10\ntime_limit = 90\nseed = 2026\n\
                        [[preset]]\ncode = 'trial'\nbots = []\nchallenge = 'survival'\nspeed = 100\nlisted = true";

pub fn record(corpus: &Path) {
    let site = Folders::default();
    let mut rig = site.spawn(&mut site.configured(SETTINGS, ""));
    // With no fingerprint, the player pins the server's.
    let address = Invite { fingerprint: None, ..rig.invite.clone() };
    win_a_medal(&mut rig, &address);
    park_a_match(&mut rig, &address);

    let flags = ["--match", "league", "--password", "sesame"];
    let mut player = rig.bot(&address, PLAYER, &flags);
    player.event("started");
    rig.bot(&address, "Pest", &[&flags[..], &["--watch"]].concat()).event("joined");
    for deed in [&["ban", "Pest"][..], &["mute", "203.0.113.0/24", "--for", "3650d", "--reason", "Θόρυβος"], &["drain"]]
    {
        assert_eq!(site.admin(deed).status, Some(0), "{deed:?}");
    }
    player.event_where(|event| event["tick"].as_u64() >= Some(900));
    rig.server.kill();
    player.kill();

    fs::remove_file(site.data().join("admin.json")).unwrap();
    fs::write(corpus.join("invite.txt"), rig.get("invite")).unwrap();
    copy(&site.data(), &corpus.join("saved"));
    copy(&rig.home(PLAYER), &corpus.join("home"));
}

fn win_a_medal(rig: &mut Rig, address: &Invite) {
    let ended = rig.bot(address, PLAYER, &["--match", "trial", "--strategy", "adaptive-hard"]).finish().json();
    let (home, replay) = (Home::at(rig.home(PLAYER)), open_replay(ended["replay"].as_str().unwrap().as_ref()).unwrap());
    Medals::record(&home, &replay.verify().unwrap()).unwrap();
    let link = rig.server.event("match_ended")["replay_link"].as_str().unwrap().parse().unwrap();
    let write = |label: &mut Label| {
        (label.title, label.bookmarks) = ("Η πολιορκία".into(), vec![Bookmark { tick: 3661 }]);
        label.set_link(&link);
    };
    Label::change(&home, &Label::name_of(&replay), write).unwrap();
}

fn park_a_match(rig: &mut Rig, address: &Invite) {
    let invite = Invite { code: "later".parse().ok(), ..address.clone() };
    let player =
        Client::join(JoinOptions { ready: true, ..JoinOptions::new(invite, PLAYER) }, &Home::at(rig.home(PLAYER)));
    eventually("some play", || player.view().game.clone().filter(|game| game.world.tick() > 300));
    player.request(Request::VotePark(true));
    rig.server.event("match_parked");
    eventually("the dismissal", || matches!(player.view().link, Link::Closed(_)).then_some(()));
}
