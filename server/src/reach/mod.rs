//! Helping friends to find a hosted game.

mod interfaces;
mod lan;
mod router;

pub(crate) use self::interfaces::local_address;
pub use self::lan::{LanGame, LanSearch, Listing};
pub use self::router::{MappingStatus, PortMapping};
