//! What the host is told about the router.

use std::fmt::{self, Display};
use std::net::SocketAddr;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MappingStatus {
    /// The game listens on loopback.
    NotNeeded,
    Asking,
    /// UDP is forwarded. `browsers` says whether TCP is too, which a link needs.
    Open {
        outside: SocketAddr,
        browsers: bool,
    },
    /// TCP is forwarded, and UDP was refused.
    BrowsersOnly {
        outside: SocketAddr,
    },
    /// The router has no public address, so nothing that it forwards would help.
    BehindAnotherRouter,
    /// The port was open, and the router no longer says so.
    Lost,
    /// What went wrong, and what to do about it.
    Failed(String),
}

impl MappingStatus {
    /// A few words for how far the game reaches.
    pub fn label(&self) -> &'static str {
        match self {
            Self::NotNeeded => "This computer",
            Self::Asking => "Router",
            Self::Open { browsers: true, .. } => "Internet",
            Self::Open { browsers: false, .. } => "Internet, no browsers",
            Self::BrowsersOnly { .. } => "Internet, TCP only",
            Self::BehindAnotherRouter => "Behind another router",
            Self::Lost => "Router lost",
            Self::Failed(_) => "Your network only",
        }
    }

    /// Whether every friend can join from anywhere.
    pub fn is_good(&self) -> bool {
        matches!(self, Self::Open { browsers: true, .. })
    }

    /// Where the game itself can join from the internet. It falls back to TCP by itself.
    pub fn outside_for_invite(&self) -> Option<SocketAddr> {
        match *self {
            Self::Open { outside, .. } | Self::BrowsersOnly { outside } => Some(outside),
            _ => None,
        }
    }

    /// Where a browser can join from the internet.
    pub fn outside_for_link(&self) -> Option<SocketAddr> {
        self.outside_for_invite().filter(|_| !matches!(self, Self::Open { browsers: false, .. }))
    }
}

impl Display for MappingStatus {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::NotNeeded => f.write_str("Only this computer can join, so the router was not asked."),
            Self::Asking => f.write_str("Asking the router to open a port…"),
            Self::Open { outside, browsers: true } => {
                write!(f, "The router opened {outside}, so friends can join over the internet.")
            }
            Self::Open { outside, browsers: false } => write!(
                f,
                "The router opened {outside} for UDP only. Friends who have the game can join over the internet, but \
                 browsers cannot."
            ),
            Self::BrowsersOnly { outside } => write!(
                f,
                "The router opened {outside} for TCP only. Friends can join over the internet, but will lag more on a \
                 bad connection."
            ),
            Self::BehindAnotherRouter => f.write_str(
                "Your router has no public address: it is behind another router, often your provider's, or its line \
                 is down. Friends on your network can still join.",
            ),
            Self::Lost => f.write_str(
                "The router no longer keeps the port open, perhaps after a restart, and is being asked again. Until \
                 it answers, only friends on your network can join.",
            ),
            Self::Failed(advice) => f.write_str(advice),
        }
    }
}
