//! What 0.2.0 added to a server's folder and to a player's. If one of these fails, change the code and never the file.

use std::fs;

use antfront::home::Home;
use antfront::net::{download, front_page};
use antfront::tools::open_replay;
use antfront_client_core::{Label, Medals};
use antfront_format::protocol::ReplayLink;
use antfront_tests::folders::copy;
use antfront_tests::rig::Folders;
use serde_json::{Value, json};

use super::corpus::{hashes, release};

#[test]
fn a_drain_a_mute_a_result_and_a_parked_match_are_all_still_there() {
    let (corpus, site) = (release("0.2.0"), Folders::default());
    copy(&corpus.join("saved"), &site.data());
    // It would have expired by now, so the copy is parked in the future.
    let parked = site.data().join("parked").read_dir().unwrap().next().unwrap().unwrap().path();
    let mut record: Value = serde_json::from_slice(&fs::read(&parked).unwrap()).unwrap();
    assert!(std::mem::replace(&mut record["parked_unix"], json!(1u64 << 36)).is_i64());
    fs::write(parked, record.to_string()).unwrap();

    let mut rig = site.start("");
    assert_eq!(site.admin(&["status", "--json"]).json()["status"]["draining"], true);
    site.admin(&["undrain"]);
    let stored: Value = serde_json::from_slice(&fs::read(corpus.join("saved/bans.json")).unwrap()).unwrap();
    let log = fs::read_to_string(site.data().join("moderation.log")).unwrap();
    assert_eq!(site.admin(&["bans", "--json"]).json()["bans"][0], stored["bans"][0]);
    assert!(log.starts_with(&fs::read_to_string(corpus.join("saved/moderation.log")).unwrap()));

    let [result] = front_page(&rig.invite).unwrap().results.try_into().unwrap();
    let label = corpus.join("home/labels").read_dir().unwrap().next().unwrap().unwrap().file_name();
    let link = Label::read(&Home::at(corpus.join("home")), label.to_str().unwrap()).unwrap().link().unwrap();
    let shared = ReplayLink::new(&rig.invite, result.replay.unwrap());
    assert_eq!(
        link.to_string().rsplit('/').next(),
        shared.to_string().rsplit('/').next(),
        "an old link has the same key"
    );
    assert_eq!(download(&shared).unwrap().last_tick() / 30, result.seconds);

    copy(&corpus.join("home"), &rig.home("Zoë"));
    let mut player = rig.join("Zoë", "--match later");
    assert_eq!(
        rig.server.event_where(|it| it["event"] == "match_resumed" && it["match"] == "later")["tick"],
        record["tick"]
    );
    assert_eq!(player.event("rejoined")["tick"], record["tick"]);
}

#[test]
fn a_medal_a_title_and_a_bookmark_are_still_there() {
    let (corpus, home) = (release("0.2.0"), Home::at(release("0.2.0").join("home")));
    assert!(Medals::read(&home).unwrap().best(&"survival".parse().unwrap()).is_some());
    let path = hashes(&corpus).into_keys().find(|path| path.starts_with("home/") && path.contains("_trial_")).unwrap();
    let label = Label::read(&home, &Label::name_of(&open_replay(&corpus.join(path)).unwrap())).unwrap();
    assert_eq!((label.title.as_str(), label.bookmarks[0].tick), ("Η πολιορκία", 3661));
}
