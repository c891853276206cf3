//! Who may not join or may not speak, as it is stored.

use std::fmt;
use std::net::IpAddr;

use antfront_format::json_file::JsonFile;
use antfront_format::protocol::clean_chat;
use antfront_format::secret::Digest;
use serde::{Deserialize, Serialize};

use super::target::Target;

/// This many fit in what is read of a JSON file, even with the longest reasons.
const MAX_BANS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Kind {
    Ban,
    Mute,
}

/// A ban or a mute. One that was read from a file of format 1 has only its target.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ban {
    pub kind: Kind,
    pub target: Target,
    /// The name that its target was last seen under.
    pub name: Option<String>,
    pub reason: Option<String>,
    pub by: Option<String>,
    /// Both are Unix seconds.
    pub since: Option<i64>,
    pub until: Option<i64>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(from = "AnyFormat")]
pub struct Bans {
    pub(crate) bans: Vec<Ban>,
}

#[derive(Default, Deserialize)]
#[serde(default)]
struct AnyFormat {
    bans: Vec<Ban>,
    keys: Vec<Digest>,
    addresses: Vec<IpAddr>,
}

impl JsonFile for Bans {
    const VERSION: u32 = 2;
}

impl From<AnyFormat> for Bans {
    fn from(AnyFormat { bans, keys, addresses }: AnyFormat) -> Self {
        let targets = keys.into_iter().map(Target::Key).chain(addresses.into_iter().map(Target::Household));
        let bare =
            |target| Ban { kind: Kind::Ban, target, name: None, reason: None, by: None, since: None, until: None };
        Self { bans: targets.map(bare).chain(bans).collect() }
    }
}

impl Bans {
    /// Of the bans or mutes that cover this person, the one that lasts longest.
    pub(crate) fn against(&self, kind: Kind, key: Digest, address: Option<IpAddr>) -> Option<&Ban> {
        let covering = self.bans.iter().filter(|ban| ban.kind == kind && ban.target.covers(key, address));
        covering.max_by_key(|ban| ban.until.unwrap_or(i64::MAX))
    }

    /// Each takes the place of an earlier one on the same target.
    pub(crate) fn add(&mut self, new: Vec<Ban>) -> Result<(), String> {
        if self.bans.len() + new.len() > MAX_BANS {
            return Err(format!("The list is full: it takes {MAX_BANS}. Lift some, or ban a range in their place."));
        }
        self.bans.retain(|old| !new.iter().any(|new| (new.kind, new.target) == (old.kind, old.target)));
        self.bans.extend(new);
        Ok(())
    }

    pub(crate) fn take(&mut self, mut is_meant: impl FnMut(&Ban) -> bool) -> Vec<Ban> {
        self.bans.extract_if(.., |ban| is_meant(ban)).collect()
    }
}

impl Kind {
    pub(crate) fn participle(self) -> &'static str {
        if self == Self::Ban { "banned" } else { "muted" }
    }
}

/// A line without its times. A file that was edited by hand may hold anything, so the text is cleaned.
impl fmt::Display for Ban {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", self.target.kind(), self.target)?;
        if let Some(name) = &self.name {
            write!(f, " ({})", clean_chat(name))?;
        }
        write!(f, " is {}", self.kind.participle())?;
        if let Some(by) = &self.by {
            write!(f, " by {}", clean_chat(by))?;
        }
        if let Some(reason) = &self.reason {
            write!(f, ": {}", clean_chat(reason))?;
        }
        Ok(())
    }
}
