//! Every way in which a session ends, in the words that the player reads.

use antfront_format::protocol::{Dismissal, Fingerprint, Greeting, WireError};

#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Problem {
    #[error("You left the match.")]
    Left,
    #[error(transparent)]
    Dismissed(#[from] Dismissal),
    #[error("Cannot find the host `{host}`: {cause}. Check the invite and your connection.")]
    UnknownHost { host: String, cause: String },
    #[error(
        "No server answered at {address}. Check that it is running, that the address is right, \
         and that its port is open, for UDP or TCP, in the host's firewall and router."
    )]
    NoAnswer { address: String },
    #[error(
        "The HTTPS certificate of {address} cannot be trusted: {cause}. Ask the host for the whole link, with its #."
    )]
    Untrusted { address: String, cause: String },
    #[error(
        "The connection to {address} was lost, and could not be made again. \
         Your seat is kept while the match lasts: join again to take it back."
    )]
    Lost { address: String },
    #[error(
        "The server's certificate does not match the invite's fingerprint: it has {found}, not {expected}. \
         The server has changed its key, or another is in its place. Ask the host for a new invite."
    )]
    WrongFingerprint { expected: Fingerprint, found: Fingerprint },
    #[error(
        "The server's certificate has changed since you first joined it: its fingerprint is {found}, not {expected}. \
         Ask the host for a full invite. If you trust the change, delete {pin}."
    )]
    ChangedCertificate { expected: Fingerprint, found: Fingerprint, pin: String },
    #[error("There is no telling whether this is the server that you joined before. {0} A full invite works too.")]
    UnusablePin(String),
    #[error(
        "The server runs another version, {server}, and this is {}. Whoever has the older version must update.",
        Greeting::ours()
    )]
    OtherVersion { server: Greeting },
    #[error("The server sent something that this game cannot read ({0}). Check that both are up to date.")]
    Garbled(String),
    #[error(
        "This game keeps computing another world than the server, even after {repairs} repairs in a row, so it has \
         stopped. Both states are saved in the `desyncs` folder beside your replays: please report this with them."
    )]
    KeepsDesyncing { repairs: u32 },
    #[error("Cannot use the network: {0}.")]
    System(String),
    #[error("The game met a bug. Join again to take your seat back, and please report this with your replay.")]
    Bug,
}

impl From<WireError> for Problem {
    fn from(error: WireError) -> Self {
        garbled(error)
    }
}

pub(crate) fn garbled(what: impl ToString) -> Problem {
    Problem::Garbled(what.to_string())
}

impl Problem {
    pub fn system(cause: impl ToString) -> Self {
        Self::System(cause.to_string())
    }

    /// Whether joining again as a spectator would work.
    pub fn offers_watching(&self) -> bool {
        *self == Self::Dismissed(Dismissal::Full)
    }

    pub fn wants_password(&self) -> bool {
        matches!(self, Self::Dismissed(Dismissal::PasswordNeeded | Dismissal::WrongPassword))
    }

    /// Whether to keep dialling. A client that has a place to go back to puts up with more.
    pub(crate) fn is_passing(&self, has_place: bool) -> bool {
        match self {
            Self::Dismissed(Dismissal::Restarting | Dismissal::TooSlow) => true,
            Self::Dismissed(Dismissal::TooManyConnections | Dismissal::TooManyJoins | Dismissal::TooManyPasswords)
            | Self::UnknownHost { .. }
            | Self::System(_) => has_place,
            _ => false,
        }
    }
}
