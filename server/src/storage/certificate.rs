//! The account with a certificate authority, and the certificate that it gave last.

use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile};

const FILE_NAME: &str = "acme.json";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AcmeFile {
    /// The authority's URL.
    pub directory: String,
    /// As the ACME library writes it.
    pub account: Option<serde_json::Value>,
    /// What the certificate is for.
    pub name: String,
    /// Both are PEM.
    pub chain: String,
    pub key: String,
}

impl JsonFile for AcmeFile {
    const VERSION: u32 = 1;
}

impl DataDir {
    pub(crate) fn acme_file(&self) -> AcmeFile {
        self.read_or_set_aside(&self.path().join(FILE_NAME)).unwrap_or_default()
    }

    pub(crate) fn save_acme_file(&self, file: &AcmeFile) {
        self.store(self.path().join(FILE_NAME), file);
    }
}
