//! Holds the layout that docs/architecture.md describes, and shows that each check can fail.

mod imports;
mod rules;

use std::path::PathBuf;
use std::process::Command;

use imports::Crate;

/// Each crate with its folder. A crate uses only those before it.
const CRATES: [(&str, &str); 9] = [
    ("antfront-sim", "shared/sim"),
    ("antfront-format", "shared/format"),
    ("antfront-shared", "shared"),
    ("antfront-server-core", "server/core"),
    ("antfront-client-core", "client/core"),
    ("antfront-gui", "client/gui"),
    ("antfront-web", "client/web"),
    ("antfront-server", "server"),
    ("antfront", "client"),
];
/// This many of the first build for a browser.
const PORTABLE: usize = 7;
const NATIVE_ONLY: [&str; 3] = ["clap", "quinn", "tokio"];

const WINDOW_LAYERS: [&str; 7] = ["theme", "model", "field", "hud", "widgets", "screens", "app"];

fn root() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("..")
}

fn source_of(folder: &str) -> Crate {
    Crate::read(&root().join(folder).join("src"))
}

/// Every crate that is linked into `package` for that target.
fn dependencies(package: &str, target: &str) -> Vec<String> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["tree", "--locked", "--edges", "normal", "--prefix", "none", "--package", package, "--target", target]);
    let listed = cargo.current_dir(root()).output().unwrap();
    assert!(listed.status.success(), "{}", String::from_utf8_lossy(&listed.stderr));
    let text = String::from_utf8(listed.stdout).unwrap();
    text.lines().skip(1).filter_map(|line| line.split(' ').next()).map(String::from).collect()
}

fn native_only_among(dependencies: &[String]) -> Vec<&'static str> {
    NATIVE_ONLY.into_iter().filter(|name| dependencies.iter().any(|found| found == name)).collect()
}

#[track_caller]
fn assert_none(breaches: Vec<String>) {
    assert!(breaches.is_empty(), "\n{}", breaches.join("\n"));
}

#[test]
fn the_windows_modules_import_only_lower_layers() {
    assert_none(rules::upward_imports(&source_of("client/gui"), &WINDOW_LAYERS));
}

#[test]
fn no_screen_imports_another() {
    assert_none(rules::imports_between_children(&source_of("client/gui"), "screens"));
}

#[test]
fn no_ring_of_imports_passes_through_a_folder() {
    let rings = |(_, folder)| rules::rings(&source_of(folder)).into_iter().map(move |ring| format!("{folder}: {ring}"));
    assert_none(CRATES.into_iter().flat_map(rings).collect());
}

#[test]
fn what_builds_for_a_browser_has_no_native_library_and_no_later_crate_under_it() {
    for (index, (package, _)) in CRATES.iter().enumerate().take(PORTABLE) {
        for target in ["wasm32-unknown-unknown", "x86_64-unknown-linux-gnu"] {
            let under = dependencies(package, target);
            assert_eq!(native_only_among(&under), [""; 0], "under {package}, for {target}");
            let later = CRATES[index..].iter().find(|(later, _)| under.iter().any(|found| found == later));
            assert_eq!(later, None, "under {package}");
        }
    }
    let server = dependencies("antfront-server", "x86_64-unknown-linux-gnu");
    assert_eq!(native_only_among(&server), NATIVE_ONLY, "the check finds them where they are");
}

/// A small crate that keeps every rule, with `line` added to one of its files.
fn sample_with(file: &str, line: &str) -> Crate {
    let files = [
        ("lib.rs", "pub use screens::Menu;"),
        ("model/mod.rs", "pub use scene::*;"),
        ("model/scene.rs", "pub struct Scene;"),
        ("screens/mod.rs", "pub use self::menu::Menu;"),
        ("screens/menu.rs", "use crate::model::Scene; pub struct Menu;"),
        ("screens/lab/mod.rs", "use super::super::model; pub fn open(_: model::Scene) {}"),
    ];
    let files = files.map(|(name, text)| (name, format!("{text} {}", if name == file { line } else { "" })));
    Crate::of(files.iter().map(|(name, text)| (*name, text.as_str())))
}

fn breaches(code: &Crate) -> [Vec<String>; 3] {
    let layers = rules::upward_imports(code, &["model", "screens"]);
    [layers, rules::imports_between_children(code, "screens"), rules::rings(code)]
}

#[test]
fn an_upward_import_is_caught_however_it_is_written() {
    assert_eq!(breaches(&sample_with("model/scene.rs", "mod tests { use crate::Menu; }")), [[""; 0]; 3]);
    for line in [
        "use crate::screens::menu::Menu;",
        "use crate::{Menu as Other};",
        "use super::super::screens::*; fn show(_: Menu) {}",
        "fn show() { let _ = crate::screens::Menu; }",
        r#"fn show() { println!("{:?}", crate::Menu); }"#,
    ] {
        let [layers, _, rings] = breaches(&sample_with("model/scene.rs", line));
        assert_eq!(layers, ["model::scene imports screens::menu"], "{line}");
        assert_eq!(rings[0], "model::scene imports screens::menu, and screens::menu imports model::scene", "{line}");
    }
}

#[test]
fn a_screen_that_imports_another_is_caught() {
    let [layers, screens, rings] = breaches(&sample_with("screens/lab/mod.rs", "use super::Menu;"));
    assert_eq!((layers.len(), rings.len()), (0, 0));
    assert_eq!(screens, ["screens::lab imports screens::menu"]);
}

#[test]
fn a_list_of_layers_that_has_gone_stale_is_caught() {
    let breaches = rules::upward_imports(&sample_with("", ""), &["theme", "screens"]);
    assert_eq!(breaches, ["the layer theme no longer exists", "model is in no layer"]);
}
