//! Reads a balance table from TOML.

use super::{Rules, Switch};
use crate::text_file::{Node, Number, TextFile, TextFileError, Value, closest};

impl Rules {
    /// The default table, with the numbers that the file gives.
    pub fn from_file(file: &TextFile) -> Result<Self, TextFileError> {
        Self::default().changed_by(file)
    }

    pub(crate) fn changed_by(mut self, file: &TextFile) -> Result<Self, TextFileError> {
        for (key, value) in entries("", file.tree()?) {
            let set = if key == "swarm.off" { self.switch_off(&value) } else { self.set(&key, &value, file) };
            set.map_err(|problem| file.error_at(&key, problem))?;
        }
        Ok(self)
    }

    fn switch_off(&mut self, names: &Node) -> Result<(), String> {
        const FORM: &str = r#"`off` must be a list of names, such as ["relay"]"#;
        let Value::List(names) = &names.value else { return Err(FORM.into()) };
        for name in names {
            let rule = name.text().ok_or(FORM)?.parse::<Switch>().map_err(|error| error.to_string())?;
            self.swarm.set(rule, false);
        }
        Ok(())
    }

    fn set(&mut self, key: &str, value: &Node, file: &TextFile) -> Result<(), String> {
        let mut known = Vec::new();
        for (table, knobs) in self.tables() {
            for mut knob in knobs {
                if knob.key(&table) == key {
                    let text = value.text().unwrap_or_default();
                    let number = Number::read(text).filter(|number| number.value.is_finite());
                    let number = number.ok_or_else(|| format!("`{key}` must be a number, not `{text:.60}`"))?;
                    knob.check(&table, number.value).map_err(|error| error.to_string())?;
                    knob.set(number.value);
                    if knob.is_whole() {
                        file.expect_whole(key, key, number);
                    }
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
fn entries(path: &str, node: Node) -> Vec<(String, Node)> {
    let Value::Table(mut inner) = node.value else { return vec![(path.to_owned(), node)] };
    // Of two spellings of one key, the later in this order counts.
    inner.sort_by(|a, b| a.key.cmp(&b.key));
    let dot = if path.is_empty() { "" } else { "." };
    let under = |entry: Node| entries(&format!("{path}{dot}{}", entry.key.to_lowercase().replace('-', "_")), entry);
    inner.into_iter().flat_map(under).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::DEFAULT_TOML;
    use crate::{Caste, Decimal};

    fn read(text: &str) -> Result<Rules, String> {
        Rules::from_file(&TextFile::from_text("mine.toml", text)).map_err(|error| error.to_string())
    }

    #[test]
    fn the_embedded_table_gives_every_number() {
        let given = entries("", TextFile::from_text("", DEFAULT_TOML).tree().unwrap());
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
    fn a_whole_number_that_may_mean_thousands_is_read_with_a_warning() {
        let file = TextFile::from_text("mine.toml", "[swarm]\nscan_radius = 4.000\n[raid]\nqueen_health = 3.000");
        assert_eq!(Rules::from_file(&file).unwrap().raid.queen_health, 3);
        let [warning] = &file.warnings()[..] else { panic!("{:?}", file.warnings()) };
        assert!(warning.to_string().contains("line 4: `raid.queen_health` is 3.000, which is read as 3."), "{warning}");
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
