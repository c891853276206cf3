//! A deserializer that reads each value as the type that is wanted, however it was written.

use std::cell::RefCell;
use std::fmt::Display;

use serde::de::value::{MapAccessDeserializer, MapDeserializer, SeqDeserializer};
use serde::de::{self, DeserializeOwned, Deserializer, IntoDeserializer, Visitor};

use super::node::{Node, Value};
use super::number::{boolean, decimal, whole, whole_warning};
use super::spelling::{closest, spelling};

type Names = &'static [&'static str];

/// Each with its line.
pub(super) type Warnings = RefCell<Vec<(Option<usize>, String)>>;

pub(super) fn read<T: DeserializeOwned>(root: &Node, warnings: &Warnings) -> Result<T, Mistake> {
    T::deserialize(Reader { node: root, top_keys: None, warnings })
}

#[derive(Debug, thiserror::Error)]
#[error("{cause}")]
pub(super) struct Mistake {
    pub line: Option<usize>,
    cause: String,
    /// Whether the cause already says which key it is about.
    placed: bool,
}

impl Mistake {
    fn at(node: &Node, cause: String) -> Self {
        Self { line: node.line, cause, placed: true }
    }

    /// Places a mistake that the type being read has raised.
    fn within(self, node: &Node) -> Self {
        if self.placed || node.key.is_empty() { self } else { Self::at(node, format!("`{}`: {self}", node.key)) }
    }
}

impl de::Error for Mistake {
    fn custom<T: Display>(cause: T) -> Self {
        Self { line: None, cause: cause.to_string(), placed: false }
    }

    fn missing_field(key: &'static str) -> Self {
        Self::custom(format!("`{key}` is missing. Add it"))
    }
}

#[derive(Clone, Copy)]
struct Reader<'a> {
    node: &'a Node,
    /// The keys that belong outside every table, once they are known.
    top_keys: Option<Names>,
    warnings: &'a Warnings,
}

impl<'a> Reader<'a> {
    fn on(self, node: &'a Node) -> Self {
        Self { node, ..self }
    }

    fn must_be(self, wanted: impl Display) -> Mistake {
        let found = match &self.node.value {
            Value::Quoted(text) | Value::Bare(text) => format!("`{text:.60}`"),
            Value::List(items) => format!("a list of {}", items.len()),
            Value::Table(_) => "a table".to_owned(),
        };
        Mistake::at(self.node, format!("`{}` must be {wanted}, not {found}", self.node.key))
    }

    fn whole<T: TryFrom<i128> + Display>(self, min: T, max: T) -> Result<T, Mistake> {
        let text = self.node.text().unwrap_or_default();
        let number: i128 = whole(text).ok_or_else(|| self.must_be("a whole number"))?;
        self.warnings.borrow_mut().extend(whole_warning(&self.node.key, text).map(|cause| (self.node.line, cause)));
        T::try_from(number).map_err(|_| match number {
            ..0 => self.must_be(format!("at least {min}")),
            _ => self.must_be(format!("at most {max}")),
        })
    }

    fn list<'de, V: Visitor<'de>>(self, items: &'a [Node], visitor: V) -> Result<V::Value, Mistake> {
        SeqDeserializer::new(items.iter().map(|item| self.on(item))).deserialize_any(visitor)
    }

    fn entries(self) -> Result<&'a [Node], Mistake> {
        match &self.node.value {
            Value::Table(entries) => Ok(entries),
            _ => Err(self.must_be("a table")),
        }
    }

    /// The field that each of this table's entries sets.
    fn fields(self, known: Names) -> Result<Vec<&'static str>, Mistake> {
        let mut fields = Vec::new();
        for entry in self.entries()? {
            let key = &entry.key;
            let cause = match find(key, known) {
                Some(field) if fields.contains(&field) => format!("`{field}` is set twice. Remove one"),
                Some(field) => {
                    fields.push(field);
                    continue;
                }
                None if self.top_keys.is_some_and(|top| find(key, top).is_some()) => {
                    format!("`{key}` does not belong in [{}]. Move it above the first table", self.node.key)
                }
                None => format!("unknown key `{key}`. {}", suggestion(key, known)),
            };
            return Err(Mistake::at(entry, cause));
        }
        Ok(fields)
    }

    fn variant(self, word: &str, known: Names) -> Result<&'static str, Mistake> {
        find(word, known).ok_or_else(|| {
            Mistake::at(self.node, format!("`{}` cannot be `{word:.60}`. {}", self.node.key, suggestion(word, known)))
        })
    }
}

fn find(word: &str, known: Names) -> Option<&'static str> {
    let exact = known.iter().find(|name| **name == word);
    exact.or_else(|| known.iter().find(|name| spelling(name) == spelling(word))).copied()
}

fn suggestion(word: &str, known: Names) -> String {
    match closest(word, known.iter().copied()) {
        Some(name) => format!("Did you mean `{name}`?"),
        None => format!("Use one of: {}", known.join(", ")),
    }
}

/// A table's entries, which places each value's mistakes on that value's line.
struct Entries<'a, K> {
    keys: K,
    values: std::slice::Iter<'a, Node>,
    table: Reader<'a>,
}

