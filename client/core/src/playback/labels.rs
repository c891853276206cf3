//! What a player has added to a replay: a title, bookmarks, and its link.
//!
//! They are kept beside the replay, whose own file never changes. Any copy of that match finds them.

use antfront_format::json_file::JsonFile;
use antfront_format::protocol::{ReplayLink, clean_chat};
use antfront_format::replay::Replay;
use serde::{Deserialize, Serialize};

use crate::store::json;
use crate::store::{Shelf, Store};

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Label {
    /// Empty until it is renamed.
    pub title: String,
    /// In the order of their ticks.
    pub bookmarks: Vec<Bookmark>,
    link: Option<String>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Bookmark {
    pub tick: u32,
}

impl JsonFile for Label {
    const VERSION: u32 = 1;
}

impl Label {
    pub const MAX_TITLE_CHARS: usize = 60;
    pub const MAX_BOOKMARKS: usize = 200;

    /// Its name in the store.
    pub fn name_for(started_unix: i64, seed: u64) -> String {
        format!("{started_unix}-{seed}.json")
    }

    pub fn name_of(replay: &Replay) -> String {
        Self::name_for(replay.header().started_unix, replay.header().setup.seed)
    }

    /// On failure, a sentence for the player.
    pub fn read(store: &dyn Store, name: &str) -> Result<Self, String> {
        let stored: Option<Self> = json::read(store, Shelf::Labels, name).map_err(|problem| problem.sentence(store))?;
        Ok(stored.unwrap_or_default().within_limits())
    }

    /// Changes what is stored, and gives the result. One that cannot be read is left as it is.
    pub fn change(store: &dyn Store, name: &str, change: impl FnOnce(&mut Self)) -> Result<Self, String> {
        let mut label = Self::read(store, name)?;
        change(&mut label);
        let label = label.within_limits();
        let unwritable = |error| format!("Cannot write {}: {error}.", store.describe(Shelf::Labels, name));
        store.write(Shelf::Labels, name, &label.to_json()).map(|()| label).map_err(unwritable)
    }

    pub fn link(&self) -> Option<ReplayLink> {
        self.link.as_ref()?.parse().ok()
    }

    pub fn set_link(&mut self, link: &ReplayLink) {
        let mut link = link.clone();
        link.at = None;
        self.link = Some(link.to_string());
    }

    fn within_limits(mut self) -> Self {
        self.title = clean_chat(&self.title).chars().take(Self::MAX_TITLE_CHARS).collect();
        self.bookmarks.truncate(Self::MAX_BOOKMARKS);
        self.bookmarks.sort_by_key(|bookmark| bookmark.tick);
        self
    }
}
