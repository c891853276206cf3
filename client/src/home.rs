//! Where a player's settings, keys and replays are kept.

use std::path::PathBuf;

/// A player's folders.
#[derive(Clone, Debug)]
pub struct Home {
    /// Settings, keys and seat tokens.
    pub settings: PathBuf,
    /// Replays, and the data folder of games hosted here.
    pub data: PathBuf,
}

impl Home {
    /// `ANTFRONT_HOME` if it is set, or else the system's usual folders.
    pub fn locate() -> Self {
        if let Some(root) = std::env::var_os("ANTFRONT_HOME").filter(|root| !root.is_empty()) {
            return Self::at(root.into());
        }
        match directories::ProjectDirs::from("", "", "antfront") {
            Some(folders) => Self { settings: folders.config_dir().into(), data: folders.data_dir().into() },
            None => Self::at(".antfront".into()),
        }
    }

    pub fn at(root: PathBuf) -> Self {
        Self { settings: root.clone(), data: root }
    }

    pub fn replays(&self) -> PathBuf {
        self.data.join("replays")
    }
}