impl<'de, K: Iterator<Item = Node>> de::MapAccess<'de> for Entries<'_, K> {
    type Error = Mistake;

    fn next_key_seed<S: de::DeserializeSeed<'de>>(&mut self, seed: S) -> Result<Option<S::Value>, Mistake> {
        let Some(key) = self.keys.next() else { return Ok(None) };
        seed.deserialize(self.table.on(&key)).map(Some).map_err(|mistake| mistake.within(&key))
    }

    fn next_value_seed<S: de::DeserializeSeed<'de>>(&mut self, seed: S) -> Result<S::Value, Mistake> {
        let node = self.values.next().ok_or_else(|| de::Error::custom("a key has no value"))?;
        seed.deserialize(self.table.on(node)).map_err(|mistake| mistake.within(node))
    }
}

impl<'de> IntoDeserializer<'de, Mistake> for Reader<'_> {
    type Deserializer = Self;

    fn into_deserializer(self) -> Self {
        self
    }
}

macro_rules! whole_numbers {
    ($($method:ident $visit:ident $type:ty),*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            visitor.$visit(self.whole(<$type>::MIN, <$type>::MAX)?)
        }
    )*};
}

macro_rules! read_as {
    ($target:ident: $($method:ident)*) => {$(
        fn $method<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
            self.$target(visitor)
        }
    )*};
}

impl<'de> Deserializer<'de> for Reader<'_> {
    type Error = Mistake;

    whole_numbers!(
        deserialize_u8 visit_u8 u8, deserialize_u16 visit_u16 u16, deserialize_u32 visit_u32 u32,
        deserialize_u64 visit_u64 u64, deserialize_i8 visit_i8 i8, deserialize_i16 visit_i16 i16,
        deserialize_i32 visit_i32 i32, deserialize_i64 visit_i64 i64
    );
    read_as!(deserialize_f64: deserialize_f32);
    read_as!(deserialize_str: deserialize_string deserialize_char deserialize_identifier);
    serde::forward_to_deserialize_any!(bytes byte_buf unit unit_struct ignored_any);

    fn deserialize_any<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::Quoted(_) => self.deserialize_str(visitor),
            Value::Bare(text) if text == "true" || text == "false" => self.deserialize_bool(visitor),
            Value::Bare(text) if !text.contains('.') && whole::<i64>(text).is_some() => self.deserialize_i64(visitor),
            Value::Bare(text) if decimal(text).is_some() => self.deserialize_f64(visitor),
            Value::Bare(_) => self.deserialize_str(visitor),
            Value::List(_) => self.deserialize_seq(visitor),
            Value::Table(_) => self.deserialize_map(visitor),
        }
    }

    fn deserialize_bool<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_bool(self.node.text().and_then(boolean).ok_or_else(|| self.must_be("true or false"))?)
    }

    fn deserialize_f64<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_f64(self.node.text().and_then(decimal).ok_or_else(|| self.must_be("a number such as 2 or 2.5"))?)
    }

    fn deserialize_str<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_str(self.node.text().ok_or_else(|| self.must_be("text in quotes"))?)
    }

    fn deserialize_option<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_some(self)
    }

    fn deserialize_newtype_struct<V: Visitor<'de>>(self, _: &'static str, visitor: V) -> Result<V::Value, Mistake> {
        visitor.visit_newtype_struct(self)
    }

    fn deserialize_seq<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::List(items) => self.list(items, visitor),
            // `[stone]` where `[[stone]]` was meant.
            Value::Table(_) => self.list(std::slice::from_ref(self.node), visitor),
            Value::Quoted(text) | Value::Bare(text) => {
                let words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
                self.list(&words.map(|word| self.node.with_text(word)).collect::<Vec<_>>(), visitor)
            }
        }
    }

    fn deserialize_tuple<V: Visitor<'de>>(self, length: usize, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::List(items) if items.len() == length => self.list(items, visitor),
            _ => Err(self.must_be(format!("a list of {length} in square brackets"))),
        }
    }

    fn deserialize_tuple_struct<V: Visitor<'de>>(
        self,
        _: &'static str,
        length: usize,
        visitor: V,
    ) -> Result<V::Value, Mistake> {
        self.deserialize_tuple(length, visitor)
    }

    fn deserialize_map<V: Visitor<'de>>(self, visitor: V) -> Result<V::Value, Mistake> {
        let entries = self.entries()?;
        let keys = entries.iter().map(|entry| entry.with_text(&entry.key));
        visitor.visit_map(Entries { keys, values: entries.iter(), table: self })
    }

    fn deserialize_struct<V: Visitor<'de>>(self, _: &str, known: Names, visitor: V) -> Result<V::Value, Mistake> {
        let entries = self.entries()?;
        let keys = entries.iter().zip(self.fields(known)?).map(|(entry, field)| entry.with_text(field));
        let table = Reader { top_keys: self.top_keys.or(Some(known)), ..self };
        visitor.visit_map(Entries { keys, values: entries.iter(), table }).map_err(|mistake| mistake.within(self.node))
    }

    fn deserialize_enum<V: Visitor<'de>>(self, _: &str, known: Names, visitor: V) -> Result<V::Value, Mistake> {
        match &self.node.value {
            Value::Quoted(word) | Value::Bare(word) => {
                visitor.visit_enum(self.variant(word, known)?.into_deserializer())
            }
            Value::Table(entries) if entries.len() == 1 => {
                let entry = (self.variant(&entries[0].key, known)?, self.on(&entries[0]));
                visitor.visit_enum(MapAccessDeserializer::new(MapDeserializer::new(std::iter::once(entry))))
            }
            _ => Err(self.must_be(format!("one of: {}", known.join(", ")))),
        }
    }
}
