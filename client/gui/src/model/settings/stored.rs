//! Reading and writing `settings.toml` without ever losing what it held.

use antfront_client_core::store::{SETTINGS, Shelf, Store};
use antfront_sim::text_file::TextFile;

use super::values::Settings;

const MAX_BYTES: u64 = 256 * 1024;

#[derive(Default)]
pub struct SettingsFile {
    /// Set when a file that could not be used is still in place: saving would destroy it.
    leave_alone: bool,
    /// Whether the player, or an earlier start, has chosen a level of detail.
    pub has_detail: bool,
}

impl SettingsFile {
    /// If the settings are damaged, gives the defaults and a message for the player.
    pub fn open(store: &dyn Store) -> (Self, Settings, Option<String>) {
        let problem = match read(store) {
            Ok(Ok((settings, table))) => {
                return (Self { leave_alone: false, has_detail: table.contains_key("low_detail") }, settings, None);
            }
            Err(error) => Err(format!("cannot be read ({error})")),
            Ok(Err(damage)) => match store.set_aside(Shelf::Settings, SETTINGS) {
                Ok(kept) => {
                    Ok(format!("was damaged ({damage}). It is kept as {}", store.describe(Shelf::Settings, &kept)))
                }
                Err(error) => Err(format!("is damaged ({damage}) and cannot be set aside ({error})")),
            },
        };
        let file = Self { leave_alone: problem.is_err(), has_detail: false };
        let message = match problem {
            Ok(what) => format!("Your settings file {what}, and the usual settings are in use."),
            Err(what) => format!("{} {what}. Changes to settings will not be saved.", place(store)),
        };
        (file, Settings::default(), Some(message))
    }

    pub fn save(&self, store: &dyn Store, settings: &Settings) -> Result<(), String> {
        if self.leave_alone {
            return Ok(());
        }
        write(store, settings).map_err(|error| format!("Settings cannot be saved to {}: {error}.", place(store)))
    }
}

/// For a shell that needs the name before the window opens.
pub fn stored_name(store: &dyn Store) -> String {
    read(store).ok().and_then(Result::ok).map(|(settings, _)| settings).unwrap_or_default().name
}

/// For a shell that asks for the name before the window opens. A file that cannot be used is left for the window to
/// report.
pub fn store_name(store: &dyn Store, name: &str) {
    if let Ok(Ok((_, mut table))) = read(store) {
        table.insert("name".into(), name.into());
        write(store, &table).ok();
    }
}

fn place(store: &dyn Store) -> String {
    store.describe(Shelf::Settings, SETTINGS)
}

fn write(store: &dyn Store, contents: &impl serde::Serialize) -> std::io::Result<()> {
    let text = toml::to_string(contents).map_err(std::io::Error::other)?;
    store.write(Shelf::Settings, SETTINGS, text.as_bytes())
}

/// The inner error is damage. A missing file reads as an empty one.
fn read(store: &dyn Store) -> std::io::Result<Result<(Settings, toml::Table), String>> {
    Ok(parse(&store.read(Shelf::Settings, SETTINGS, MAX_BYTES + 1)?.unwrap_or_default()))
}

fn parse(bytes: &[u8]) -> Result<(Settings, toml::Table), String> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err(format!("it is over {} kB", MAX_BYTES / 1024));
    }
    let file = TextFile::read(SETTINGS, bytes).map_err(|_| "it is not UTF-8 text")?;
    let text = file.text();
    let explain = |error: toml::de::Error| {
        let before = error.span().map_or(&[][..], |span| &text.as_bytes()[..span.start.min(text.len())]);
        let line = before.iter().filter(|&&byte| byte == b'\n').count() + 1;
        format!("line {line}: {}", error.message().trim().escape_debug().to_string().replace("\\\"", "\""))
    };
    let settings: Settings = toml::from_str(text).map_err(explain)?;
    Ok((settings.within_limits(), toml::from_str(text).map_err(explain)?))
}

#[cfg(test)]
mod tests {
    use antfront_client_core::store::MemoryStore;
    use bevy::input::keyboard::KeyCode;

