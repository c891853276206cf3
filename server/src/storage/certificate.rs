//! The account with a certificate authority, and the certificate that it gave last.

use serde::{Deserialize, Serialize};

use super::{DataDir, JsonFile};

const FILE_NAME: &str = "acme.json";

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct AcmeFile {
    /// The authority's URL.
    pub directory: String,
    /// The credentials, as the ACME library writes them.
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_released_file_keeps_its_account_and_its_certificate() {
        let file = AcmeFile::from_json(include_bytes!("../../../tests/corpus/0.2.0/acme.json")).unwrap();
        assert!(serde_json::from_value::<instant_acme::AccountCredentials>(file.account.unwrap()).is_ok());
        assert_eq!((file.name.as_str(), file.directory.as_str()), ("ants.test", "https://127.0.0.1:14000/dir"));
        assert!(file.chain.contains("BEGIN CERTIFICATE") && file.key.contains("PRIVATE KEY"));
    }
}
