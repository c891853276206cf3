//! `antfront://HOST:PORT/CODE#FINGERPRINT`: all that a friend needs to join.

use std::fmt;
use std::net::Ipv6Addr;
use std::str::FromStr;

use super::{CodeError, DEFAULT_PORT, Hex, MatchCode};

const SCHEME: &str = "antfront://";
const MAX_HOST_BYTES: usize = 253;

/// The first half of the SHA-256 of a server's certificate.
pub type Fingerprint = Hex<16>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invite {
    /// A name or an IP address, without brackets.
    pub host: String,
    pub port: u16,
    pub code: Option<MatchCode>,
    /// With none, the first certificate seen at this address is trusted from then on.
    pub fingerprint: Option<Fingerprint>,
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum InviteError {
    #[error("this is not an invite. One looks like antfront://HOST:PORT#FINGERPRINT; HOST or HOST:PORT also works")]
    Shape,
    #[error("the invite's port is not a number from 1 to 65535. Copy the invite again")]
    Port,
    #[error("{0}. Copy the invite again")]
    Code(#[from] CodeError),
    #[error("the invite's fingerprint, after the `#`, is not 32 hex digits. Copy the whole invite again")]
    Fingerprint,
}

impl Invite {
    /// `HOST:PORT`, with an IPv6 host in brackets.
    pub fn address(&self) -> String {
        let Self { host, port, .. } = self;
        if host.contains(':') { format!("[{host}]:{port}") } else { format!("{host}:{port}") }
    }
}

impl fmt::Display for Invite {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{SCHEME}{}", self.address())?;
        self.code.iter().try_for_each(|code| write!(f, "/{code}"))?;
        self.fingerprint.iter().try_for_each(|fingerprint| write!(f, "#{fingerprint}"))
    }
}

impl FromStr for Invite {
    type Err = InviteError;

    fn from_str(pasted: &str) -> Result<Self, InviteError> {
        let text = unwrap_pasted(pasted);
        let (text, fingerprint) = text.split_once('#').map_or((text, None), |(rest, hex)| (rest, Some(hex)));
        let (address, code) = text.split_once('/').unwrap_or((text, ""));
        if code.starts_with('/') {
            return Err(InviteError::Shape);
        }
        let (host, port) = split_address(address)?;
        let code = Some(code.trim_end_matches('/')).filter(|code| !code.is_empty());
        Ok(Self {
            host: host.to_ascii_lowercase(),
            port,
            code: code.map(str::parse).transpose()?,
            fingerprint: fingerprint.map(str::parse).transpose().map_err(|_| InviteError::Fingerprint)?,
        })
    }
}

/// Takes off the scheme, and whatever a chat program or a sentence has put round the invite.
fn unwrap_pasted(pasted: &str) -> &str {
    let is_part = |c: char| c.is_ascii_alphanumeric() || "-._:/#%[]".contains(c);
    let text = match pasted.to_ascii_lowercase().find(SCHEME) {
        Some(start) => pasted[start + SCHEME.len()..].split(|c: char| c.is_whitespace() || c == '(').next(),
        None => None,
    };
    let text = text.unwrap_or(pasted).trim_start_matches(|c| !is_part(c));
    let closes_host = text.starts_with('[') && !text.contains("]:") && !text.contains("]/") && !text.contains("]#");
    text.trim_end_matches(|c: char| !(c.is_alphanumeric() || c == '-' || c == '#' || (c == ']' && closes_host)))
}

fn split_address(address: &str) -> Result<(&str, u16), InviteError> {
    let is_ipv6 = |host: &str| host.split('%').next().is_some_and(|ip| ip.parse::<Ipv6Addr>().is_ok());
    let is_plain = |host: &str| host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._:%".contains(&byte));
    let (host, port) = if let Some(bracketed) = address.strip_prefix('[') {
        let (host, rest) = bracketed.split_once(']').filter(|(host, _)| is_ipv6(host)).ok_or(InviteError::Shape)?;
        (host, if rest.is_empty() { None } else { Some(rest.strip_prefix(':').ok_or(InviteError::Shape)?) })
    } else if is_ipv6(address) {
        (address, None)
    } else {
        address.split_once(':').map_or((address, None), |(host, port)| (host, Some(port)))
    };
    if host.is_empty() || host.len() > MAX_HOST_BYTES || !is_plain(host) {
        return Err(InviteError::Shape);
    }
    let port = port.map_or(Some(DEFAULT_PORT), |port| port.parse().ok().filter(|&port| port != 0));
    Ok((host, port.ok_or(InviteError::Port)?))
}

#[cfg(test)]
mod tests {
    use super::*;

    const HEX: &str = "00112233445566778899aabbccddeeff";

    #[test]
    fn an_invite_prints_as_it_was_written() {
        for address in ["example.org:26870", "10.0.0.1:1/friday", "[::1]:4000", "[fe80::1%2]:4000/a-"] {
            let text = format!("antfront://{address}#{HEX}");
            assert_eq!(text.parse::<Invite>().unwrap().to_string(), text);
        }
    }

    #[test]
    fn whatever_surrounds_a_pasted_invite_is_ignored() {
        for invite in [format!("antfront://[::1]:4000/Friday#{HEX}"), "example.org:4000".into(), "[::1]".into()] {
            for wrapping in [" {} \r\n", "\"{}\"", "'{}'.", "<{}>", "{}.", "“{}”", "`{}`,", "({})!", "\u{a0}< {} >"]
            {
                let pasted = wrapping.replace("{}", &invite);
                assert_eq!(pasted.parse::<Invite>().unwrap(), invite.parse().unwrap(), "{pasted}");
            }
        }
        let invite: Invite = format!("antfront://a:1#{HEX}").parse().unwrap();
        assert_eq!(format!("Join me at ANTFRONT://A:1/#{} tonight", HEX.to_uppercase()).parse(), Ok(invite.clone()));
        assert_eq!(format!("[{invite}]({invite})").parse(), Ok(invite));
    }

    #[test]
    fn a_bare_host_gets_the_usual_port() {
        for (text, address) in [("localhost", "localhost:26870"), ("::1", "[::1]:26870"), ("[::1]", "[::1]:26870")] {
            assert_eq!(text.parse::<Invite>().unwrap().address(), address);
        }
    }

    #[test]
    fn each_fault_is_named() {
        let cases = [
            ("", InviteError::Shape),
            ("two words", InviteError::Shape),
            ("https://example.org", InviteError::Shape),
            ("antfront://:1", InviteError::Shape),
            ("host:70000", InviteError::Port),
            ("host:0", InviteError::Port),
            ("host/a_b", InviteError::Code(CodeError)),
            ("antfront://host#0011", InviteError::Fingerprint),
            ("antfront://host#", InviteError::Fingerprint),
        ];
        for (text, error) in cases {
            assert_eq!(text.parse::<Invite>(), Err(error), "{text}");
        }
    }
}
