//! A parsed file in which every value knows its key and its line.

use toml::Spanned;
use toml::de::{DeTable, DeValue};

use super::spelling::spelling;

#[derive(Clone, Debug)]
pub(crate) struct Node {
    /// The key as it was written. A list's items carry the list's key.
    pub key: String,
    /// `None` for the whole file, and for a default.
    pub line: Option<usize>,
    pub value: Value,
}

#[derive(Clone, Debug)]
pub(crate) enum Value {
    Quoted(String),
    /// A number, boolean or date, as it was written.
    Bare(String),
    List(Vec<Node>),
    Table(Vec<Node>),
}

impl Node {
    pub(super) fn root(table: &DeTable, text: &str, lines: &Lines) -> Self {
        Self { key: String::new(), line: None, value: Self::table(table, text, lines) }
    }

    fn table(table: &DeTable, text: &str, lines: &Lines) -> Value {
        let mut entries: Vec<_> =
            table.iter().map(|(key, value)| Self::new(key.get_ref(), key.span().start, value, text, lines)).collect();
        // So that the first mistake in the file is the one reported.
        entries.sort_by_key(|entry| entry.line);
        Value::Table(entries)
    }

    fn new(key: &str, offset: usize, value: &Spanned<DeValue>, text: &str, lines: &Lines) -> Self {
        // Each item of a list holds a copy, so a huge key must not multiply.
        let key: String = key.chars().take(100).collect();
        let value = match value.get_ref() {
            DeValue::String(string) => Value::Quoted(string.to_string()),
            DeValue::Table(table) => Self::table(table, text, lines),
            DeValue::Array(items) => {
                Value::List(items.iter().map(|item| Self::new(&key, item.span().start, item, text, lines)).collect())
            }
            _ => Value::Bare(text.get(value.span()).unwrap_or_default().to_owned()),
        };
        Self { key, line: Some(lines.at(offset)), value }
    }

    /// None for a list or a table.
    pub fn text(&self) -> Option<&str> {
        match &self.value {
            Value::Quoted(text) | Value::Bare(text) => Some(text),
            Value::List(_) | Value::Table(_) => None,
        }
    }

    /// A piece of text standing where this node stands.
    pub fn with_text(&self, text: &str) -> Self {
        Self { key: self.key.clone(), line: self.line, value: Value::Quoted(text.to_owned()) }
    }

    pub fn entry(&self, key: &str) -> Option<&Self> {
        let Value::Table(entries) = &self.value else { return None };
        entries.iter().find(|entry| spelling(&entry.key) == spelling(key))
    }

    pub fn line_of(&self, path: &str) -> Option<usize> {
        let mut node = self;
        for step in path.split('.') {
            let inner = match &node.value {
                Value::Table(_) => node.entry(step),
                Value::List(items) => step.parse().ok().and_then(|index: usize| items.get(index)),
                Value::Quoted(_) | Value::Bare(_) => None,
            };
            let Some(inner) = inner else { break };
            node = inner;
        }
        node.line
    }

    /// Adds the keys of `defaults` that are missing here, at any depth.
    pub fn fill_from(&mut self, defaults: Self) {
        let (Value::Table(entries), Value::Table(defaults)) = (&mut self.value, defaults.value) else { return };
        for mut default in defaults {
            let name = spelling(&default.key);
            if let Some(entry) = entries.iter_mut().find(|entry| spelling(&entry.key) == name) {
                entry.fill_from(default);
            } else {
                default.forget_lines();
                entries.push(default);
            }
        }
    }

    fn forget_lines(&mut self) {
        self.line = None;
        if let Value::List(inner) | Value::Table(inner) = &mut self.value {
            inner.iter_mut().for_each(Self::forget_lines);
        }
    }
}

/// Turns byte offsets into line numbers.
pub(super) struct Lines(Vec<usize>);

impl Lines {
    pub fn of(text: &str) -> Self {
        Self(text.match_indices('\n').map(|(offset, _)| offset).collect())
    }

    pub fn at(&self, offset: usize) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}
