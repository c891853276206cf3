//! A client's key, trusted certificates and seats, when their files are damaged or from a newer version.

use std::fs;
use std::path::{Path, PathBuf};

use antfront_format::protocol::Invite;
use antfront_tests::rig::Rig;
use serde_json::{Value, json};

const SPOILT: [(&str, &str); 2] = [("{\"vers", "it is damaged"), ("{\"version\": 2}", "a newer Antfront wrote it")];

/// Ada has been killed in a match, and has left one file of each kind.
fn after_a_crash() -> Rig {
    let rig = Rig::start(&["--players", "1", "--bots", "turtle"]);
    rig.bot(&rig.invite, "Ada", &[]).event("status");
    rig
}

fn only_file(folder: &Path, extension: &str) -> PathBuf {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    let [path] = paths.filter(|path| path.extension().unwrap() == extension).collect::<Vec<_>>().try_into().unwrap();
    path
}

#[test]
fn a_key_that_cannot_be_used_is_reported_and_kept_and_the_seat_is_taken_back() {
    let rig = after_a_crash();
    let path = rig.home("Ada").join("client.key");
    for (text, cause) in SPOILT {
        fs::write(&path, text).unwrap();
        let mut bot = rig.bot(&rig.invite, "Ada", &[]);
        bot.event("rejoined");
        assert!(bot.wait_for_log("client.key").contains(cause));
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_seat_that_cannot_be_read_is_reported_and_kept() {
    let rig = after_a_crash();
    let path = only_file(&rig.home("Ada").join("seats"), "json");
    for (text, cause) in SPOILT {
        fs::write(&path, text).unwrap();
        let refused = rig.bot(&rig.invite, "Ada", &[]).finish();
        assert!(refused.stderr.contains(cause) && refused.stderr.contains("full"), "{refused:?}");
        assert_eq!(fs::read_to_string(&path).unwrap(), text);
    }
}

#[test]
fn a_pin_that_cannot_be_read_trusts_nobody_until_a_full_invite_sets_it_aside() {
    let rig = after_a_crash();
    let bare = Invite { fingerprint: None, ..rig.invite.clone() };
    let path = only_file(&rig.home("Ada").join("known-servers"), "json");
    for ((text, cause), aside) in SPOILT.into_iter().zip(["unreadable", "2.unreadable"]) {
        fs::write(&path, text).unwrap();
        let refused = rig.bot(&bare, "Ada", &[]).finish();
        assert!(refused.status == Some(1) && refused.stderr.contains(cause), "{refused:?}");
        rig.bot(&rig.invite, "Ada", &[]).event("joined");
        assert_eq!(fs::read_to_string(path.with_extension(aside)).unwrap(), text);
    }
}

/// The corpus cannot show this, since a pin is for one port.
#[test]
fn a_pin_keeps_the_name_and_the_form_that_released_versions_gave_it() {
    let rig = after_a_crash();
    let (address, fingerprint) = (rig.invite.address(), rig.invite.fingerprint.unwrap());
    let name = format!("known-servers/{}.json", antfront_format::secret::digest_of(address.as_bytes()));
    let stored: Value = serde_json::from_slice(&fs::read(rig.home("Ada").join(name)).unwrap()).unwrap();
    assert_eq!(stored, json!({ "version": 1, "address": address, "fingerprint": fingerprint.to_string() }));
}
