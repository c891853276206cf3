//! A desktop entry, an icon and a file type, as freedesktop.org lays them down.

use std::fs;
use std::path::Path;

use super::{Done, call, removed};

const ENTRY: &str = "applications/antfront.desktop";
const FILES: [(&str, &str); 3] = [
    (ENTRY, include_str!("../../../deploy/antfront.desktop")),
    ("icons/hicolor/scalable/apps/antfront.svg", include_str!("../../../deploy/antfront.svg")),
    ("mime/packages/antfront.xml", include_str!("../../../deploy/antfront-mime.xml")),
];

pub(super) fn register(program: &str, data: &Path) -> Done {
    for (name, text) in FILES {
        let (path, text) = (data.join(name), text.replace("Exec=antfront", &format!("Exec={}", quoted(program))));
        let written = path.parent().map_or(Ok(()), fs::create_dir_all).and_then(|()| fs::write(&path, text));
        written.map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    refresh(data)
}

pub(super) fn unregister(data: &Path) -> Done {
    let was_registered = data.join(ENTRY).exists();
    for path in FILES.map(|(name, _)| data.join(name)) {
        removed(&path, fs::remove_file(&path))?;
    }
    if was_registered { refresh(data) } else { Ok(()) }
}

fn refresh(data: &Path) -> Done {
    let refreshed = call("update-mime-database", [data.join("mime")])
        .and_then(|()| call("update-desktop-database", [data.join("applications")]));
    refreshed.map_err(|cause| format!("{cause}. It comes with the package shared-mime-info or desktop-file-utils"))
}

/// A command is unescaped twice: as a value of the entry, and then much as by a shell. `xdg-open` does neither, so a
/// plain path is left bare.
fn quoted(path: &str) -> String {
    if path.chars().all(|letter| letter.is_alphanumeric() || "/._-+".contains(letter)) {
        return path.into();
    }
    let escape = |letter| match letter {
        '\\' => r"\\\\".into(),
        '"' | '`' | '$' => format!(r"\\{letter}"),
        '%' => "%%".into(),
        _ => letter.to_string(),
    };
    format!("\"{}\"", path.chars().map(escape).collect::<String>())
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_path_stays_one_word() {
        assert_eq!(super::quoted("/opt/ants-0.2/antfront"), "/opt/ants-0.2/antfront");
        assert_eq!(super::quoted(r#"/my games/$5 "a" 1%\x"#), r#""/my games/\\$5 \\"a\\" 1%%\\\\x""#);
    }
}
