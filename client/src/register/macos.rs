//! A small application that starts the game. macOS hands links and files only to those, and as events, not arguments.

use std::fs;
use std::path::Path;

use antfront_format::replay::EXTENSION;
use serde_json::json;

use super::{Done, call, removed};

const APPLICATION: &str = "Applications/Antfront.app";
const LAUNCH_SERVICES: &str =
    "/System/Library/Frameworks/CoreServices.framework/Frameworks/LaunchServices.framework/Support/lsregister";
const SCRIPT: &str = r#"
on startGame(rest_of_command)
    do shell script quoted form of PROGRAM & " open " & rest_of_command & " >/dev/null 2>&1 &"
end startGame
on run
    startGame("")
end run
on open location address
    startGame("-- " & quoted form of address)
end open location
on open dropped
    startGame("-- " & quoted form of POSIX path of item 1 of dropped)
end open
"#;

pub(super) fn register(program: &str, home: &Path) -> Done {
    fs::create_dir_all(home.join("Applications")).map_err(|error| format!("cannot make ~/Applications: {error}"))?;
    let application = home.join(APPLICATION).to_string_lossy().into_owned();
    // AppleScript escapes a string as JSON does.
    call("osacompile", ["-o", &application, "-e", &SCRIPT.replace("PROGRAM", &json!(program).to_string())])?;
    let list = format!("{application}/Contents/Info.plist");
    for (key, value) in [
        ("CFBundleURLTypes", json!([{ "CFBundleURLName": "Antfront invite", "CFBundleURLSchemes": ["antfront"] }])),
        ("CFBundleDocumentTypes", json!([{ "CFBundleTypeExtensions": [EXTENSION], "CFBundleTypeRole": "Viewer" }])),
    ] {
        call("plutil", ["-replace", key, "-json", &value.to_string(), &list])?;
    }
    call("plutil", ["-replace", "CFBundleIdentifier", "-string", "game.antfront.opener", &list])?;
    // Changing the list has broken the signature that it was compiled with.
    call("codesign", ["--force", "--sign", "-", &application])?;
    call(LAUNCH_SERVICES, ["-f", &application])
}

pub(super) fn unregister(home: &Path) -> Done {
    let application = home.join(APPLICATION);
    removed(&application, fs::remove_dir_all(&application))
}
