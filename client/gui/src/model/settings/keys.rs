//! What a key can do, and which key does it.

use std::collections::BTreeMap;

use antfront_sim::Caste;
use bevy::input::keyboard::KeyCode::{self, *};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    Door(Caste),
    Feed(Caste),
    ShutAll,
    NextChamber,
    PreviousTarget,
    NextTarget,
    Send,
    SendAll,
    Dig,
    Cancel,
    PanUp,
    PanDown,
    PanLeft,
    PanRight,
    ZoomIn,
    ZoomOut,
    Home,
    Overview,
    JumpToAlert,
    NextNest,
    Ping,
    Chat,
    TeamChat,
    Pause,
    StepBack,
    StepForward,
    Slower,
    Faster,
    Follow,
    Bookmark,
}

struct Entry {
    action: Action,
    /// In the settings file.
    name: &'static str,
    /// For people.
    label: &'static str,
    usual: KeyCode,
}

const fn entry(action: Action, name: &'static str, label: &'static str, usual: KeyCode) -> Entry {
    Entry { action, name, label, usual }
}

#[rustfmt::skip]
const GROUPS: [(&str, &[Entry]); 6] = [
    ("Doors", &[
        entry(Action::Door(Caste::Worker), "door-worker", "Workers' door", Digit1),
        entry(Action::Door(Caste::Soldier), "door-soldier", "Soldiers' door", Digit2),
        entry(Action::Door(Caste::TrapJaw), "door-trap-jaw", "Trap-jaws' door", Digit3),
        entry(Action::Door(Caste::Spitter), "door-spitter", "Spitters' door", Digit4),
        entry(Action::Door(Caste::Major), "door-major", "Majors' door", Digit5),
        entry(Action::ShutAll, "shut-all", "Shut the fighters in", Space),
    ]),
    ("Feeding", &[
        entry(Action::Feed(Caste::Worker), "feed-worker", "Feed workers", KeyQ),
        entry(Action::Feed(Caste::Soldier), "feed-soldier", "Feed soldiers", KeyW),
        entry(Action::Feed(Caste::TrapJaw), "feed-trap-jaw", "Feed trap-jaws", KeyE),
        entry(Action::Feed(Caste::Spitter), "feed-spitter", "Feed spitters", KeyR),
        entry(Action::Feed(Caste::Major), "feed-major", "Feed majors", KeyT),
    ]),
    ("Sending", &[
        entry(Action::NextChamber, "next-chamber", "Select a chamber", KeyC),
        entry(Action::PreviousTarget, "previous-target", "Previous destination", KeyA),
        entry(Action::NextTarget, "next-target", "Next destination", KeyD),
        entry(Action::Send, "send", "Send it there", KeyS),
        entry(Action::SendAll, "send-all", "Send all fighters", KeyF),
        entry(Action::Dig, "dig", "Dig a chamber", KeyV),
        entry(Action::Cancel, "cancel", "Cancel", KeyX),
    ]),
    ("Camera", &[
        entry(Action::PanUp, "pan-up", "Pan up", ArrowUp),
        entry(Action::PanDown, "pan-down", "Pan down", ArrowDown),
        entry(Action::PanLeft, "pan-left", "Pan left", ArrowLeft),
        entry(Action::PanRight, "pan-right", "Pan right", ArrowRight),
        entry(Action::ZoomIn, "zoom-in", "Zoom in", Equal),
        entry(Action::ZoomOut, "zoom-out", "Zoom out", Minus),
        entry(Action::Home, "home", "Go to your nest", KeyH),
        entry(Action::Overview, "overview", "Whole map", KeyO),
        entry(Action::JumpToAlert, "last-alert", "Go to the last alert", KeyJ),
        entry(Action::NextNest, "next-nest", "Look in another nest", KeyN),
    ]),
    ("Match", &[
        entry(Action::Chat, "chat", "Chat", Enter),
        entry(Action::TeamChat, "team-chat", "Team chat", KeyY),
        entry(Action::Ping, "ping", "Ping the map", KeyG),
        entry(Action::Pause, "pause", "Pause", KeyP),
    ]),
    ("Replays", &[
        entry(Action::StepBack, "step-back", "Step back", Comma),
        entry(Action::StepForward, "step-forward", "Step forward", Period),
        entry(Action::Slower, "slower", "Slower", BracketLeft),
        entry(Action::Faster, "faster", "Faster", BracketRight),
        entry(Action::Follow, "follow", "Follow the action", KeyL),
        entry(Action::Bookmark, "bookmark", "Bookmark", KeyB),
    ]),
];

/// The keys that can be bound. `Esc` is not one: it always opens the menu.
#[rustfmt::skip]
const BINDABLE: &[KeyCode] = &[
    KeyA, KeyB, KeyC, KeyD, KeyE, KeyF, KeyG, KeyH, KeyI, KeyJ, KeyK, KeyL, KeyM,
    KeyN, KeyO, KeyP, KeyQ, KeyR, KeyS, KeyT, KeyU, KeyV, KeyW, KeyX, KeyY, KeyZ,
    Digit0, Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9,
    Numpad0, Numpad1, Numpad2, Numpad3, Numpad4, Numpad5, Numpad6, Numpad7, Numpad8, Numpad9,
    NumpadAdd, NumpadSubtract, NumpadMultiply, NumpadDivide, NumpadDecimal, NumpadEnter,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12,
    ArrowUp, ArrowDown, ArrowLeft, ArrowRight, Home, End, PageUp, PageDown, Insert, Delete,
    Space, Enter, Tab, Backspace, Minus, Equal, BracketLeft, BracketRight,
    Comma, Period, Slash, Backslash, Semicolon, Quote, Backquote,
];

