//! What the hub and the rooms ask their shell to do. The shell must keep the order, so that a tick is written
//! before it is sent.

mod hub;
mod report;
mod room;

pub use self::hub::{AuditEntry, HubOutput, HubWrite, Presence};
pub(crate) use self::report::TypedCommand;
pub use self::report::{PersonSummary, Report, Summary};
pub(crate) use self::room::{Answer, Outputs};
pub use self::room::{RoomEvent, RoomOutput, RoomWrite};
