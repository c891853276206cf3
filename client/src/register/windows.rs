//! Keys in the user's own part of the registry.

use antfront_format::replay::EXTENSION;

use super::{Done, call};

const CLASSES: &str = r"HKCU\Software\Classes";
const SCHEME: &str = "antfront";
const FILE_TYPE: &str = "Antfront.Replay";

pub(super) fn register(program: &str) -> Done {
    let set = |key: &str, name: &[&str], value: &str| {
        call("reg", [&["add", &format!(r"{CLASSES}\{key}"), "/f", "/d", value], name].concat())
    };
    // After `--`, nothing in a link can pass for a flag.
    let command = format!(r#""{program}" open -- "%1""#);
    for (class, title) in [(SCHEME, "URL:Antfront invite"), (FILE_TYPE, "Antfront replay")] {
        set(class, &["/ve"], title)?;
        set(&format!(r"{class}\shell\open\command"), &["/ve"], &command)?;
    }
    set(SCHEME, &["/v", "URL Protocol"], "")?;
    set(&format!(".{EXTENSION}"), &["/ve"], FILE_TYPE)
}

pub(super) fn unregister() -> Done {
    let keys = [SCHEME, FILE_TYPE, &format!(".{EXTENSION}")].map(|class| format!(r"{CLASSES}\{class}"));
    keys.iter().filter(|key| call("reg", ["query", key]).is_ok()).try_for_each(|key| call("reg", ["delete", key, "/f"]))
}
