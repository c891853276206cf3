//! What a session keeps in its store, and in which formats.

mod client_key;
mod desyncs;
mod json;
mod keeper;
mod known_server;
mod labels;
mod medals;
mod ticket;

pub(crate) use self::keeper::Keeper;
pub(crate) use self::known_server::KnownServer;
pub use self::labels::{Bookmark, Label};
pub use self::medals::{Best, Medals};
pub use self::ticket::unfinished_match;
