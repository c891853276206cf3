//! Reading and writing `settings.toml` without ever losing what it held.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};

use antfront_server::storage::write_private;

use super::Settings;

const NAME: &str = "settings.toml";
const MAX_BYTES: u64 = 256 * 1024;

pub struct SettingsFile {
    folder: PathBuf,
    /// Set when a file that could not be used is still in place: saving would destroy it.
    leave_alone: bool,
}

impl SettingsFile {
    /// Reads the settings in `folder`. If they are damaged, gives the defaults and a message for the player.
    pub fn open(folder: &Path) -> (Self, Settings, Option<String>) {
        let mut file = Self { folder: folder.to_owned(), leave_alone: false };
        let path = folder.join(NAME);
        let problem = match read(&path).map(|bytes| parse(&bytes)) {
            Ok(Ok(settings)) => return (file, settings, None),
            Err(error) if error.kind() == ErrorKind::NotFound => return (file, Settings::default(), None),
            Err(error) => Err(format!("cannot be read ({error})")),
            Ok(Err(damage)) => match set_aside(&path) {
                Ok(kept) => Ok(format!("was damaged ({damage}). It is kept as {}", kept.display())),
                Err(error) => Err(format!("is damaged ({damage}) and cannot be set aside ({error})")),
            },
        };
        file.leave_alone = problem.is_err();
        let message = match problem {
            Ok(what) => format!("Your settings file {what}, and the usual settings are in use."),
            Err(what) => format!("{} {what}. Changes to settings will not be saved.", path.display()),
        };
        (file, Settings::default(), Some(message))
    }

    pub fn is_missing(&self) -> bool {
        !self.folder.join(NAME).exists()
    }

    /// Replaces the file in one step, so that a crash leaves either the old settings or the new.
    pub fn save(&self, settings: &Settings) -> Result<(), String> {
        if self.leave_alone {
            return Ok(());
        }
        let path = self.folder.join(NAME);
        let written = toml::to_string(settings).map_err(io::Error::other).and_then(|text| write_private(&path, text));
        written.map_err(|error| format!("Settings cannot be saved to {}: {error}.", path.display()))
    }
}

fn read(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

fn parse(bytes: &[u8]) -> Result<Settings, String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is over {} kB", MAX_BYTES / 1024));
    }
    let text = str::from_utf8(bytes).map_err(|_| "it is not UTF-8 text")?.trim_start_matches('\u{feff}');
    let settings: Settings = toml::from_str(text).map_err(|error| {
        let before = error.span().map_or(&[][..], |span| &text.as_bytes()[..span.start.min(text.len())]);
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        format!("line {line}: {}", error.message().trim().escape_debug().to_string().replace("\\\"", "\""))
    })?;
    Ok(settings.within_limits())
}

/// Renames the file to the first name that no earlier damaged file has.
fn set_aside(path: &Path) -> io::Result<PathBuf> {
    let mut names = (1..=1000).map(|number| path.with_file_name(format!("settings.damaged-{number}.toml")));
    let kept = names.find(|name| !name.exists()).ok_or(ErrorKind::AlreadyExists)?;
    fs::rename(path, &kept)?;
    Ok(kept)
}

#[cfg(test)]
mod tests {
    use bevy::input::keyboard::KeyCode;
    use tempfile::TempDir;

    use super::super::{Action, Bindings, Reach};
    use super::*;

    fn folder_holding(contents: &[u8]) -> TempDir {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join(NAME), contents).unwrap();
        folder
    }

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let home = TempDir::new().unwrap();
        let folder = home.path().join("not yet there");
        let (file, mut settings, message) = SettingsFile::open(&folder);
        assert_eq!(message, None);
        settings.name = "Ζωή".into();
        settings.volume = 0.25;
        settings.keys.bind(Action::Pause, KeyCode::F9);
        file.save(&settings).unwrap();
        assert_eq!(SettingsFile::open(&folder).1, settings);
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1, "a draft was left behind");
    }

    #[test]
    fn the_settings_of_the_first_release_still_apply() {
        let settings = parse(include_bytes!("../../../../../tests/corpus/0.1.0/settings.toml")).unwrap();
        let mut keys = Bindings::default();
        keys.bind(Action::Pause, KeyCode::F9);
        keys.bind(Action::ShutAll, KeyCode::Numpad0);
        let expected = Settings {
            name: "Ζωή".into(),
            volume: 0.5,
            effects_volume: 0.75,
            interface_volume: 0.25,
            fullscreen: true,
            ui_scale: 1.25,
            reduced_motion: true,
            low_detail: true,
            edge_pan: false,
            find_lan_games: false,
            who_can_join: Reach::ThisComputer,
            tutorial_offered: true,
            keys,
            ..Settings::default()
        };
        assert_eq!(settings, expected);
    }

    #[test]
    fn keys_of_a_newer_version_are_kept() {
        let folder =
            folder_holding(b"\xef\xbb\xbfweather = true\r\nvolume = 1\r\n[keys]\r\ndig = ['K']\n[mods]\na = 1\n");
        let (file, settings, message) = SettingsFile::open(folder.path());
        assert_eq!((message, settings.volume), (None, 1.0));
        file.save(&settings).unwrap();
        let saved: toml::Table = fs::read_to_string(folder.path().join(NAME)).unwrap().parse().unwrap();
        assert_eq!(saved["weather"].as_bool(), Some(true));
        assert_eq!(saved["keys"]["dig"][0].as_str(), Some("K"));
        assert_eq!(saved["mods"]["a"].as_integer(), Some(1));
    }

    #[test]
    fn each_damaged_file_is_set_aside_under_its_own_name() {
        let folder = TempDir::new().unwrap();
        let huge = vec![b'#'; 300_000];
        let damaged: [&[u8]; 5] = [b"name = \"cut", b"\xff\x00", b"volume = 'loud'", b"[keys]\nping = 'Nope'", &huge];
        for (place, contents) in damaged.into_iter().enumerate() {
            fs::write(folder.path().join(NAME), contents).unwrap();
            let (file, settings, message) = SettingsFile::open(folder.path());
            file.save(&settings).unwrap();
            let kept = format!("settings.damaged-{}.toml", place + 1);
            assert_eq!(settings, Settings::default());
            assert!(message.unwrap().contains(&kept));
            assert_eq!(fs::read(folder.path().join(kept)).unwrap(), contents);
        }
    }

    #[test]
    fn numbers_out_of_range_cannot_make_the_game_unusable() {
        let folder = folder_holding(b"ui_scale = 0.0\nvolume = nan\neffects_volume = 1e30");
        let settings = SettingsFile::open(folder.path()).1;
        assert_eq!((settings.ui_scale, settings.effects_volume), (0.75, 1.0));
        assert_eq!(settings.volume, Settings::default().volume);
    }
}
