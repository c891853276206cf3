//! The link that opens a finished match: `http://HOST:PORT/_/watch/KEY?at=M:SS`.

use std::fmt;
use std::str::FromStr;

use antfront_sim::TICKS_PER_SECOND;
use antfront_sim::clock::Clock;

use super::{Hex, Invite};

/// Names one replay on one server, and cannot be guessed.
pub type ReplayKey = Hex<16>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ReplayLink {
    /// Such as `http://ants.example.org:26870`.
    origin: String,
    key: ReplayKey,
    /// The tick to open it at.
    pub at: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ReplayLinkError {
    #[error("this is not a link to a replay. One looks like http://HOST:PORT/_/watch/KEY")]
    Shape,
    #[error("the link's key, after `/watch/`, is not 32 hex digits. Copy the whole link again")]
    Key,
    #[error("the link's time, after `at=`, is neither a time such as 4:30 nor a tick")]
    Time,
}

impl ReplayLink {
    /// What comes before the key in the path of the page, and in that of the file.
    pub const PAGE_PATH: &str = "/_/watch/";
    pub const FILE_PATH: &str = "/_/replay/";

    /// On the server that `invite` leads to.
    pub fn new(invite: &Invite, key: ReplayKey) -> Self {
        Self { origin: invite.origin(), key, at: None }
    }

    /// Whether `text` is meant as a link, and not as a path.
    pub fn is_meant_by(text: &str) -> bool {
        text.to_ascii_lowercase().contains("http://") || text.to_ascii_lowercase().contains("https://")
    }

    pub fn file_url(&self) -> String {
        format!("{}{}{}", self.origin, Self::FILE_PATH, self.key)
    }
}

impl fmt::Display for ReplayLink {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}{}", self.origin, Self::PAGE_PATH, self.key)?;
        match self.at {
            Some(tick) if tick.is_multiple_of(TICKS_PER_SECOND) => write!(f, "?at={}", Clock(tick)),
            Some(tick) => write!(f, "?at={tick}"),
            None => Ok(()),
        }
    }
}

/// A chat program may have put brackets, quotes or a full stop round it, and parameters of its own in it.
impl FromStr for ReplayLink {
    type Err = ReplayLinkError;

    fn from_str(text: &str) -> Result<Self, ReplayLinkError> {
        let text = percent_encoding::percent_decode_str(text).decode_utf8_lossy().to_ascii_lowercase();
        let text = text.trim_matches(|letter: char| !letter.is_ascii_alphanumeric());
        let (origin, rest) = text.split_once(Self::PAGE_PATH).ok_or(ReplayLinkError::Shape)?;
        let server = origin.parse().ok().filter(Invite::is_link).ok_or(ReplayLinkError::Shape)?;
        let mut parts = rest.split(['?', '&', '#']);
        let key = parts.next().unwrap_or_default().trim_end_matches('/').parse().map_err(|_| ReplayLinkError::Key)?;
        let at = parts.find_map(|part| part.strip_prefix("at=")).map(Clock::from_tick_or_time).transpose();
        Ok(Self { at: at.map_err(|_| ReplayLinkError::Time)?.map(|Clock(tick)| tick), ..Self::new(&server, key) })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const LINK: &str = "http://ants.example.org:26870/_/watch/00112233445566778899aabbccddeeff";

    #[test]
    fn a_link_reads_the_same_however_it_was_pasted() {
        let clean: ReplayLink = format!("{LINK}?at=4:30").parse().unwrap();
        assert_eq!((clean.at, clean.to_string()), (Some(8100), format!("{LINK}?at=4:30")));
        let pastes =
            [" <LINK?at=4:30>\r\n", "“LINK/?at=8100”.", "\u{feff}LINK?fbclid=Xy&at=4%3A30#top", "(LINK?at=4:30)"];
        for paste in pastes {
            assert_eq!(paste.replace("LINK", LINK).parse(), Ok(clean.clone()), "{paste}");
        }
        assert_eq!(ReplayLink { at: Some(8101), ..clean }.to_string(), format!("{LINK}?at=8101"));
    }

    #[test]
    fn a_broken_link_says_which_part_is_wrong() {
        let fault = |text: &str| text.parse::<ReplayLink>().unwrap_err();
        assert_eq!(fault("http://ants.example.org/main"), ReplayLinkError::Shape);
        assert_eq!(fault(&format!("{}…", &LINK[..50])), ReplayLinkError::Key);
        assert_eq!(fault(&format!("{LINK}?at=4:70")), ReplayLinkError::Time);
    }
}