fn entries() -> impl Iterator<Item = &'static Entry> + Clone {
    GROUPS.iter().flat_map(|(_, entries)| *entries)
}

impl Action {
    /// Every action with its name for people, under headings.
    pub fn groups() -> impl Iterator<Item = (&'static str, impl Iterator<Item = (Action, &'static str)>)> {
        GROUPS.iter().map(|(heading, entries)| (*heading, entries.iter().map(|entry| (entry.action, entry.label))))
    }

    fn entry(self) -> &'static Entry {
        entries().find(|entry| entry.action == self).expect("every action is listed in GROUPS")
    }
}

/// A key's name, on screen and in the file. Keys go by position, and are named as on a US keyboard.
fn key_name(key: KeyCode) -> String {
    let sign = match key {
        Minus => "-",
        Equal => "=",
        BracketLeft => "[",
        BracketRight => "]",
        Comma => ",",
        Period => ".",
        Slash => "/",
        Backslash => "\\",
        Semicolon => ";",
        Quote => "'",
        Backquote => "`",
        _ => {
            let name = format!("{key:?}");
            let short = ["Key", "Digit", "Arrow"].iter().find_map(|prefix| name.strip_prefix(prefix));
            return short.unwrap_or(&name).replace("Numpad", "Num ");
        }
    };
    sign.to_owned()
}

/// The `[keys]` table of the settings file.
type Table = BTreeMap<String, toml::Value>;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "Table", into = "Table")]
pub struct Bindings {
    /// By the action's name, where the key is not the usual one.
    changed: BTreeMap<&'static str, KeyCode>,
    /// Actions of another version of the game.
    unknown: Table,
}

impl Bindings {
    pub fn key(&self, action: Action) -> KeyCode {
        let Entry { name, usual, .. } = action.entry();
        *self.changed.get(name).unwrap_or(usual)
    }

    pub fn label(&self, action: Action) -> String {
        key_name(self.key(action))
    }

    pub fn action_of(&self, key: KeyCode) -> Option<Action> {
        entries().map(|entry| entry.action).find(|&action| self.key(action) == key)
    }

    pub fn can_bind(key: KeyCode) -> bool {
        BINDABLE.contains(&key)
    }

    /// An action that had `key` takes the old key of `action`, so that none is left without one. Returns its name.
    pub fn bind(&mut self, action: Action, key: KeyCode) -> Option<&'static str> {
        let displaced = entries().find(|entry| entry.action != action && self.key(entry.action) == key);
        if let Some(other) = displaced {
            self.set(other, self.key(action));
        }
        self.set(action.entry(), key);
        displaced.map(|entry| entry.label)
    }

    pub fn reset(&mut self) {
        self.changed.clear();
    }

    fn set(&mut self, &Entry { name, usual, .. }: &Entry, key: KeyCode) {
        if key == usual {
            self.changed.remove(name);
        } else {
            self.changed.insert(name, key);
        }
    }
}

impl TryFrom<Table> for Bindings {
    type Error = String;

    fn try_from(mut table: Table) -> Result<Self, String> {
        let mut bindings = Self::default();
        for &Entry { action, name, usual, .. } in entries() {
            let Some(value) = table.remove(name) else { continue };
            let written = value.as_str().map_or_else(|| value.to_string(), str::to_owned);
            let key = BINDABLE.iter().find(|&&key| key_name(key).eq_ignore_ascii_case(&written));
            let key = *key.ok_or_else(|| format!("`{name}` is set to {written:?}, which is not a key"))?;
            // A line left at its usual key must not undo a swap that another line asked for.
            if key != usual {
                bindings.bind(action, key);
            }
        }
        Ok(Self { unknown: table, ..bindings })
    }
}

impl From<Bindings> for Table {
    fn from(bindings: Bindings) -> Self {
        let known = entries().map(|entry| (entry.name.to_owned(), bindings.label(entry.action).into()));
        known.chain(bindings.unknown.clone()).collect()
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn distinct_keys(bindings: &Bindings) -> usize {
        entries().map(|entry| bindings.key(entry.action)).collect::<BTreeSet<_>>().len()
    }

    #[test]
    fn any_run_of_changes_leaves_each_action_its_own_key_and_survives_the_file() {
        let mut bindings = Bindings::default();
        for (entry, key) in entries().cycle().step_by(5).zip(BINDABLE.iter().cycle().step_by(7)).take(200) {
            bindings.bind(entry.action, *key);
            assert_eq!(bindings.key(entry.action), *key);
            assert_eq!(distinct_keys(&bindings), entries().count());
            assert_eq!(Bindings::try_from(Table::from(bindings.clone())).as_ref(), Ok(&bindings));
        }
    }

    #[test]
    fn the_manual_lists_every_action_with_its_key() {
        let manual = include_str!("../../../../../docs/controls.md");
        for &Entry { name, label, usual, .. } in entries() {
            let row = format!("| {label} | `{}` | `{name}` |", key_name(usual));
            assert!(manual.contains(&row), "docs/controls.md lacks the row {row}");
        }
    }
}
