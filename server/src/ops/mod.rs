//! What the host uses to watch and run a server.

mod admin;
mod event;
mod metrics;

pub use self::admin::{AdminAnswer, AdminCommand, AdminReply, MatchRow, PersonRow};
pub use self::event::Event;
pub use self::metrics::Metrics;
