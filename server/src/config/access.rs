//! How a server is reached from outside: through a proxy, or over HTTPS of its own.

use std::net::SocketAddr;
use std::path::PathBuf;

use antfront_format::protocol::{Invite, Wishes};
use antfront_server_core::Range;

use super::ConfigError;
use super::unquoted::unquoted;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Access {
    pub public_url: Option<Invite>,
    pub trusted_proxies: Vec<Range>,
    pub https: Option<Https>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Https {
    Files { chain: PathBuf, key: PathBuf },
    Acme(Acme),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Acme {
    /// The name or IP address that the certificate is for.
    pub name: String,
    pub directory: String,
    /// Where the authority's visit is answered.
    pub listen: SocketAddr,
}

pub(super) fn public_url(text: &str) -> Result<Invite, String> {
    let is_root = |url: &Invite| {
        url.is_link() && url.code.is_none() && url.fingerprint.is_none() && url.wishes == Wishes::default()
    };
    let url = unquoted(text).parse().ok().filter(is_root);
    url.ok_or_else(|| format!("must be like https://ants.example.org, with no path, not {text:?}"))
}

impl Https {
    pub(super) fn choose(
        acme: Option<Acme>,
        chain: Option<PathBuf>,
        key: Option<PathBuf>,
    ) -> Result<Option<Self>, ConfigError> {
        match (acme, chain, key) {
            (acme, None, None) => Ok(acme.map(Self::Acme)),
            (None, Some(chain), Some(key)) => Ok(Some(Self::Files { chain, key })),
            (Some(_), ..) => Err(ConfigError::setting("acme", "gets a certificate, so leave out tls_cert and tls_key")),
            (_, Some(_), None) => Err(ConfigError::setting("tls_cert", "needs tls_key too")),
            (_, None, Some(_)) => Err(ConfigError::setting("tls_key", "needs tls_cert too")),
        }
    }
}
