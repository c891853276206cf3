//! Helping friends to find a hosted game.

mod interfaces;
mod lan;
mod router;
mod status;
mod upnp;

pub(crate) use self::interfaces::local_address;
pub use self::lan::{LanGame, LanSearch, Listing};
pub use self::router::PortMapping;
pub use self::status::MappingStatus;