    use super::*;
    use crate::model::settings::{Action, Bindings, Reach};

    fn store_holding(contents: &[u8]) -> MemoryStore {
        let store = MemoryStore::default();
        store.write(Shelf::Settings, SETTINGS, contents).unwrap();
        store
    }

    fn contents(store: &MemoryStore, name: &str) -> Vec<u8> {
        store.read(Shelf::Settings, name, u64::MAX).unwrap().unwrap()
    }

    #[test]
    fn settings_come_back_as_they_were_saved() {
        let store = MemoryStore::default();
        let (file, mut settings, message) = SettingsFile::open(&store);
        assert_eq!(message, None);
        settings.name = "Ζωή".into();
        settings.volume = 0.25;
        settings.keys.bind(Action::Pause, KeyCode::F9);
        file.save(&store, &settings).unwrap();
        assert_eq!(SettingsFile::open(&store).1, settings);
    }

    #[test]
    fn a_name_given_before_the_first_start_chooses_nothing_else() {
        let store = MemoryStore::default();
        assert_eq!(stored_name(&store), "Player");
        store_name(&store, "Ada");
        let (file, settings, _) = SettingsFile::open(&store);
        assert_eq!((settings.name.as_str(), file.has_detail), ("Ada", false));
        assert_eq!(stored_name(&store), "Ada");
    }

    #[test]
    fn the_settings_of_every_release_still_apply() {
        let settings = parse(include_bytes!("../../../../../tests/corpus/0.1.0/settings.toml")).unwrap().0;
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

        let settings = parse(include_bytes!("../../../../../tests/corpus/0.2.0/settings.toml")).unwrap().0;
        let (server, host_address) = ("https://ants.example.org/".into(), "https://tunnel.example.org".into());
        let mut expected = Settings { server, host_address, ..expected };
        let added = [Action::SendAll, Action::Dig, Action::Follow, Action::Bookmark];
        for (action, key) in added.into_iter().zip([KeyCode::F5, KeyCode::F6, KeyCode::F7, KeyCode::F8]) {
            expected.keys.bind(action, key);
        }
        assert_eq!(settings, expected);
    }

    #[test]
    fn keys_of_a_newer_version_are_kept() {
        let store =
            store_holding(b"\xef\xbb\xbfweather = true\r\nvolume = 1\r\n[keys]\r\nswim = ['K']\n[mods]\na = 1\n");
        let (file, settings, message) = SettingsFile::open(&store);
        assert_eq!((message, settings.volume), (None, 1.0));
        file.save(&store, &settings).unwrap();
        let saved: toml::Table = toml::from_slice(&contents(&store, SETTINGS)).unwrap();
        assert_eq!(saved["weather"].as_bool(), Some(true));
        assert_eq!(saved["keys"]["swim"][0].as_str(), Some("K"));
        assert_eq!(saved["mods"]["a"].as_integer(), Some(1));
    }

    #[test]
    fn each_damaged_file_is_set_aside_under_its_own_name() {
        let store = MemoryStore::default();
        let huge = vec![b'#'; 300_000];
        let damaged: [&[u8]; 5] = [b"name = \"cut", b"\xff\x00", b"volume = 'loud'", b"[keys]\nping = 'Nope'", &huge];
        for (place, damaged) in damaged.into_iter().enumerate() {
            store.write(Shelf::Settings, SETTINGS, damaged).unwrap();
            let (file, settings, message) = SettingsFile::open(&store);
            file.save(&store, &settings).unwrap();
            let kept = format!("settings.damaged-{}.toml", place + 1);
            assert_eq!(settings, Settings::default());
            assert!(message.unwrap().contains(&kept));
            assert_eq!(contents(&store, &kept), damaged);
        }
    }

    #[test]
    fn numbers_out_of_range_cannot_make_the_game_unusable() {
        let settings = SettingsFile::open(&store_holding(b"ui_scale = 0.0\nvolume = nan\neffects_volume = 1e30")).1;
        assert_eq!((settings.ui_scale, settings.effects_volume), (0.75, 1.0));
        assert_eq!(settings.volume, Settings::default().volume);
    }
}
