//! The links that open replays.

use antfront::home::Home;
use antfront::net::Client;
use antfront_client_core::{Connection, JoinOptions};
use antfront_format::protocol::{Audience, Request};
use antfront_tests::programs::{self, Finished, eventually};
use antfront_tests::rig::{Folders, Rig};

const DUEL: &str = "--players 1 --bots rusher --seed 1";

fn antfront(rig: &Rig, words: &[&str]) -> Finished {
    programs::run(programs::client(&rig.home("viewer")).args(words))
}

/// Ada talks and pings in the private match `den`, and resigns. Gives the link that she and the host were told.
fn play_a_match(rig: &mut Rig) -> Option<String> {
    let invite = antfront_format::protocol::Invite { code: Some("den".parse().unwrap()), ..rig.invite.clone() };
    let options = JoinOptions { ready: true, ..JoinOptions::new(invite, "Ada") };
    let ada = Client::join(options, &Home::at(rig.home("Ada")));
    eventually("a second of play", || ada.view().game.as_ref().filter(|game| game.world.tick() > 30).map(drop));
    for (text, audience) in [("good luck", Audience::All), ("our secret plan", Audience::Team)] {
        ada.request(Request::Chat { text: text.into(), audience });
    }
    let nest = ada.view().game.as_ref().unwrap().world.map().nests[0];
    ada.request(Request::Ping(nest));
    ada.request(Request::Resign);
    let link = rig.server.event("match_ended")["replay_link"].as_str().map(String::from);
    let key = ada.view().game.as_ref().unwrap().replay_key;
    assert_eq!(key.map(|key| key.to_string()).as_deref(), link.as_ref().and_then(|link| link.rsplit('/').next()));
    link
}

#[test]
fn a_link_gives_the_match_without_what_was_private_even_after_a_restart() {
    let folders = Folders::default();
    let mut rig = folders.start(DUEL);
    let link = play_a_match(&mut rig).unwrap();
    let file = folders.replays().remove(0);
    let file = file.to_str().unwrap();
    assert!(antfront(&rig, &["inspect", file, "--notes"]).stdout.contains("our secret plan"));

    let address = rig.get("address").to_owned();
    rig.server.kill();
    let rig = folders.start(&format!("{DUEL} --listen {address}"));
    let [by_file, by_link] = [file, &format!(" <{link}?at=0:01>.")].map(|it| antfront(&rig, &["verify", it, "--json"]));
    assert_eq!((by_link.status, &by_link.stdout), (Some(0), &by_file.stdout), "{by_link:?}");
    let notes = antfront(&rig, &["inspect", &link, "--notes"]).stdout;
    assert!(notes.contains("good luck") && !notes.contains("secret") && !notes.contains("marked"), "{notes}");
    assert!(antfront(&rig, &["inspect", &link, "--json"]).stdout.contains(r#""match":"shared""#));

    let guess = format!("{}{}", &link[..link.len() - 1], if link.ends_with('0') { 1 } else { 0 });
    let refused = antfront(&rig, &["verify", &guess]);
    assert!(refused.status == Some(2) && refused.stderr.contains("no such replay"), "{refused:?}");
}

#[test]
fn a_host_can_turn_links_off_and_old_ones_then_fail() {
    let folders = Folders::default();
    let mut rig = folders.start(DUEL);
    let link = play_a_match(&mut rig).unwrap();
    let address = rig.get("address").to_owned();
    folders.wait_until_no_match_is_saved();
    rig.server.kill();

    let mut rig = folders.start(&format!("{DUEL} --listen {address} --share-replays=false"));
    assert!(antfront(&rig, &["verify", &link]).stderr.contains("does not share its replays"));
    assert_eq!(play_a_match(&mut rig), None);
}
