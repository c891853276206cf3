//! Bad networks: a simulated one on a virtual clock, and proxies for UDP and TCP on loopback.

mod conditions;
mod conversation;
mod faults;
mod proxy;
mod raw;
mod relay;
mod simulated;

pub use conditions::Conditions;
pub use conversation::Utterance;
pub use faults::{Faults, survive_faults};
pub use proxy::{Proxy, Traffic};
pub use raw::RawClient;
pub use relay::Relay;
pub use simulated::{Crash, Network, Participant};
