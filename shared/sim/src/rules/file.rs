//! Reads a balance table from TOML.

use std::sync::LazyLock;

use toml::{Table, Value};

use super::{Rules, Switch};
use crate::text_file::{TextFile, TextFileError, closest};

pub const DEFAULT_TOML: &str = include_str!("../../rules.toml");

static DEFAULT: LazyLock<Rules> = LazyLock::new(|| {
    let blank = Rules {
        time_limit_seconds: 0,
        swarm: Default::default(),
        castes: Default::default(),
        colony: Default::default(),
        food: Default::default(),
        raid: Default::default(),
    };
    blank.changed_by(&TextFile::from_text("rules.toml", DEFAULT_TOML)).expect("a test reads the embedded table")
});

impl Default for Rules {
    fn default() -> Self {
        DEFAULT.clone()
    }
}

impl Rules {
    /// The default table, with the numbers that the file gives.
    pub fn from_file(file: &TextFile) -> Result<Self, TextFileError> {
        Self::default().changed_by(file)
    }

    fn changed_by(mut self, file: &TextFile) -> Result<Self, TextFileError> {
        for (key, value) in entries("", file.parse()?) {
            let set = if key == "swarm.off" { self.switch_off(&value) } else { self.set(&key, &value) };
            set.map_err(|problem| file.error_at(&key, problem))?;
        }
        Ok(self)
    }

    fn switch_off(&mut self, names: &Value) -> Result<(), String> {
        const FORM: &str = r#"`off` must be a list of names, such as ["relay"]"#;
        for name in names.as_array().ok_or(FORM)? {
            let rule = name.as_str().ok_or(FORM)?.parse::<Switch>().map_err(|error| error.to_string())?;
            self.swarm.set(rule, false);
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Value) -> Result<(), String> {
        let mut known = Vec::new();
        for (table, knobs) in self.tables() {
            for mut knob in knobs {
                if knob.key(&table) == key {
                    let number = number(value).ok_or_else(|| format!("`{key}` must be a number"))?;
                    knob.check(&table, number).map_err(|error| error.to_string())?;
                    knob.set(number);
                    return Ok(());
                }
                known.push(knob.key(&table));
            }
        }
        let hint = closest(key, known.iter().map(String::as_str)).map(|near| format!(". Did you mean `{near}`?"));
        Err(format!("unknown key `{}`{}", key.escape_debug(), hint.unwrap_or_default()))
    }
}

/// The values of nested tables, under dotted keys in their plain spelling.
fn entries(prefix: &str, table: Table) -> Vec<(String, Value)> {
    let mut found = Vec::new();
    for (name, value) in table {
        let key = format!("{prefix}{}", name.to_lowercase().replace('-', "_"));
        match value {
            Value::Table(inner) => found.extend(entries(&format!("{key}."), inner)),
            value => found.push((key, value)),
        }
    }
    found
}

fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Integer(whole) => Some(*whole as f64),
        Value::Float(number) => Some(*number),
        Value::String(text) => text.trim().parse().ok(),
        _ => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Caste, Decimal};

    fn read(text: &str) -> Result<Rules, String> {
        Rules::from_file(&TextFile::from_text("mine.toml", text)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_embedded_table_gives_every_number() {
        let given = entries("", DEFAULT_TOML.parse().unwrap());
        let mut rules = Rules::default();
        assert_eq!(rules.validate(), Ok(()));
        for (table, knobs) in rules.tables() {
            for key in knobs.iter().map(|knob| knob.key(&table)) {
                assert!(given.iter().any(|(given, _)| *given == key), "{key}");
            }
        }
    }

    #[test]
    fn a_file_changes_only_what_it_names() {
        let mut expected = Rules::default();
        expected.castes[Caste::TrapJaw].speed = Decimal(9250);
        expected.swarm.set(Switch::Relay, false);
        assert_eq!(read("[Castes.Trap-Jaw]\nspeed = \"9.25\"\n[swarm]\noff = [\"Relay\"]"), Ok(expected));
    }

    #[test]
    fn a_wrong_entry_is_named_with_its_line_and_limit() {
        for (text, parts) in [
            ("[raid]\n\nloot = -1", ["line 3", "`raid.loot`", "0 to 200"]),
            ("[raid]\nloot = 1.5", ["line 2", "whole number", "1.5"]),
            ("[swarm]\nspread = 1.01", ["line 2", "1.01", "0 to 1"]),
            ("[swarm]\nspread = nan", ["line 2", "nan", "must be a number"]),
            ("[colony]\nmax_ant = 5", ["line 2", "unknown key", "`colony.max_ants`"]),
        ] {
            let error = read(text).unwrap_err();
            assert!(parts.iter().all(|part| error.contains(part)) && error.contains("mine.toml"), "{error}");
        }
    }
}
