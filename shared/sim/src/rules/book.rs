//! A balance table for each revision. A host keeps them all, since a room's players decide which it plays.

use std::sync::LazyLock;

use super::Rules;
use crate::text_file::{TextFile, TextFileError};
use crate::{REVISIONS, RULES_REVISION};

pub const DEFAULT_TOML: &str = include_str!("../../rules.toml");

static DEFAULTS: LazyLock<Rulebook> = LazyLock::new(|| {
    Rulebook([include_str!("../../rules-1.toml"), DEFAULT_TOML].map(|text| {
        let blank = Rules {
            time_limit_seconds: 0,
            swarm: Default::default(),
            castes: Default::default(),
            colony: Default::default(),
            food: Default::default(),
            raid: Default::default(),
            shelter: Default::default(),
            reserve: Default::default(),
            countdown: Default::default(),
            digging: Default::default(),
            herds: Default::default(),
            traits: Default::default(),
            creatures: Default::default(),
        };
        blank.changed_by(&TextFile::from_text("rules.toml", text)).expect("a test reads the embedded tables")
    }))
});

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Rulebook([Rules; RULES_REVISION as usize]);

impl Default for Rulebook {
    fn default() -> Self {
        DEFAULTS.clone()
    }
}

/// That of the newest revision.
impl Default for Rules {
    fn default() -> Self {
        DEFAULTS.newest().clone()
    }
}

impl Rulebook {
    /// Each revision's default table, with the numbers that the file gives.
    pub fn from_file(file: &TextFile) -> Result<Self, TextFileError> {
        let mut book = Self::default();
        for rules in &mut book.0 {
            *rules = rules.clone().changed_by(file)?;
        }
        Ok(book)
    }

    /// Panics on a number that is not one of [`REVISIONS`].
    pub fn of(&self, revision: u32) -> Rules {
        self.0[(revision - REVISIONS.start()) as usize].clone().limited_to(revision)
    }

    pub fn newest(&self) -> &Rules {
        &self.0[self.0.len() - 1]
    }

    /// The default tables, but for that of one revision.
    pub fn with(revision: u32, rules: Rules) -> Self {
        let mut book = Self::default();
        book.0[(revision - REVISIONS.start()) as usize] = rules;
        book
    }

    pub fn set_time_limit(&mut self, seconds: u32) {
        self.change(|rules| rules.time_limit_seconds = seconds);
    }

    /// Makes the same change in every table.
    pub fn change(&mut self, change: impl FnMut(&mut Rules)) {
        self.0.iter_mut().for_each(change);
    }
}
