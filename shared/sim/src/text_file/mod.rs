//! TOML files as people save them, with errors that name the line and the cause.

mod choice;
mod lenient;
mod node;
mod number;
mod spelling;
#[cfg(test)]
mod tests;

use std::fmt::{self, Display};
use std::io::Read;
use std::ops::RangeInclusive;

use serde::de::DeserializeOwned;

pub use self::choice::{ChoiceError, named_or_file};
use self::lenient::Warnings;
use self::node::Lines;
pub(crate) use self::node::{Node, Value};
pub(crate) use self::number::Number;
pub use self::number::{boolean, decimal, whole, whole_warning};
pub(crate) use self::spelling::closest;

/// The largest file that is read.
pub const MAX_BYTES: u64 = 1 << 20;

/// A scenario, map, challenge, rules, configuration or settings file.
#[derive(Clone, Debug)]
pub struct TextFile {
    name: String,
    text: String,
    warnings: Warnings,
    /// The key of the one table that is read, if not the whole file is.
    part: Option<&'static str>,
}

/// An error or a warning, with its place.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct TextFileError {
    pub file: String,
    pub line: Option<usize>,
    pub cause: String,
}

/// What was read from a file, or the mistake in it.
pub(crate) type Checked<T> = Result<T, TextFileError>;

impl Display for TextFileError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The cause quotes the file, which must not get to steer a terminal.
        let cause = self.cause.replace(char::is_control, " ");
        match self.line {
            Some(line) => write!(f, "{}, line {line}: {cause}", self.file),
            None => write!(f, "{}: {cause}", self.file),
        }
    }
}

impl TextFile {
    /// Reads UTF-8, or whatever a byte-order mark announces. `name` is what errors call the file.
    pub fn read(name: impl Display, source: impl Read) -> Result<Self, TextFileError> {
        let unreadable = |line, cause| TextFileError { file: name.to_string(), line, cause };
        let mut bytes = Vec::new();
        if let Err(error) = source.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
            return Err(unreadable(None, format!("cannot be read: {error}")));
        }
        if bytes.len() as u64 > MAX_BYTES {
            let cause = format!("is larger than the limit of {} MB. Is it the right file?", MAX_BYTES >> 20);
            return Err(unreadable(None, cause));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(&bytes);
        let file = Self::from_text(&name, &text);
        match file.text.find(|c| c == '\0' || (malformed && c == char::REPLACEMENT_CHARACTER)) {
            Some(offset) => {
                let line = Lines::of(&file.text).at(offset);
                Err(unreadable(Some(line), "this is not UTF-8 text. Save the file as UTF-8".into()))
            }
            None => Ok(file),
        }
    }

    pub fn from_text(name: impl Display, text: &str) -> Self {
        let text = text.replace("\r\n", "\n").replace('\r', "\n");
        Self { name: name.to_string(), text, warnings: Warnings::default(), part: None }
    }

    /// Reads the table under `key` as if it were a file of its own. Errors and warnings keep their lines.
    pub(crate) fn read_part<T>(
        &self,
        key: &'static str,
        read: impl FnOnce(&Self) -> Result<T, TextFileError>,
    ) -> Result<T, TextFileError> {
        let part = Self { part: Some(key), warnings: Warnings::default(), ..self.clone() };
        let value = read(&part);
        self.warnings.borrow_mut().extend(part.warnings.take());
        value
    }

    /// The number at `path`, or an error on its line.
    pub(crate) fn limited<T: PartialOrd + Display>(
        &self,
        path: &str,
        value: T,
        limits: RangeInclusive<T>,
    ) -> Result<T, TextFileError> {
        if limits.contains(&value) {
            return Ok(value);
        }
        let (key, least, most) = (path.rsplit('.').next().unwrap_or(path), limits.start(), limits.end());
        Err(self.error_at(path, format!("`{key}` is {value}, but must be from {least} to {most}")))
    }

    /// Whether it is at the top of the file, however it is spelt.
    pub fn has_key(&self, key: &str) -> Result<bool, TextFileError> {
        Ok(self.tree()?.entry(key).is_some())
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// What parsing has read in a way that may not have been meant, in the order of the lines. Show these.
    pub fn warnings(&self) -> Vec<TextFileError> {
        let mut warnings = self.warnings.borrow().clone();
        warnings.sort();
        warnings.dedup();
        warnings.into_iter().map(|(line, cause)| self.error(line, cause)).collect()
    }

    /// Reads the file as a `T`. Keys and names may be in any letter case, with `-` or `_`, and numbers may be
    /// quoted. An unknown key is an error.
    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, TextFileError> {
        self.convert(&self.tree()?)
    }

    /// Like [`parse`](Self::parse), taking the keys that are left out from `defaults`.
    pub fn parse_over<T: DeserializeOwned>(&self, defaults: &Self) -> Result<T, TextFileError> {
        let mut tree = self.tree()?;
        tree.fill_from(defaults.tree()?);
        self.convert(&tree)
    }

    /// An error on the line of a dotted path such as `army.1.at`, or of the nearest table around it.
    pub fn error_at(&self, path: &str, message: impl Display) -> TextFileError {
        self.error(self.line_of(path), message)
    }

    /// Warns if the number at `path`, where a whole one is wanted, may have been meant as thousands.
    pub(crate) fn expect_whole(&self, path: &str, key: &str, number: Number) {
        self.warnings.borrow_mut().extend(number.whole_warning(key).map(|cause| (self.line_of(path), cause)));
    }

    fn line_of(&self, path: &str) -> Option<usize> {
        self.tree().ok()?.line_of(path)
    }

    fn convert<T: DeserializeOwned>(&self, tree: &Node) -> Result<T, TextFileError> {
        lenient::read(tree, &self.warnings).map_err(|mistake| self.error(mistake.line, mistake))
    }

    pub(crate) fn tree(&self) -> Result<Node, TextFileError> {
        let lines = Lines::of(&self.text);
        match toml::de::DeTable::parse(&self.text) {
            Ok(table) => {
                let root = Node::root(table.get_ref(), &self.text, &lines);
                Ok(self.part.and_then(|key| root.entry(key).cloned()).unwrap_or(root))
            }
            Err(error) => {
                let line = error.span().map(|span| lines.at(span.start));
                let written = line.and_then(|line| self.text.lines().nth(line - 1)).unwrap_or_default();
                Err(self.error(line, format!("{}{}", error.message().trim_end(), syntax_hint(written))))
            }
        }
    }

    fn error(&self, line: Option<usize>, cause: impl Display) -> TextFileError {
        TextFileError { file: self.name.clone(), line, cause: cause.to_string() }
    }
}

fn syntax_hint(line: &str) -> &'static str {
    if line.contains(['“', '”', '‘', '’']) {
        ". Use straight quotes (\"), not curly ones"
    } else if line.starts_with("```") {
        ". Delete the lines of ```, which were copied with the text"
    } else if line.contains('\\') {
        ". Put a path with backslashes in single quotes: 'C:\\folder'"
    } else if line.contains('\u{a0}') {
        ". The line holds a no-break space: type it again"
    } else {
        ". Write each setting once, as `name = 1.5` or `name = \"text\"`"
    }
}
