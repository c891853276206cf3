//! Records this version's folder of `tests/corpus/`, once. CONTRIBUTING.md says when.

mod folders;
mod matches;

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use antfront_format::replay::EXTENSION;
use antfront_tests::programs;
use serde_json::json;

fn main() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("corpus").join(env!("CARGO_PKG_VERSION"));
    assert!(!folder.join("replays").exists(), "{} is frozen. A new corpus needs a new version", folder.display());
    fs::create_dir_all(folder.join("replays")).unwrap();
    std::env::set_current_dir(&folder).unwrap();

    for plan in &matches::PLANS {
        fs::write(format!("replays/{}.{EXTENSION}", plan.name), matches::record(plan)).unwrap();
    }
    folders::record(&folder);

    let mut expected = BTreeMap::new();
    for shelf in ["replays", "saved/replays", "home/replays"] {
        for replay in fs::read_dir(shelf).unwrap().map(Result::unwrap) {
            let (path, verified) =
                (format!("{shelf}/{}", replay.file_name().display()), programs::verify(&replay.path()));
            expected.insert(path, json!({ "ticks": verified["ticks"], "hash": verified["hash"] }));
        }
    }
    fs::write("hashes.json", format!("{:#}\n", json!(expected))).unwrap();
    println!("Recorded {}", folder.display());
}
